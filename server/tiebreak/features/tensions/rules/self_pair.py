"""A paper is paired with itself.

The inventory records tensions between papers. One within a paper belongs in the prose.

    paper_a: north2020
    paper_b: north2020

Correct one of the keys, or remove the pair.
"""

from collections.abc import Iterator

from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.pairs import PAPERS, PairText
from tiebreak.features.tensions.rules.faults import Fault, brief, in_each_pair
from tiebreak.findings import Severity


def _faults(entry: PairText) -> Iterator[Fault]:
    if entry.couple[0] == entry.couple[1] and (span := entry.span(PAPERS[1])):
        yield Fault(span, f"{brief(entry.name)} pairs {brief(entry.papers[0])} with itself")


RULE: Rule = Rule(
    "tension/self-pair", Severity.ERROR, __doc__, lambda d: in_each_pair(RULE, d, _faults)
)
