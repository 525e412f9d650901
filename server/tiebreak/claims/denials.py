"""Things that a plan says it will not build, and the statements that build things."""

import re
from collections.abc import Iterator

from tiebreak.claims.heads import head_of
from tiebreak.formats.roles import Role, role_of_title
from tiebreak.formats.section import Form, Statement, per_statement
from tiebreak.language.claim import Claim
from tiebreak.language.setting import all_words, is_binding, is_hedged, is_research, only_surveys
from tiebreak.language.words import COMMON, STRUCTURE, Words, word_list, words
from tiebreak.text.patterns import regex

MAX_PHRASE = 6  # a longer head is a sentence about the scope, not a thing outside it

_DEFERRED = regex(
    r"(?:^|[;:,] +)(?P<what>[^;:.()]{3,90}?) (?:waits? for (?:a )?later"
    r"|(?:is|are|remains?|stays?|will be) (?:\w+ly )?"
    r"(?:out of scope|deferred|postponed|not in scope|a non-goal|left (?:for|to) (?:later|a later)"
    r"|left out|future work|not included in|dropped from)"
    r"|\((?:deferred|out of scope)\b)"
    r"|\b(?:will not|won't) (?:support|include) (?P<refused>[^;:.()]{3,60})\.?$"
    r"|^ *(?P<row>\S.{2,60}?)  +\W{0,3}(?:deferred|out of scope)\W*$"
    r"|\b(?:future|deferred|later|out of scope): (?P<listed>[^;.()]{3,90})"
    r"|\b(?:support|add) (?P<promised>[^;:.()]{3,60}?) (?:in (?:the |a )?(?:future|later)|later)\b",
    re.IGNORECASE,
)
_ALTERNATIVE = regex(r"(?:`[^`]*`|(?! and | or )[^,`])+")
_NONE_OF = regex(
    r"(?:^|[;:] +|(?<=  ))[Nn]o (?!new |chang)([^;:.()—]{3,80}?)(?= (?:for|in|to) |[;.(—]|$)"
)
_NEXT_ENTRY = regex(r" \([^()]*\), (?:and |or )?([^,;:()—]*[^\s,;:.()—])")
_PURPOSE = regex(r" (?:for|via|using) .*")
_TRIGGER = regex(r" (?:on|when|after|during|based on) ")  # what follows is not itself put off
_TWO_WORDS = regex(r"\b(?=([A-Za-z]+ [A-Za-z]+)\b)")
_LEADING = regex(r"\s*(?:(?:and|or|no|not|any|new|an?|the|do|don't|we|will|won't)\s+)*", re.I)
_STAYS = regex(r"\b(?:only|unchanged|stays?|remains?|is|are|in scope|unless|beyond|except)\b", re.I)
# "Changing the parser" and "no new scripts" exclude less than the parser and scripts.
_ALTERS = regex(
    r"(?:no )?(?:new|(?:chang|modif|updat|rewrit|refactor|replac|remov|renam)\w+)\b", re.I
)
_HOLDS_BACK = regex(
    r"\b(?:no|not|never|without|nor|non|defer\w*|skip\w*|exclud\w+|avoid\w*|remov\w+|reject\w*"
    r"|out of scope|instead of|than|unchanged|existing|already|only if|ignor\w+|omit\w*"
    r"|extensib\w+|unsupported|placeholder|document|began|was|were)\b|n't|\w\?(?!\w)",
    re.IGNORECASE,
)
_BUILDS = regex(
    r"(?:^|\] |\d |[:,;] +|\b(?:and|to|will|also) )(?:add|implement|creat|build|writ|introduc"
    r"|support|enabl|expos|integrat|provid|generat|ship|set up|wire|test|deliver)(?:e?s|e)?\b"
    r"|\b(?:must|shall)\b",
    re.IGNORECASE,
)
_WORK_HEADING = regex(r"\b(?:goals?|tasks?|what changes|deliverables?|in scope)\b", re.I)
_GIVES_A_REASON = regex(r"rationale|reason|why|benefits?|pros", re.IGNORECASE)
_PROPER = regex(r"[A-Za-z]*[a-z][A-Z]\w*|[A-Z][A-Za-z\d]+|`[\w.-]+`")


class Exclusion(Claim):
    phrase: Words
    is_fragment: bool = False


class Work(Claim):
    words: Words
    is_order: bool  # a task, requirement or goal, as against a description


