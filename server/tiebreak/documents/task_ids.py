"""The ids of tasks, phases and stories, as plans write them: `T014`, `Tasks 1-3 and 5`, `U2`."""

import re
from functools import lru_cache
from typing import NamedTuple

from tiebreak.documents.section import Statement
from tiebreak.documents.spans import Span
from tiebreak.text.patterns import DIGIT, regex

_KINDS = {
    "t": "task",
    "tasks": "task",
    "u": "unit",
    "units": "unit",
    "phases": "phase",
    "waves": "wave",
    "plans": "plan",
    "epics": "epic",
    "us": "story",
    "stories": "story",
}
# These hold tasks, and are run in the order of their numbers.
STAGES = frozenset(("phase", "wave", "epic"))

NUMBER = r"\d{1,4}(?:\.\d{1,3}){0,3}(?:[a-z]|[A-Z](?![a-z]))?(?!\w|\.\d)"
_WORD = (
    r"(?=[TtUuPpWwEeSs])"
    r"(?:(?i:tasks?|units?|phases?|waves?|epics?|(?:user )?stor(?:y|ies))(?: {1,3}#?|[-_])?"
    r"|US|[TU]-?)"
)
_LONGEST_WORD = len("user stories   #")
ID = regex(rf"(?<![\w/.-])(?P<word>{_WORD})(?P<number>{NUMBER})")
# A remark in brackets belongs to the id before it, unless it says something about order.
REMARK = r"(?: *\((?![^()]*(?:parallel|sequen|after|depend|needs|requires))[^()]{0,200}\))?"
_NEXT = regex(
    rf"(?:(?P<range>[-–—]|\.\.\.?| +(?:[-–]|to|through|thru) +)"
    rf"|{REMARK} *(?:, *(?:and +|& *)?|and +|[&+/∥‖] *|\|\| *))"
    rf"(?P<word>{_WORD})?(?P<number>{NUMBER})"
)
# `Task 7 depends on 1-6`, and `Tasks 1-3, then 4`.
_ELIDED = regex(
    rf"{REMARK}(?: in parallel)?,? +(?:then|depends? on(?: all of)?|→) +(?P<number>{NUMBER})"
    r"(?= *(?:$|[^\w\s%]|(?:and|in parallel)\b))"
)
# `Phases run in this order: 2 → 1 → 3`.
_ANNOUNCED = regex(r"\W*(?P<word>(?i:phases|tasks|epics)) [a-z ]{0,40}: +(?=\d[\d.]* →)")
_BARE = regex(rf"(?P<number>{NUMBER})")
# After `Task 2, 3`, a word such as `files` makes the 3 an amount.
_COUNTED = regex(
    r" *%| +(?!(?:and|are|can|may|must|depends?|run|in|before|after|complete|done)\b)[a-z]"
)
# A roadmap's `03-01-PLAN.md`. In any other file, `03-01` is a date or a range.
_PLAN = (
    r"(?P<word>(?:[Pp]lans? +)?)(?P<number>\d{2,3}(?:\.\d\d?)?-\d\d[a-z]?)(?:-PLAN(?:\.md)?)?"
    r"(?![\w-]|\.\d)"
)
PLAN_ID = regex(rf"(?<![\w/.-]){_PLAN}")
_RANGE = regex(r"[1-9]\d+-[1-9]\d")  # it may be a plan, or `12-15 readers`
_NEXT_PLAN = regex(
    r"`?(?:(?P<range>–|\.\.| +(?:to|through) +)"
    rf"|{REMARK} *(?:, *(?:and +)?|and +|[&+/] *))`?{_PLAN}"
)
# `2.1 depends on 1.3`. Only the words on both sides tell these from versions and criteria.
_DOTTED = regex(
    r"(?=\d)(?:^|(?<=[→>] )|(?<=\b[Dd]epends on )|(?<=\bdepend on )|(?<=\b[Bb]locked by )"
    r"|(?<=\bblocks )|(?<=parallel with ))(?P<number>\d\d?\.\d\d?)"
    r"(?= *(?:$|[,;()→]|->|\.(?!\w)|(?:and|depends?|blocks|can)\b))"
)
_JOINED = regex(r"\d[.-]\d")  # as every id with no word is
_NAMED_BY_FILE = regex(
    r"(?i)(?:^|/)(?:(?P<plan>\.planning/.*roadmap)|(?P<tasks>tasks)|(?P<stories>epics))\.md$"
)


