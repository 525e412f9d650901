"""Whether two statements of order speak of the same occasion."""

from tiebreak.documents.section import Statement
from tiebreak.features.tasks.parser.orders import NUMBERED_STEP
from tiebreak.features.tasks.parser.relations import caseless
from tiebreak.features.tasks.rules.steps.names import ANY_ID, are_alike
from tiebreak.features.tasks.rules.steps.wording import Said, Tie
from tiebreak.language.owners import owner_words, owners_of
from tiebreak.language.words import Words, contrasted, stems, words

# Steps that only look or tell are often done on both sides of another, and so is `a backup`.
_REPEATED = caseless(
    r"\b(?:test|check|verif|validat|measur|benchmark|review|lint|inspect|count|compar|record"
    r"|captur|logs?\b|snapshot|monitor|notif|remind|announc|an? )"
)
_ONCE = caseless(r"\b(?:writ\w+|only|precedes?|follows?|comes?)\b")
_NO_SETTING = stems(
    "order sequence schedule timeline milestone dependency prerequisite step requires block"
)


def may_repeat(one: Said, other: Said) -> bool:
    """`Run the tests before the merge` and `Run the tests after the merge` can both hold."""
    both = one, other
    has_one_subject = len({each.first.at.start < each.second.at.start for each in both}) > 1
    is_once = any(each.tie is Tie.NEEDED_BY or _ONCE.search(each.statement.text) for each in both)
    return has_one_subject and not is_once and any(map(_has_repeated_subject, both))


def _has_repeated_subject(said: Said) -> bool:
    end = min(said.first.at.end, said.second.at.end) - said.statement.start
    return bool(_REPEATED.search(said.statement.text, 0, end))


def hold_together(one: Said, other: Said) -> bool:
    # A heading or item that names one of the steps sets no statement apart.
    above = (
        name.at.sentence
        for each in (one, other)
        for name in (each.first, each.second)
        if name.at.start < each.statement.start
    )
    named = one.words.union(*map(words, above))
    is_alike = one.drawing is other.drawing and are_alike(one.work, other.work)
    return is_alike and in_one_setting(one.statement, other.statement, named)


def in_one_setting(one: Statement, other: Statement, named: Words) -> bool:
    """False under labels or headings that name different cases, such as `Web` and `Kiosk`."""
    mine, theirs = _setting(one, named), _setting(other, named)
    if contrasted(mine, theirs) or not _case(one, named) | _case(other, named) <= mine & theirs:
        return False
    return one.section.path != other.section.path or mine <= theirs or theirs <= mine


def _setting(statement: Statement, named: Words) -> Words:
    cases = (each - _NO_SETTING for _, each in owners_of(statement) if each.isdisjoint(named))
    return _case(statement, named).union(*cases)


def _case(statement: Statement, named: Words) -> Words:
    """What its own label limits it to, as `Hotfix:` does."""
    label = statement.label
    is_a_step = statement.cells or ANY_ID.search(label) or NUMBERED_STEP.match(label)
    case = frozenset() if is_a_step else owner_words(label) - _NO_SETTING
    return case if case.isdisjoint(named) else frozenset()
