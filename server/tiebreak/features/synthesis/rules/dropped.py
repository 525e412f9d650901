"""A report's P0 or P1 is not in the synthesis.

A finding is kept when an entry links to its line, as those that Tiebreak writes do, or when a
passage has half the words of its title or its fix. In a synthesis that Tiebreak did not write, the
finding may have been reworded. So it is only an info there if a passage shares some of its words,
or if the reviewer rated it in a word such as Critical.

    - P0 | SEC-1 | "Links" | Download links never expire      only in security.md

The fix restores the finding. To leave it out, move it under a heading such as Set Aside.
"""

from collections.abc import Iterable, Iterator
from itertools import count

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.engine.dispute import shortened
from tiebreak.engine.rule import Rule
from tiebreak.features.synthesis.parser.entries import RATED_ID
from tiebreak.features.synthesis.parser.grades import BLOCKING, severity_of_group
from tiebreak.features.synthesis.parser.merged import Merged, as_item, by_severity
from tiebreak.features.synthesis.parser.report import Issue
from tiebreak.features.synthesis.parser.rounds import Round, rounds_of, title_of
from tiebreak.features.synthesis.parser.shape import is_ours
from tiebreak.features.synthesis.parser.tally import findings_listed
from tiebreak.features.synthesis.rules.coverage import coverage_of
from tiebreak.findings import Edit, Finding, Fix, Location, Severity


def check(dossier: Dossier) -> Iterator[Finding]:
    for each in rounds_of(dossier):
        lost = coverage_of(dossier, each).lost
        if not lost or (synthesis := each.synthesis) is None:
            continue
        heading, was_written = title_of(synthesis, r"(?:findings|issues)\b"), is_ours(synthesis)
        for issue in (issue for issue in lost if issue.severity in BLOCKING):
            finding = _as_it_was(issue, lost, each, synthesis)
            item = as_item(finding, sum(not report.failure for report in each.reports))
            edit = _inserted(synthesis, heading, finding, item)
            is_firm = was_written or not (lost[issue] or issue.is_translated)
            yield RULE.finding(
                f"The synthesis {'leaves' if is_firm else 'may leave'} out the "
                f"{issue.severity} in {issue.at.brief}: {shortened(issue.title)}",
                heading,
                issue.at,
                fixes=[Fix(f"Restore “{shortened(issue.title)}”", (edit,))],
                severity=Severity.WARNING if is_firm else Severity.INFO,
            )


def _as_it_was(issue: Issue, lost: Iterable[Issue], within: Round, synthesis: Document) -> Merged:
    """With the id and the other reviewers that findings.json has for it, else with a new id."""
    taken = {entry.id for entry in findings_listed(synthesis)}
    recorded = within.findings.findings if within.findings else ()
    for each in recorded:
        if (issue.agent, issue.title) in each.sources and each.id not in taken:
            members = (other for other in lost if (other.agent, other.title) in each.sources)
            return Merged(each.id, (*sorted(members, key=by_severity),), (), each.cross_references)
    if not is_ours(synthesis) and not any(map(RATED_ID.search, taken)):
        return Merged(issue.severity, (issue,))
    taken |= {each.id for each in recorded}
    ids = (f"{issue.severity}-{number}" for number in count(1))
    return Merged(next(each for each in ids if each not in taken), (issue,))


def _inserted(synthesis: Document, heading: Location, finding: Merged, item: str) -> Edit:
    """Among the findings of its severity, in the order of their ids."""
    lines, severity = synthesis.source.lines, finding.severity
    peers = [entry for entry in findings_listed(synthesis) if entry.severity == severity]
    for entry in peers if is_ours(synthesis) else ():
        if (len(entry.id), entry.id) > (len(finding.id), finding.id):
            line = entry.span.at(synthesis).line
            return Edit(Location(synthesis.path, line, 1, line, 1), f"{item}\n")
    groups = {severity_of_group(s.titles[-1]): s for s in synthesis.sections[::-1] if s.titles}
    section = peers[-1].span.section if peers else groups.get(severity)
    if section is None:
        above = groups.get("P0") if severity == "P1" else None
        section = above or synthesis.section_at(heading.line)
        if groups.keys() & {*BLOCKING, "P2", "P3"} or is_ours(synthesis):
            item = f"### {severity}\n\n{item}"
    elif peers and section.statements[0].start == peers[-1].span.start:
        item = f"{section.text.split()[0]} {item[2:]}"  # each finding has a heading of its own
    end = len(section.text.rstrip()) if section else 0
    at = synthesis.locate(section, end, end) if section else heading
    is_in_a_list = lines[at.line - 1].startswith(("- ", "  ")) and item.startswith("-")
    return Edit(at, "\n" * (1 if is_in_a_list else 2) + item)


RULE = Rule("synthesis/dropped", Severity.WARNING, __doc__, check)
