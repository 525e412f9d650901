"""The counts of findings differ between the synthesis, `findings.json` and the `.verdict` file.

The total and each severity are compared: the findings that the text lists, the numbers that it
states for the whole review, the entries in `findings.json`, and the FINDINGS line. A text
that lists fewer P2 or P3 findings than the rest, or fewer findings than its total, may be abridged,
which is info. If some of its entries cannot be read, its list is not counted.

    **Findings:** 3 (P0: 1, P1: 2, P2: 0)      in synthesis.md
    FINDINGS: 2 (P0: 0, P1: 2, P2: 0)          in synthesis.md.verdict

Correct the one that is behind, or run `tiebreak synthesize` again.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.rule import Rule
from tiebreak.features.synthesis.parser.companions import FINDINGS, Number, Tally
from tiebreak.features.synthesis.parser.grades import BLOCKING, SEVERITIES, TOTAL
from tiebreak.features.synthesis.parser.rounds import Round, rounds_of
from tiebreak.features.synthesis.parser.shape import is_ours
from tiebreak.features.synthesis.parser.tally import tallies_of
from tiebreak.findings import Edit, Finding, Fix, Location, Severity
from tiebreak.text.phrases import counted, listed


def check(dossier: Dossier) -> Iterator[Finding]:
    for each in rounds_of(dossier):
        tallies = tallies_of(each)
        yield from (finding for severity in SEVERITIES for finding in _compared(severity, tallies))
        yield from _totals(each, tallies)


def _compared(severity: str, tallies: Sequence[Tally]) -> Iterator[Finding]:
    known = [(tally, tally.counts[severity]) for tally in tallies if severity in tally.counts]
    if len({number.value for _, number in known}) < 2:
        return
    accounts = listed(
        f"{tally.name} {'lists' if tally.is_a_list else 'states'} {number.value}"
        for tally, number in known
    )
    lists = {number.value for tally, number in known if tally.is_a_list}
    rest = {n.value for tally, n in known if not tally.is_a_list or tally.name == FINDINGS}
    is_abridged = severity not in BLOCKING and len(rest) == 1 and min(lists or rest) < min(rest)
    fixes = []
    if len(lists) == 1 and not is_abridged:
        (right,) = lists
        edits = tuple(_corrections(known, right))
        fixes = [Fix(f"Change the number of {severity} findings to {right}", edits)]
        known.sort(key=lambda pair: pair[1].value == right)
    yield RULE.finding(
        f"The number of {severity} findings differs: {accounts}",
        *dict.fromkeys(number.at for _, number in known),
        fixes=fixes,
        severity=Severity.INFO if is_abridged else Severity.WARNING,
    )


def _corrections(known: Sequence[tuple[Tally, Number]], right: int) -> Iterator[Edit]:
    """Each wrong number, and its total if that is wrong by as much."""
    whole = next(tally.counts[TOTAL].value for tally, _ in known if tally.is_a_list)
    for tally, number in known:
        if excess := number.value - right:
            yield _edit(number, right)
            if (total := tally.counts.get(TOTAL)) and total.value - excess == whole:
                yield _edit(total, whole)


def _edit(number: Number, right: int) -> Edit:
    """The number is at one end of its quote: `P1: 3` or `3 P1s`."""
    quote, digits = number.at.quote, "0123456789"
    is_first = quote[0] in digits
    text = f"{right}{quote.lstrip(digits)}" if is_first else f"{quote.rstrip(digits)}{right}"
    return Edit(number.at, text)


def _totals(within: Round, tallies: Sequence[Tally]) -> Iterator[Finding]:
    """Another tool's total may count improvements, or only the severities that it names."""
    is_exact = within.synthesis and is_ours(within.synthesis)
    lists = [tally for tally in tallies if tally.is_a_list and TOTAL in tally.counts]
    is_whole = lists and (is_exact or lists[-1].name == FINDINGS)
    for tally in (each for each in tallies if not each.is_a_list and TOTAL in each.counts):
        total = tally.counts[TOTAL]
        parts = sum(number.value for name, number in tally.counts.items() if name != TOTAL)
        if total.value < parts and not is_whole:
            yield _wrong_total(total, "its parts add up to", parts)
        elif lists:
            name, right = lists[-1].name, lists[-1].counts[TOTAL]
            allowed = {right.value, parts} & {each.counts[TOTAL].value for each in lists}
            if not is_exact:
                allowed |= {right.value + lists[-1].improvements, parts or right.value}
            if total.value not in allowed:
                finding = _wrong_total(total, f"{name} lists", right.value, right.at)
                is_abridged = total.value > right.value and not is_whole
                yield replace(finding, severity=Severity.INFO, fixes=()) if is_abridged else finding


def _wrong_total(total: Number, reason: str, right: int, *places: Location) -> Finding:
    message = f"This states {counted(total.value, 'finding')}, but {reason} {right}"
    fix = Fix(f"Change the total to {right}", (_edit(total, right),))
    return RULE.finding(message, total.at, *places, fixes=[fix])


RULE = Rule("synthesis/count", Severity.WARNING, __doc__, check)
