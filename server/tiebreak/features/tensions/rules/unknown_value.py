"""A field with fixed values holds another one.

`pair_assessment` is `contradiction`, `conditional_difference`, `no_material_conflict` or
`insufficient_overlap`. `resolution_status` is `resolved_in_synthesis`, `flagged_unresolved` or
`not_applicable`. `scholar_confirmation` is `pending`, `confirmed` or `disputed`. Letter case, and
spaces or hyphens for underscores, do not matter. `candidate_basis` is free text.

    pair_assessment: contradictory

The fix writes the value that was probably meant. `check --fix` applies it only for a slip of a
letter or two, and never to a confirmation or dispute, which a person must make.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches

from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.pairs import CONFIRMATION, PENDING, VALUES, PairText
from tiebreak.features.tensions.rules.faults import Fault, Remedy, brief, in_each_pair
from tiebreak.findings import Severity

_ALIKE, _A_SLIP = 0.7, 0.9
_DENIALS = ("un", "no", "in", "dis")


def _faults(entry: PairText) -> Iterator[Fault]:
    for name, values in VALUES.items():
        term, span = entry.term(name)[:80], entry.span(name)
        if span is None or term in values:
            continue
        message = f"“{brief(entry.text(name))}” is not a value of {name}"
        if meant := _meant(term, values):
            is_slip = SequenceMatcher(None, term, meant).ratio() >= _A_SLIP
            is_safe = is_slip and (name != CONFIRMATION or meant == PENDING)
            remedy = Remedy(f"Change to {meant}", name, meant, is_safe)
            yield Fault(span, f"{message}. Did you mean {meant}?", (remedy,))
        else:
            home = next((other for other, own in VALUES.items() if term in own), None)
            belongs = f" but of {home}" if home else ""
            yield Fault(span, f"{message}{belongs}. Use {', '.join(values[:-1])} or {values[-1]}")


def _meant(term: str, values: tuple[str, ...]) -> str:
    words = set(term.split("_"))
    # `unconfirmed` is spelt much like `confirmed`, and `conflict` is part of its own opposite.
    alike = [v for v in values if v.startswith(_DENIALS) == term.startswith(_DENIALS)]
    partly = [v for v in values if words < set(v.split("_")) and (v in alike or "unresolved" in v)]
    close = partly if len(partly) == 1 else get_close_matches(term, alike, 1, _ALIKE)
    return close[0] if close and ("unresolved" in term) <= ("unresolved" in close[0]) else ""


RULE: Rule = Rule(
    "tension/unknown-value", Severity.ERROR, __doc__, lambda d: in_each_pair(RULE, d, _faults)
)
