"""The new value that the reason for a synthesis or another direction gives, if it gives one."""

from typing import NamedTuple

from msgspec.structs import replace

from tiebreak.documents.dossier import OwnRivals
from tiebreak.engine.holders import value_named
from tiebreak.engine.identity import letter_of
from tiebreak.features.decisions.parser.choices import chosen, clauses_in
from tiebreak.features.decisions.states.decisions import Decision
from tiebreak.findings import Conflict
from tiebreak.language.sameness import amounts, mentions
from tiebreak.language.spellings import looks_like_code
from tiebreak.language.tokens import Sort, tokens
from tiebreak.language.vocabulary import vocabulary_with
from tiebreak.text.patterns import regex

# As `decide` writes a new value, in the record and in the plan.
_NAMED = regex(r"Alternative direction: Use (.+?)(?:, on |\.?$)")


class Direction(NamedTuple):
    """The values that it names, apart from the positions."""

    offered: list[str]
    refused: list[str]
    is_plain: bool  # `Use 10 seconds` is. In `Ping every 10 seconds`, they may be anything's


def direction_of(decision: Decision, extra: OwnRivals) -> Direction:
    key, clauses = decision.key, _clauses(decision)
    kinds = {each.dimension for value in key.values for each in amounts(value)}
    offered, refused = list[str](), list[str]()
    for clause, is_against in clauses:
        named = [each.written for each in amounts(clause) if each.dimension in kinds]
        options = () if kinds else vocabulary_with(extra).find(clause)
        named += _names_in(clause) if not kinds and all(map(looks_like_code, key.values)) else []
        for value in (*named, *(clause[start:end] for start, end, _ in options)):
            known = refused if is_against else offered
            if letter_of(replace(key, values=(*key.values, *known)), value, extra) is None:
                known.append(value)
    wider = replace(key, values=(*key.values, *offered))
    picks = {chosen(clause, wider, extra) for clause, is_against in clauses if not is_against}
    is_plain = len(offered) == 1 and picks - {None} == {len(key.values)}
    return Direction(offered, refused, is_plain and not _has(refused, offered[0], extra))


def _names_in(clause: str) -> list[str]:
    return [each.text for each in tokens(clause) if each.sort is Sort.NAME]


def for_its_value(decision: Decision, extra: OwnRivals) -> Decision:
    """As a decision for the value that it plainly gives, against all others that were weighed."""
    if decision.winner is not None:
        return decision
    if named := for_the_named_value(decision, extra):
        return named
    offered, refused, is_plain = direction_of(decision, extra)
    return _for(offered[0], decision, *refused) if is_plain else decision


def for_the_named_value(decision: Decision, extra: OwnRivals) -> Decision | None:
    """Where the decision's own words name a new value, no figure in its reason competes."""
    named = _NAMED.match(decision.words) if decision.winner is None else None
    value = named[1].strip("`") if named else ""
    found = value and value_named(value, vocabulary_with(extra))
    is_new = found and not found.after.strip("`") and letter_of(decision.key, value, extra) is None
    return _for(value, decision) if is_new else None


def may_keep(value: str, decision: Decision, extra: OwnRivals) -> bool:
    """An old value may stay if the reason speaks for it too, or offers nothing in its place."""
    return not direction_of(decision, extra).offered or _speaks_for(value, decision, extra)


def being_followed(decision: Decision, conflict: Conflict, extra: OwnRivals) -> Decision | None:
    """A value that is new in the text wins if it alone is offered. None if it goes against it."""
    named = for_the_named_value(decision, extra)
    if named and all(letter_of(named.key, each, extra) is not None for each in conflict.values):
        return named
    new = [value for value in conflict.values if letter_of(decision.key, value, extra) is None]
    if decision.winner is not None or len(new) != 1:
        return None
    value = new[0]
    offered, refused, _ = direction_of(decision, extra)
    if _has(refused, value, extra):
        return None
    if offered:
        is_offered = _has(offered, value, extra)
        if is_offered and len(offered) == 1:
            return _for(value, decision)
        return decision if is_offered or not amounts(value) else None
    return _for(value, decision) if _speaks_for(value, decision, extra) else decision


def _clauses(decision: Decision) -> list[tuple[str, bool]]:
    return clauses_in(f"{decision.words}. {decision.reason}")


def _speaks_for(value: str, decision: Decision, extra: OwnRivals) -> bool:
    return _has([each for each, is_against in _clauses(decision) if not is_against], value, extra)


def _has(values: list[str], value: str, extra: OwnRivals) -> bool:
    return any(mentions(each, value, extra) for each in values)


def _for(value: str, decision: Decision, *refused: str) -> Decision:
    values = (*decision.key.values, *refused, value)
    return replace(decision, key=replace(decision.key, values=values), winner=len(values) - 1)
