"""A pair's fields: each is there, holds one of its values, and fits the others."""

from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches

from tiebreak.features.tensions.parser import pairs as fields
from tiebreak.features.tensions.parser.flaws import Flaw, Remedy
from tiebreak.features.tensions.parser.pair_edits import removing, setting
from tiebreak.features.tensions.parser.pairs import (
    CONFIRMATION,
    ID,
    NOT_APPLICABLE,
    PENDING,
    POINTER,
    RESOLVED,
    STATUS,
    UNRESOLVED,
    PairText,
    brief,
)
from tiebreak.features.tensions.rules.faults import on_pairs
from tiebreak.findings import Severity
from tiebreak.text.phrases import listed

_LIKE_A_NAME, _LIKE_A_VALUE, _A_SLIP = 0.8, 0.7, 0.9
_DENIALS = ("un", "no", "in", "dis")


@on_pairs("tension/missing-field", Severity.WARNING)
def missing_field(entry: PairText) -> Iterator[Flaw]:
    """A pair lacks a field, or leaves one empty.

    Every field but `resolution_pointer` is required. Without an evidence pointer, nobody can check
    that a paper says what its finding claims.

        a_finding: "Recall rose after a nap."
        a_evidence_pointer: ""

    Fill it in. There is a fix for a misspelt name, for a missing confirmation, which starts as
    `pending`, and for a clear pair's status, which can only be `not_applicable`.
    """
    misspelt, absent = _misspelt(entry), []
    for meant, written in misspelt.items():
        key = entry.fields[written][0]
        span = key.start, key.end
        message = f"A pair has no field “{brief(key.text)}”. Did you mean {meant}?"
        yield Flaw(message, span, Remedy(f"Rename to {meant}", [(span, meant)]))
    only = {CONFIRMATION: PENDING, STATUS: NOT_APPLICABLE if entry.state == "clear" else ""}
    for name in (n for n in fields.REQUIRED if not entry.text(n) and n not in misspelt):
        remedy = None
        if value := only.get(name):
            remedy = Remedy(f"Set {name} to {value}", [setting(entry, name, value)], safe=True)
        if name in entry.fields:
            key = entry.fields[name][0]
            yield Flaw(f"{entry.name} leaves {name} empty", (key.start, key.end), remedy)
        elif remedy:
            yield Flaw(f"{entry.name} has no {name}", entry.span(ID), remedy)
        else:
            absent.append(name)
    if absent:
        yield Flaw(f"{entry.name} has no {listed(absent, 'or')}", entry.span(ID))


@on_pairs("tension/unknown-value", Severity.ERROR)
def unknown_value(entry: PairText) -> Iterator[Flaw]:
    """A field with fixed values holds another one.

    `pair_assessment` is `contradiction`, `conditional_difference`, `no_material_conflict` or
    `insufficient_overlap`. `resolution_status` is `resolved_in_synthesis`, `flagged_unresolved` or
    `not_applicable`. `scholar_confirmation` is `pending`, `confirmed` or `disputed`. Letter case,
    and spaces or hyphens for underscores, do not matter. `candidate_basis` is free text.

        pair_assessment: contradictory

    The fix writes the value that was probably meant. `check --fix` applies it only for a slip of a
    letter or two, and never to a confirmation or dispute, which a person must make.
    """
    for name, values in fields.VALUES.items():
        term, span = entry.term(name)[:80], entry.span(name)
        if not entry.text(name) or term in values:
            continue
        message = f"“{brief(entry.text(name))}” is not a value of {name}"
        if meant := _meant(term, values):
            is_slip = SequenceMatcher(None, term, meant).ratio() >= _A_SLIP
            is_safe = is_slip and (name != CONFIRMATION or meant == PENDING)
            remedy = Remedy(f"Change to {meant}", [setting(entry, name, meant)], is_safe)
            yield Flaw(f"{message}. Did you mean {meant}?", span, remedy)
        else:
            home = next((f" but of {o}" for o, own in fields.VALUES.items() if term in own), "")
            yield Flaw(f"{message}{home}. Use {listed(values, 'or')}", span)


@on_pairs("tension/self-pair", Severity.ERROR)
def self_pair(entry: PairText) -> Iterator[Flaw]:
    """A paper is paired with itself.

    The inventory records tensions between papers. One within a paper belongs in the prose.

        paper_a: north2020
        paper_b: north2020

    Correct one of the keys, or remove the pair.
    """
    if entry.couple[0] == entry.couple[1] and entry.text("paper_b"):
        message = f"{entry.name} pairs {brief(entry.papers[0])} with itself"
        yield Flaw(message, entry.span("paper_b"))


