"""Makes a rule of a function that finds flaws in one report, or in one pair.

The function's docstring is the rule's documentation.
"""

from collections.abc import Callable, Iterable, Iterator
from inspect import cleandoc

from tiebreak.documents.document import Document
from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tensions.parser.flaws import Flaw, Origin
from tiebreak.features.tensions.parser.inventories import pairs, reports_in
from tiebreak.features.tensions.parser.pairs import Pair, PairText
from tiebreak.findings import Finding, Fix, Severity

Faults = Iterator[tuple[Origin, Flaw]]
_InReport = Callable[[Document, Snapshot], Faults]
_InPair = Callable[[PairText], Iterable[Flaw]]


def on_reports(name: str, severity: Severity) -> Callable[[_InReport], Rule]:
    def rule_for(faults_in: _InReport) -> Rule:
        def check(snapshot: Snapshot) -> Iterator[Finding]:
            for report in reports_in(snapshot):
                for origin, flaw in faults_in(report, snapshot):
                    yield _finding(rule, report, origin, flaw)

        rule = Rule(name, severity, cleandoc(faults_in.__doc__ or ""), check)
        return rule

    return rule_for


def on_pairs(name: str, severity: Severity) -> Callable[[_InPair], Rule]:
    """For flaws in a pair's own text, which are cached with that text."""

    def rule_for(flaws_in: _InPair) -> Rule:
        def check(snapshot: Snapshot) -> Iterator[Finding]:
            for report in reports_in(snapshot):
                # Most entries are known to have none.
                for pair in [p for p in report.collect(pairs) if p.entry.derived.get(name, True)]:
                    if name not in pair.entry.derived:
                        pair.entry.derived[name] = tuple(flaws_in(pair.entry))
                    yield from _placed(rule, report, pair)

        rule = Rule(name, severity, cleandoc(flaws_in.__doc__ or ""), check)
        return rule

    return rule_for


def _placed(rule: Rule, report: Document, pair: Pair) -> list[Finding]:
    """A pair that stays in its place keeps its findings. Fixes depend on more, and are redone."""
    section, derived = pair.section, pair.entry.derived
    where = report.path, report.first_line_of[section], section.line_and_column(pair.offset)
    findings: list[Finding]
    was_at, findings = derived.get(rule.check, (None, []))
    if was_at != where:
        findings = [_finding(rule, report, pair, flaw) for flaw in derived[rule.name]]
        # A quote of several lines holds their margins, which are no part of the entry.
        if not any(each.fixes or "\n" in each.locations[0].quote for each in findings):
            derived[rule.check] = where, findings
    return findings


def _finding(rule: Rule, report: Document, origin: Origin, flaw: Flaw) -> Finding:
    fixes = []
    if remedy := flaw.remedy:
        edits = tuple(origin.edit(report, change) for change in remedy.changes)
        fixes = [Fix(remedy.title, edits, safe=remedy.safe)]
    at = origin.place(report, flaw.span)
    return rule.finding(flaw.message, at, fixes=fixes, severity=flaw.severity)
