"""Relations that a sentence puts in words: `Task 3 runs after Tasks 1 and 2`."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from tiebreak.documents.section import Statement
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import REMARK, Mention, span_of
from tiebreak.features.tasks.parser.entries import is_dependency_label
from tiebreak.features.tasks.parser.relations import (
    HEDGE,
    OWNER,
    Need,
    Order,
    Relation,
    Together,
    admits_sharing,
    caseless,
    edges_of,
    firm_part,
)
from tiebreak.text.patterns import regex, sieve

_MAX_CUES = 8  # in one statement
_MODALS = r"(?:(?:can|may|must|should|will|all|both|each|also|only|be|is|are|and|then|safely) +)*"
_ACTS = (
    r"(?:(?:runs?|done|go(?:es)?|proceed|starts?|begins?|merged|deployed|lands?|happens?|comes?|execute[ds]?|developed|built"
    r"|ships?|implemented|written|worked(?: on)?|dispatched|handled|tackled"
    r"|completed?|completes|finish(?:ed|es)?|pass) +)?"
)
_AT_ONCE = (
    r"(?:in +)?parallel(?:i[sz](?:able|ed))?|concurrent(?:ly)?|simultaneously|at the same time"
)
CUE = caseless(
    rf"\b{_MODALS}(?:"
    r"(?P<needs>depends? +(?:only +)?(?:up)?on|depends *:|requires?|needs?|blocked +(?:by|on|until)"
    r"|wait(?:s|ing)? +(?:for|on|until)|(?:dependent|rel(?:y|ies)|builds) +on"
    rf"|(?:can(?:not|'t)|(?:can|must|may) +not) +(?:be +)?{_ACTS}(?:until|before))"
    r"|(?P<blocks>(?:un)?blocks?|(?:a +)?prerequisites? +for)"
    rf"|{_ACTS}(?:(?P<before>(?:first,? +)?(?:before|ahead +of)|prior +to|precedes?)"
    r"|(?P<after>(?:only +)?(?:after|once)|follows?)"
    rf"|(?P<beside>(?:{_AT_ONCE}) +(?:with|to)|alongside)"
    rf"|(?P<together>{_AT_ONCE}|(?<=can run )together))"
    r"|(?P<apart>independent +of(?! +(?:each|one)))"
    r"|(?P<unrelated>(?<=are )(?:fully +)?independent(?= *(?:$|[.,;(—]|and\b|of +(?:each|one)))"
    r"|can +(?:be +done|run) +in +(?:any|either) +order)"
    r")(?!\w)"
)
may_have_a_cue = sieve(
    r"depend|require|need|block|wait|rel(?:y|ies) |builds |until|before|prerequisite|ahead|prior "
    r"|precede|after|once|follow|parallel|concurrent|simultaneous|same time|alongside"
    r"|together|order"
)
_TO_SUBJECT = caseless(
    rf"(?:{REMARK}|\))[\s:\]]*(?:(?:→|->|[—–-]) *)?(?P<aside>\((?:[\w ]+, *)?)?"
    r"(?:are +independent(?: +of +each +other)?[, ]+)?"
)
# Also the name before the id, as in `models (T8-T9)`.
_TO_OBJECT = regex(r"[\s:`\[]*(?:(?:all of|starting) +|(?:[A-Za-z-]+ ){1,3}\((?=T\d|Phase \d))?")
_TO_NEXT_GROUP = regex(r"\),? (?:and )?(?:[\w-]+ ){1,4}\(")
_CLAUSE_START = regex(r"(?:^|[(;,.:—–\[]| -) *$")
_QUALIFIED = caseless(r"\b(?:except|but|apart from|then|within|internally|partial\w*|mostly)\b")


def worded_in(statement: Statement, mentions: list[Mention], has_owner: bool) -> Iterator[Relation]:
    text = statement.text
    starting_at = {edges_of(statement, mention)[0]: mention for mention in mentions}
    objects: set[Mention] = set()
    is_field = has_owner and is_dependency_label(statement.label)
    for cue in islice(CUE.finditer(text, statement.body if is_field else 0), _MAX_CUES):
        if HEDGE.search(text, 0, cue.start()) and not (has_owner and text[cue.start() - 1] == "("):
            return
        gap = _TO_OBJECT.match(text, cue.end())
        target = starting_at.get(gap.end() if gap else -1)
        subject = _subject(statement, mentions, cue, objects, has_owner)
        objects.add(target or ())
        if cue.lastgroup in ("together", "unrelated"):
            group = subject or (target if text.startswith(":", cue.end()) else None)
            if group and not _QUALIFIED.search(text, cue.end()):
                other = _group_before(statement, mentions, group)
                at_once, shares = cue.lastgroup == "together", admits_sharing(statement)
                for some in [group] if other else _sets_in(statement, group):
                    at = span_of((*(other or ()), *some))
                    yield Together(some, other, at, at_once, shares_files=shares)
        elif is_field and cue.start() == statement.body and cue.lastgroup in ("needs", "after"):
            continue  # the field's own value
        elif subject is not None and target and (firm := firm_part(statement, target)):
            yield _relation(cue, subject, firm, statement)


def _sets_in(statement: Statement, group: Mention) -> list[Mention]:
    """`T7/T8, T14/T15` are two pairs, and nothing is said of T7 beside T14."""
    text = statement.section.text
    sets = [[group[0]]]
    for previous, each in pairwise(group):
        if text[previous.at.end : each.at.start].strip() not in ("/", "+"):
            sets.append([])
        sets[-1].append(each)
    return [group] if len(sets) == len(group) else [(*some,) for some in sets]


def _group_before(statement: Statement, mentions: list[Mention], group: Mention) -> Mention | None:
    """In `Back end (T1-T2) and front end (T3-T4)`, each group has its own order."""
    place = mentions.index(group) if group in mentions else 0
    if not place:
        return None
    gap = edges_of(statement, mentions[place - 1])[1], edges_of(statement, group)[0]
    return mentions[place - 1] if _TO_NEXT_GROUP.fullmatch(statement.text, *gap) else None


def _subject(
    statement: Statement,
    mentions: list[Mention],
    cue: re.Match[str],
    objects: set[Mention],
    has_owner: bool,
) -> Mention | None:
    text, start = statement.text, cue.start()
    earlier = [mention for mention in mentions if edges_of(statement, mention)[1] <= start]
    is_aside = _CLAUSE_START.search(text[max(0, start - 8) : start]) and start > 0
    if earlier and earlier[-1] not in objects and not (has_owner and is_aside):
        nearest = earlier[-1]
        begin, end = edges_of(statement, nearest)
        gap = _TO_SUBJECT.fullmatch(text, end, start)
        if gap and not re.search(r"\b(?:of|in|for|from|with|after|once) +$", text[:begin]):
            # In `Task 1, Task 2 (after Task 1)` the remark is about the last of them.
            return nearest[-1:] if gap["aside"] and cue.lastgroup != "together" else nearest
    if not (is_aside or start == 0):
        return None
    if has_owner:
        # In a title, `(after T3)` is a dependency but `, before T3 runs` may describe anything.
        return OWNER if not earlier or _opens_clause(statement, earlier, objects) else None
    is_labelled = earlier and edges_of(statement, earlier[0])[0] < statement.body <= start
    return earlier[0] if is_labelled and _opens_clause(statement, earlier, objects) else None


def _opens_clause(statement: Statement, earlier: list[Mention], objects: set[Mention]) -> bool:
    """True if no other task has been brought up, of which the clause might speak."""
    # A story, as in spec-kit's `[US1]`, only says what the task is for, and a wave when it runs.
    others = (each for each in earlier if each not in objects)
    tasks = (each for each in others if each[0].first.kind not in ("story", "wave"))
    starts = (edges_of(statement, mention)[0] for mention in tasks)
    return all(start < max(statement.body, 4) for start in starts)


def _relation(
    cue: re.Match[str], subject: Mention, target: Mention, statement: Statement
) -> Relation:
    start = subject[0].at.start if subject else statement.start + cue.start()
    at = Span(statement.section, start, target[-1].at.end)
    match cue.lastgroup:
        case "needs":
            return Need(subject, target, at)
        case "blocks":
            return Need(target, subject, at)
        case "before":
            return Order((subject, target), at=at)
        case "after" if not subject and statement.text.startswith("(after", cue.start() - 1):
            return Need(subject, target, at)
        case "after":
            return Order((target, subject), at=at)
    at_once = cue.lastgroup == "beside"
    return Together(subject, target, at, at_once, shares_files=admits_sharing(statement))