class Key(NamedTuple):
    """`Task 2b` is ("task", (2, 1002)), so that it lies inside task 2 as `2.1` does."""

    kind: str
    number: tuple[int, ...]


class Reference(NamedTuple):
    """One id, or a range of them."""

    first: Key
    last: Key
    at: Span


Mention = tuple[Reference, ...]  # ids that are listed together


def span_in(statement: Statement, start: int, end: int) -> Span:
    return Span(statement.section, statement.start + start, statement.start + end)


def span_of(mention: Mention) -> Span:
    return Span(mention[0].at.section, mention[0].at.start, mention[-1].at.end)


@lru_cache(maxsize=8192)
def key_of(word: str, number: str) -> Key:
    name = word.lower().removeprefix("user ").rstrip(" #-_")
    parts = re.findall(r"\d+|[a-z]", number.lower())
    digits = tuple(int(part) if part.isdecimal() else 1001 + ord(part) - ord("a") for part in parts)
    return Key(_KINDS.get(name, name), digits)


@lru_cache(maxsize=1024)
def _bare_word(path: str) -> str | None:
    """What the ids are that a file of this name may write with no word before them."""
    found = _NAMED_BY_FILE.search(path)
    return found.lastgroup if found else None


def is_roadmap(path: str) -> bool:
    return _bare_word(path) == "plan"


def mentions_in(statement: Statement, text: str | None = None) -> list[Mention]:
    """`text` stands for the statement's own, with some of it blanked."""
    text = statement.text if text is None else text
    if not (digit := DIGIT.search(text)):
        return []
    found: list[Mention] = []
    end, word = max(0, digit.start() - _LONGEST_WORD), ""
    if (lead := _ANNOUNCED.match(text)) and (first := _BARE.match(text, lead.end())):
        word = lead["word"]
        found.append(_listed_from(first, word, statement, text))
        end = found[-1][-1].at.end - statement.start
    while head := (word and _ELIDED.match(text, end)) or ID.search(text, end):
        word = head.groupdict().get("word") or f"{word.rstrip(' #').removesuffix('s')}s"
        found.append(_listed_from(head, word, statement, text))
        end = found[-1][-1].at.end - statement.start
        word = word if word[:2].lower() in ("ta", "ph", "un", "ep") else ""
    bare = _bare_word(statement.section.path)
    return _with_bare_ids(found, bare, statement, text) if bare and _JOINED.search(text) else found


def _with_bare_ids(
    found: list[Mention], word: str, statement: Statement, text: str
) -> list[Mention]:
    for head in (PLAN_ID if word == "plan" else _DOTTED).finditer(text):
        start = statement.start + head.start()
        is_read = any(each[0].at.start <= start < each[-1].at.end for each in found)
        if not is_read and not (_RANGE.fullmatch(head[0]) and _COUNTED.match(text, head.end())):
            found.append(_listed_from(head, word, statement, text))
    return sorted(found, key=lambda each: each[0].at.start)


def _listed_from(head: re.Match[str], word: str, statement: Statement, text: str) -> Mention:
    start, end = head.start("word" if "word" in head.re.groupindex else "number"), head.end()
    key = key_of(word, head["number"])
    listed = [Reference(key, key, span_in(statement, start, end))]
    is_plan = key.kind == "plan"
    while more := (_NEXT_PLAN if is_plan else _NEXT).match(text, end):
        is_plural = is_plan or word.rstrip(" #").endswith("s")
        if not (more["word"] or is_plural) and _COUNTED.match(text, more.end()):
            break
        word, previous = more["word"] or word, listed[-1]
        key = key_of(word, more["number"])
        at = span_in(statement, more.start("word" if more["word"] else "number"), more.end())
        whole = Span(at.section, previous.at.start, at.end)
        if not more["range"]:
            listed.append(Reference(key, key, at))
        elif key.kind == "story" and len(key.number) == 1 and not (is_plural or more["word"]):
            key = Key("story", previous.first.number + key.number)  # Story 1-2 is story 1.2
            listed[-1] = Reference(key, key, whole)
        elif key.kind == previous.first.kind and key > previous.first:
            listed[-1] = Reference(previous.first, key, whole)
        else:
            break
        end = more.end()
    return tuple(listed)