@per_statement
def exclusions(statement: Statement) -> Iterator[Exclusion]:
    for listed in () if statement.form is Form.CODE else _excluded_spans(statement):
        yield from _alternatives(listed)


@per_statement
def work(statement: Statement) -> Iterator[Work]:
    """What someone will take as an order to build."""
    if statement.form is not Form.CODE and is_binding(statement) and not only_surveys(statement):
        under_work = any(map(_WORK_HEADING.search, statement.section.titles[-1:]))
        is_order = (under_work or _is_order(statement)) and not is_research(statement.section.path)
        yield Work(statement, 0, len(statement.text), all_words(statement), is_order)


def _is_order(statement: Statement) -> bool:
    if _GIVES_A_REASON.match(statement.label):
        return False
    says_so = _WORK_HEADING.search(statement.label) or _BUILDS.search(statement.text)
    return statement.checked is not None or bool(says_so)


def holds_back(text: str) -> bool:
    return bool(_HOLDS_BACK.search(text)) or is_hedged(text)


def _excluded_spans(statement: Statement) -> Iterator[Claim]:
    if statement.role is Role.OUT_OF_SCOPE and _is_entry(statement):
        head = head_of(statement)
        if listed := _NONE_OF.search(statement.text, statement.body):
            yield Claim(statement, *listed.span(1))
        if head and not _STAYS.search(head.written) and not _ALTERS.match(head.written):
            yield head
            yield from _further_entries(head)
    elif is_binding(statement) or statement.role is Role.OUT_OF_SCOPE:
        for found in _DEFERRED.finditer(statement.text):
            yield Claim(statement, *found.span(found.lastgroup or 0))


def _further_entries(head: Claim) -> Iterator[Claim]:
    """In `Future: kiosks (v2), lockers (v3)`, a remark does not end the list."""
    statement, end = head.statement, head.end
    while found := _NEXT_ENTRY.match(statement.text, end):
        yield Claim(statement, *found.span(1))
        end = found.end()


def _is_entry(statement: Statement) -> bool:
    if statement.label and role_of_title(statement.label) is Role.OUT_OF_SCOPE:
        return True
    parent = statement.parent
    is_detail = parent is not None and parent.form is Form.ITEM and not role_of_title(parent.label)
    return statement.form in (Form.ITEM, Form.ROW) and not is_detail


def _alternatives(listed: Claim) -> Iterator[Exclusion]:
    """`Exports, audit logs or SSO` excludes three things. `Import and export of X` only one."""
    text = listed.statement.text
    parts = [found.span() for found in _ALTERNATIVE.finditer(text, listed.start, listed.end)]
    if any(len(word_list(text[start:end])) > 3 for start, end in parts):
        parts = [(listed.start, listed.end)]
    for start, end in parts:
        leading = _LEADING.match(text, start, end)
        part = Claim(listed.statement, leading.end() if leading else start, end)
        phrase = words(part.written) - COMMON - STRUCTURE
        if len(phrase) == 1 and len(words(part.written) - STRUCTURE) == 2 and _is_compound(part):
            phrase = words(part.written) - STRUCTURE
        is_name = any(
            words(name[0]) == phrase and (name.start() > 0 or not name[0].istitle())
            for name in _PROPER.finditer(part.written)
        )
        is_whole = len(words(part.written)) == 1
        if 1 < len(phrase) <= MAX_PHRASE or (len(phrase) == 1 and (is_name or is_whole)):
            yield Exclusion(part.statement, part.start, end, phrase)
        if len(phrase) > 2:
            yield from _compounds(part)
        # `Add parcel lockers for rural depots` puts off the lockers.
        what = _PURPOSE.sub("", text[part.start : end])
        if 2 < len(named := words(what) - COMMON - STRUCTURE) < len(phrase):
            yield Exclusion(part.statement, part.start, part.start + len(what), named)


def _is_compound(part: Claim) -> bool:
    """`Dark mode` is one thing, though `mode` is a common word. `Custom fonts` are fonts."""
    return word_list(part.written)[0] not in COMMON


def _compounds(part: Claim) -> Iterator[Exclusion]:
    """`session transcript` in `Native session transcript discovery`."""
    trigger = _TRIGGER.search(part.statement.text, part.start, part.end)
    end = trigger.start() if trigger else part.end
    for found in _TWO_WORDS.finditer(part.statement.text, part.start, end):
        phrase = words(found[1])
        if len(phrase) == 2 and phrase.isdisjoint(COMMON | STRUCTURE):
            yield Exclusion(part.statement, *found.span(1), phrase, is_fragment=True)
