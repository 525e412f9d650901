"""Named options, and whether a statement is for them or against them."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice

from tiebreak.claims.heads import is_passed_over
from tiebreak.claims.stances import Stance, stance_on
from tiebreak.formats.section import Form, Section, Statement, per_statement
from tiebreak.language.claim import Claim
from tiebreak.language.setting import SHELLS, clauses, is_binding, span_around
from tiebreak.language.vocabulary import Option, Vocabulary
from tiebreak.language.words import COMMON, Words, topic, words
from tiebreak.text.patterns import regex

_PURPOSE = regex(
    r"`?(?: [\w.-]+){0,2}? (?:for|as|to|in|on|during|when) (?P<what>(?:(?! because| since| so | and"
    r"| with| instead| rather| over| which| as )[^,;:.()—])+)",
    re.IGNORECASE,
)
_OBJECT = regex(
    r"\s*(?:we \w+ )?\w+ (?P<what>.+?) (?:in|with|using|via|on|as|through|to)\b", re.IGNORECASE
)
_ARTICLE = regex(r"[\s`\"]*(?:(?:an?|the|use|using)\s+)*[`\"]*", re.IGNORECASE)
# A product's name: capitalised words, or a package in backticks.
_NAME = regex(r"(?<![\w./-])[A-Z][A-Za-z\d]+(?:[.-]\w+| [A-Z][a-z]\w+)*|(?<=`)@?[a-z][\w/-]+(?=`)")
_ENDS_VALUE = regex(r"[`\"]?(?: v?[\d.+]+)?\s*(?:$|\.$|\()")
_TAKES_A_STANCE = regex(r"(?i)\b(?:us(?:e|ing)|adopt|avoid|reject|recommend|not|overkill|cho)")
_NAMES_IT_NEXT = regex(r"\b(?:use|using|adopt|recommend|cho\w+)[\s`]*$", re.IGNORECASE)
_RUNS_OR_IMPORTS = regex(
    r"(?:(?P<imports>import .* from ['\"]|import |from )|(?:\$ |sudo |npx |uv run )?)"
    r"(?P<name>(?:npm|pnpm|yarn|pip|uv|cargo) (?:install|i|add) [\w @./-]+|[\w-]+)"
)
_TESTS_USE = regex(r"(?i)(?:\w+ ){0,2}tests (?:will )?(?:use|run (?:on|against|with))\b")
_SHORT_VALUE = 40
_MAX_NAMED = 25  # in one statement


class Mention(Claim):
    option: Option | None  # None for a name that the vocabulary lacks
    stance: Stance
    purpose: Words  # what it is for, where the statement says
    purpose_text: str
    is_value: bool  # it is what the statement's label names
    key: object  # the same for every spelling of one option

    @property
    def is_for_tests(self) -> bool:
        """Tests often stand something lighter in for the real thing."""
        return bool(_TESTS_USE.match(self.statement.text))


Mentions = Callable[[Section], tuple[Mention, ...]]


@lru_cache(maxsize=8)
def mentions_by(vocabulary: Vocabulary) -> Mentions:
    @per_statement
    def mentions(statement: Statement) -> Iterable[Mention]:
        return (_in_code if statement.form is Form.CODE else _mentions)(statement, vocabulary)

    return mentions


def _in_code(line: Statement, vocabulary: Vocabulary) -> Iterator[Mention]:
    """What a command runs or installs, or the library that a line imports."""
    found = _RUNS_OR_IMPORTS.match(line.text) if is_binding(line) else None
    if found and (found["imports"] or line.block.language in SHELLS):
        for start, end, option in vocabulary.find(found["name"]):
            span = found.start("name") + start, found.start("name") + end
            yield Mention(line, *span, option, Stance.USED, Words(), "", False, option)


def _mentions(statement: Statement, vocabulary: Vocabulary) -> Iterator[Mention]:
    known = list(islice(vocabulary.find(statement.text), _MAX_NAMED))
    for start, end, option in known:
        yield _mention(statement, start, end, option)
    if not _may_name_a_product(statement):
        return
    for name in islice(_NAME.finditer(statement.text), _MAX_NAMED):
        is_known = any(start < name.end() and name.start() < end for start, end, _ in known)
        if is_known or not topic(name[0]) - COMMON:
            continue
        mention = _mention(statement, *name.span(), None)
        is_named = mention.is_value or _NAMES_IT_NEXT.search(statement.text, 0, name.start())
        if mention.stance is Stance.REJECTED or (mention.stance is Stance.CHOSEN and is_named):
            yield mention


def _may_name_a_product(statement: Statement) -> bool:
    if is_passed_over(statement):
        return True
    is_short_value = statement.label and len(statement.text) - statement.body < _SHORT_VALUE
    speaks = is_short_value or _TAKES_A_STANCE.search(statement.text)
    return bool(speaks) and statement.form is not Form.HEADING


def _mention(statement: Statement, start: int, end: int, option: Option | None) -> Mention:
    text, in_body = statement.text, start >= statement.body
    clause_start, clause_end = span_around(clauses(statement), start)
    before = text[max(clause_start, statement.body if in_body else 0, start - 120) : start]
    is_value = bool(
        statement.label
        and in_body
        and _ARTICLE.fullmatch(text, statement.body, start)
        and (option or _ENDS_VALUE.match(text, end))
    )
    found = _PURPOSE.match(text, end, max(end, clause_end)) or _OBJECT.match(before)
    purpose = found["what"].strip() if found else ""
    is_single = option is not None and option.is_single
    if in_body and topic(statement.label) and (is_value or not (purpose or is_single)):
        purpose = statement.label
    stance = stance_on(Claim(statement, start, end), before, is_value=is_value)
    key = option or words(text[start:end])
    return Mention(statement, start, end, option, stance, topic(purpose), purpose, is_value, key)
