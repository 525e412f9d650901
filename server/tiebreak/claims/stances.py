"""Whether the words around a name are for it, against it, or only weighing it."""

import re
from enum import Enum, auto

from tiebreak.claims.heads import head_of, is_passed_over
from tiebreak.formats.roles import BINDING, HISTORY, Role
from tiebreak.formats.section import Form, Statement
from tiebreak.language.claim import Claim
from tiebreak.language.setting import column_at, is_hedged, role_at
from tiebreak.language.words import stems, topic
from tiebreak.text.patterns import regex


class Stance(Enum):
    CHOSEN = auto()  # in so many words: "use X", "Storage: X"
    USED = auto()  # in passing: "hash it with X"
    REJECTED = auto()
    LEFT = auto()  # "replace X", "no X": not wanted here, which is less than rejected
    NEUTRAL = auto()


IN_FAVOUR = (Stance.CHOSEN, Stance.USED)

_FILLER = (
    r"(?i:(?:[\s`]+(?:use|using|need|recommend|adopt\w*|add|adding|introduc\w+|require|want|rely"
    r"|depend|go|with|on|an?|the|any|to|for|be|we|you|that|build\w*|choos\w+|pick|it|new|plain"
    r"|native|separate|single|existing|simple)\b){0,4})"
)
_EARLIER_IN_LIST = r"(?:[\s`]+[A-Z][\w.+-]*`?(?:,? or|,? nor|,| ?/)){0,4}[\s`]*$"
_REJECTS = regex(
    r"(?i:(?<!did )(?<!did)(?:\bnot|n't|\bnever) (?:\w+ly )?(?:use|adopt|recommend|add|introduce"
    r"|choose|pick|go with|rely on|depend on|be using|be (?:stored|kept) in)"
    r"|\b(?:avoid|reject(?:ed|s)?|rules? out"
    r"|ruled out|(?:recommend|advise|decided?)\w* against|instead of|rather than|no need for"
    rf"|not recommended:?)){_FILLER}{_EARLIER_IN_LIST}"
)
_LEAVES = regex(
    r"(?i:\b(?:not|no|never|without|nor|over|legacy|old|replac\w+|drop\w*|remov\w+|skip\w*|(?:migrat|mov"
    rf"|switch|away)\w*(?: \w+)? from)|n't|\bno(?: \w+){{2,4}} (?:to|in))"
    rf"{_FILLER}{_EARLIER_IN_LIST}"
)
_IS_REJECTED = regex(
    r"`?(?: [a-z]+)?(?: (?:is|are|was|were|would be|has been|seems))?[\s:(—–-]*(?:rejected"
    r"|ruled out|overkill|unnecessary|unsuitable|a (?:bad|poor) fit|too (?:heavy|complex|costly)"
    r"|(?:not|n't) (?:worth|needed|recommended|an option|suitable|a good|justified|used|chosen)"
    r"|(?:should|must|will) (?:not be used|be avoided))",
    re.IGNORECASE,
)
_IS_SUBJECT = regex(r"(?:^|,|\b(?:and|so|that|because))[\s`]*(?:(?:an?|the|using) )?`?$", re.I)
_CHOOSES = regex(
    r"(?i:\b(?:uses?|using|adopt\w*|cho(?:ose|se|sen)|pick(?:ed)?|select(?:ed)?|recommend\w*|prefer"
    r"|go(?:ing)? (?:with|for)|start with|stick (?:with|to)|stay (?:with|on)|standardi[sz]e on"
    r"|(?:is|are|be) (?:stored|kept|cached|hosted|served|hashed) (?:in|on|by|with)"
    rf"|(?:switch|move|migrate)\w* to|buil[dt] (?:\w+ )?(?:on|as)|option:)){_FILLER}[\s`\"]*$"
    r"|(?i:^\s*(?:we (?:should |will )?)?(?:keep|store|put|build|expose|serve|process|handle|run"
    r"|split|make|ship|deploy|send|model|implement|hash|cache)\b(?:(?! and )[^,])*$)"
)
_IS_CHOSEN = regex(
    r"`?(?: [a-z]+)? (?:(?:is|are) (?:recommended|preferred|chosen|the (?:best|right|better|way))"
    r"|(?:will|should|must) be used)",
    re.IGNORECASE,
)
_DECISION_HEADING = regex(r"\W*decision[^:]*:\s*(?:use |adopt )?", re.IGNORECASE)
_CONDITION = regex(r"\b(?:if|unless|when)\b", re.IGNORECASE)
_WEIGHS_BEFORE = regex(r"\b(?:or|vs\.?|versus|than|between)[\s`]*$|\b(?:if|unless)\b", re.I)
_WEIGHS_AFTER = regex(r"`?(?: \w+)?,? (?:or|vs\.?|versus) ", re.IGNORECASE)
_REST_OF_PHRASE = regex(r"[^,;(]{0,80}")
_ASIDE = regex(r"\bfor\b.*")
_OTHER_ENTRIES = regex(r"[\w.-]+ ?/|/ ?[\w.-]+")
_DESCRIBES = regex(r"purpose|why(?: \w+)?|when to use|rationale|reason", re.IGNORECASE)
_VERDICT = regex(r"\W*rejected\W*", re.IGNORECASE)
_ALONE = regex(r"\b(?:only|alone)\b", re.IGNORECASE)
_PREFERRED_OVER = regex(
    rf"(?:^|(?i:\b(?:cho\w+|prefer\w*|pick\w*) ))[\s`]*[A-Z][\w.+-]*`? over{_EARLIER_IN_LIST}"
)
# "Redis cache" is Redis. "Redis with persistence" is one way to use it.
_KINDS_OF_THING = stems(
    "library framework database api service server token package tool engine protocol format"
    " pattern cache queue storage algorithm client based toolkit sdk"
)