@on_pairs("tension/status-mismatch", Severity.ERROR)
def status_mismatch(entry: PairText) -> Iterator[Flaw]:
    """A pair's assessment and status cannot go together.

    A `contradiction` or `conditional_difference` is either `resolved_in_synthesis` or
    `flagged_unresolved`. With `no_material_conflict` or `insufficient_overlap` there is nothing to
    resolve, so the status is `not_applicable`.

        pair_assessment: contradiction
        resolution_status: not_applicable

    Change one of the two. The fix keeps the assessment, and `check --fix` does not apply it.
    """
    if _is_mismatched(entry):
        allowed, fitting = f"{RESOLVED} or {UNRESOLVED}", RESOLVED if entry.pointer else UNRESOLVED
        if entry.state == "clear":
            allowed = fitting = NOT_APPLICABLE
        message = f"{entry.name} is assessed as {entry.assessment}, so its status must be {allowed}"
        remedy = Remedy(f"Change to {fitting}", [setting(entry, STATUS, fitting)])
        yield Flaw(message, entry.span(STATUS), remedy)


@on_pairs("tension/missing-pointer", Severity.WARNING)
def missing_pointer(entry: PairText) -> Iterator[Flaw]:
    """A pair is marked resolved, and does not say where.

    The scholar confirms a resolution by reading it, so `resolved_in_synthesis` needs a
    `resolution_pointer`.

        resolution_status: resolved_in_synthesis
        resolution_pointer: ~

    Use the code action on the paragraph that resolves it, or flag the pair as unresolved.
    """
    if entry.state == "resolved" and not entry.pointer and POINTER not in _misspelt(entry):
        message = f"{entry.name} is marked resolved, but no {POINTER} says where"
        yield Flaw(message, entry.span(STATUS))


@on_pairs("tension/needless-pointer", Severity.WARNING)
def needless_pointer(entry: PairText) -> Iterator[Flaw]:
    """A pair that is not resolved has a resolution pointer.

    A pointer says that the report resolves the pair there, and the status says that it does not.
    An empty pointer or `~` is fine.

        resolution_status: flagged_unresolved
        resolution_pointer: "Contradictions & Resolutions, ¶2"

    Remove the pointer, or change the status. Only the author knows which, so `check --fix` does
    neither.
    """
    is_needless = entry.status in (UNRESOLVED, NOT_APPLICABLE) and not _is_mismatched(entry)
    if is_needless and entry.text(POINTER):
        message = f"{entry.name} is {entry.status}, and only a resolved pair has a {POINTER}"
        remedy = Remedy("Remove the pointer", [removing(entry, POINTER)])
        yield Flaw(message, entry.span(POINTER), remedy)


def _is_mismatched(entry: PairText) -> bool:
    if entry.state == "clear":
        return entry.status in (RESOLVED, UNRESOLVED)
    return entry.assessment in fields.TENSIONS and entry.status == NOT_APPLICABLE


def _misspelt(entry: PairText) -> dict[str, str]:
    """Fields that the pair lacks, each with an unknown one like it. Others are the author's own."""
    needed = (*fields.REQUIRED, *([POINTER] if entry.status == RESOLVED else []))
    found: dict[str, str] = {}
    for written in (name for name in entry.fields if name not in fields.ORDER):
        absent = [name for name in needed if name not in entry.fields and name not in found]
        found |= dict.fromkeys(get_close_matches(written, absent, 1, _LIKE_A_NAME), written)
    return found


def _meant(term: str, values: tuple[str, ...]) -> str:
    words = set(term.split("_"))
    # `unconfirmed` is spelt much like `confirmed`, and `conflict` is part of its own opposite.
    alike = [v for v in values if v.startswith(_DENIALS) == term.startswith(_DENIALS)]
    partly = [v for v in values if words < set(v.split("_")) and (v in alike or "unresolved" in v)]
    close = partly if len(partly) == 1 else get_close_matches(term, alike, 1, _LIKE_A_VALUE)
    return close[0] if close and ("unresolved" in term) <= ("unresolved" in close[0]) else ""


RULES = missing_field, unknown_value, self_pair, status_mismatch, missing_pointer, needless_pointer
