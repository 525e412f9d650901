"""The counts of findings differ between the synthesis, `findings.json` and the sidecar.

Each severity is compared: the findings that the text lists, the numbers that it states for the
whole review, the entries in `findings.json`, and the sidecar's FINDINGS line. A text that lists
fewer P2 or P3 findings than the rest may be abridged, which is info.

    **Findings:** 3 (P0: 1, P1: 2, P2: 0)      in synthesis.md
    FINDINGS: 2 (P0: 0, P1: 2, P2: 0)          in synthesis.md.verdict

Correct the one that is behind, or run `tiebreak synthesize` again.
"""

from collections.abc import Iterator, Sequence

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.rule import Rule
from tiebreak.features.synthesis.parser.companions import Number
from tiebreak.features.synthesis.parser.grades import BLOCKING, SEVERITIES
from tiebreak.features.synthesis.parser.rounds import Round, rounds_of
from tiebreak.features.synthesis.rules.tallies import Tally, tallies_of
from tiebreak.findings import Edit, Finding, Fix, Severity


def check(dossier: Dossier) -> Iterator[Finding]:
    for each in rounds_of(dossier):
        tallies = tallies_of(dossier, each)
        found = [finding for severity in SEVERITIES for finding in _compared(severity, tallies)]
        yield from found or _total(each)


def _compared(severity: str, tallies: Sequence[Tally]) -> Iterator[Finding]:
    known = [(tally, tally.counts[severity]) for tally in tallies if severity in tally.counts]
    if len({number.value for _, number in known}) < 2:
        return
    accounts = ", ".join(
        f"{number.value} {'listed' if tally.is_a_list else 'stated'} in {tally.name}"
        for tally, number in known
    )
    lists = {number.value for tally, number in known if tally.is_a_list}
    rest = {n.value for tally, n in known if not (tally.is_a_list and tally.is_in_text)}
    is_abridged = severity not in BLOCKING and len(rest) == 1 and known[0][1].value < min(rest)
    fixes = []
    if len(lists) == 1 and not is_abridged:
        (right,) = lists
        wrong = [number for _, number in known if number.value != right]
        fixes = [Fix(f"State {right} {severity}", tuple(_edit(each, right) for each in wrong))]
        known.sort(key=lambda pair: pair[1].value == right)
    yield RULE.finding(
        f"The number of {severity} findings differs: {accounts}",
        *dict.fromkeys(number.at for _, number in known),
        fixes=fixes,
        severity=Severity.INFO if is_abridged else Severity.WARNING,
    )


def _edit(number: Number, right: int) -> Edit:
    """The number is at one end of its quote: `P1: 3` or `3 P1s`."""
    quote, digits = number.at.quote, "0123456789"
    is_first = quote[0] in digits
    text = f"{right}{quote.lstrip(digits)}" if is_first else f"{quote.rstrip(digits)}{right}"
    return Edit(number.at, text)


def _total(within: Round) -> Iterator[Finding]:
    """The sidecar's line has no place for P3 and improvements, which its total may include."""
    sidecar, data = within.sidecar, within.findings
    if sidecar is None or sidecar.total is None:
        return
    total, parts = sidecar.total, sum(number.value for number in sidecar.counts.values())
    if data and data.total:
        listed = data.total.value
        if total.value not in (listed, listed + data.improvements, parts or listed):
            message = f"This states {total.value} findings, but {data.name} lists {listed}"
            fix = Fix(f"State {listed} findings", (_edit(total, listed),))
            yield RULE.finding(message, total.at, data.at, fixes=[fix])
    elif total.value < parts:
        message = f"This states {total.value} findings, but its parts add up to {parts}"
        yield RULE.finding(
            message, total.at, fixes=[Fix(f"State {parts} findings", (_edit(total, parts),))]
        )


RULE = Rule("synthesis/count", Severity.WARNING, __doc__, check)