def stance_on(name: Claim, before: str, *, is_value: bool) -> Stance:
    """`before` is the part of the name's clause that precedes it."""
    statement = name.statement
    text, role = statement.text, role_at(statement, name.start)
    if name.end <= statement.body and statement.cells and _is_turned_down(statement):
        return Stance.REJECTED
    head = head_of(statement) if is_passed_over(statement) else None
    if head and head.start <= name.start < head.end:
        rest = _ASIDE.sub("", f"{text[head.start : name.start]} {text[name.end : head.end]}")
        is_one_way = topic(_OTHER_ENTRIES.sub("", rest)) - _KINDS_OF_THING or _ALONE.search(rest)
        return Stance.LEFT if is_one_way else Stance.REJECTED
    if role not in BINDING and role is not Role.REJECTED:
        return Stance.NEUTRAL
    if _REJECTS.search(before) or (
        _IS_REJECTED.match(text, name.end) and _IS_SUBJECT.search(before)
    ):
        return Stance.LEFT if _CONDITION.search(text) else Stance.REJECTED
    if role in (Role.DECIDED, Role.RECOMMENDED) and _PREFERRED_OVER.search(before):
        return Stance.REJECTED
    if _LEAVES.search(before) or _IS_REJECTED.match(text, name.end):
        return Stance.LEFT
    if role is Role.REJECTED or _is_weighed(name, before) or _is_described(name):
        return Stance.NEUTRAL
    if statement.form is Form.HEADING:
        return Stance.CHOSEN if _DECISION_HEADING.fullmatch(text, 0, name.start) else Stance.NEUTRAL
    leads = role is not Role.STATED and statement.opens_block and not text[: name.start].strip(" `")
    is_said = _CHOOSES.search(before) or _IS_CHOSEN.match(text, name.end)
    return Stance.CHOSEN if is_value or leads or is_said else Stance.USED


def _is_turned_down(row: Statement) -> bool:
    verdicts = (_VERDICT.fullmatch(row.text, cell.start, cell.end) for cell in row.cells)
    return row.role not in HISTORY and any(verdicts)


def _is_weighed(name: Claim, before: str) -> bool:
    statement = name.statement
    if _WEIGHS_BEFORE.search(before) or _WEIGHS_AFTER.match(statement.text, name.end):
        return True
    if "❌" in statement.text and not statement.cells:
        return True
    rest = _REST_OF_PHRASE.match(statement.text, name.end)
    return is_hedged(f"{statement.label} {before} {rest[0] if rest else ''}")


def _is_described(name: Claim) -> bool:
    """A table's column of purposes or notes describes the row's own thing, and adopts no other."""
    return bool(_DESCRIBES.fullmatch(column_at(name.statement, name.start)))
