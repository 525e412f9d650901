"""Makes a rule of a function that finds faults in one report, or in one pair.

The function's docstring is the rule's documentation.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from inspect import cleandoc
from typing import NamedTuple

from tiebreak.documents.document import Document
from tiebreak.documents.section import Section
from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tensions.parser.inventories import pairs, reports_in
from tiebreak.features.tensions.parser.pair_edits import Change, removing, setting
from tiebreak.features.tensions.parser.pairs import Pair, PairText
from tiebreak.findings import Edit, Finding, Fix, Location, Severity
from tiebreak.language.mentions import Offsets


class Fault(NamedTuple):
    message: str
    at: Location
    fixes: Sequence[Fix] = ()
    severity: Severity | None = None


class Remedy(NamedTuple):
    """Sets a field, or with no value removes it."""

    title: str
    field: str
    value: str | None
    safe: bool = False
    over: Offsets | None = None  # where to write the value as it is, instead

    def fix(self, report: Document, pair: Pair) -> Fix:
        if self.value is None:
            change = removing(pair, self.field)
        elif self.over:
            change = pair.placed(self.over), self.value
        else:
            change = setting(pair, self.field, self.value)
        return Fix(self.title, (edit_of(report, pair.section, change),), safe=self.safe)


class Flaw(NamedTuple):
    """A fault in a pair's own text, which is cached with that text and placed afterwards."""

    message: str
    span: Offsets | None = None  # by default, the pair's id
    remedy: Remedy | None = None
    severity: Severity | None = None


_InReport = Callable[[Document, Snapshot], Iterable[Fault]]
_InPair = Callable[[PairText], Iterable[Flaw]]


def edit_of(document: Document, section: Section, change: Change) -> Edit:
    return Edit(document.locate(section, *change[0]), change[1])


def on_reports(name: str, severity: Severity) -> Callable[[_InReport], Rule]:
    def rule_for(faults_in: _InReport) -> Rule:
        def check(snapshot: Snapshot) -> Iterator[Finding]:
            for report in reports_in(snapshot):
                for message, at, fixes, lower in faults_in(report, snapshot):
                    yield rule.finding(message, at, fixes=fixes, severity=lower)

        rule = Rule(name, severity, cleandoc(faults_in.__doc__ or ""), check)
        return rule

    return rule_for


def on_pairs(name: str, severity: Severity) -> Callable[[_InPair], Rule]:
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
        findings = [
            rule.finding(message, pair.place(report, span), fixes=fixes, severity=lower)
            for message, span, remedy, lower in derived[rule.name]
            for fixes in [[remedy.fix(report, pair)] if remedy else []]
        ]
        # A quote of several lines holds their margins, which are no part of the entry.
        if not any(each.fixes or "\n" in each.locations[0].quote for each in findings):
            derived[rule.check] = where, findings
    return findings
