"""A report lies beside a synthesis that takes no account of it.

The synthesis does not name the report, and has no more than half of its findings. This happens when
a reviewer finishes late. For research, it is info, and only where the other reports are named.

    reviews/security.md        has a P0
    reviews/synthesis.md       names only architecture.md and performance.md

Run `tiebreak synthesize` again, or name the report and say why it is left out.
"""

import posixpath
from collections import Counter
from collections.abc import Iterator

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.kinds import may_be_report
from tiebreak.engine.rule import Rule
from tiebreak.features.synthesis.parser.grades import BLOCKING
from tiebreak.features.synthesis.parser.report import Report
from tiebreak.features.synthesis.parser.research import research_of
from tiebreak.features.synthesis.parser.rounds import rounds_of, title_of
from tiebreak.features.synthesis.parser.shape import Shape, shape_of
from tiebreak.features.synthesis.rules.coverage import coverage_of, named_in
from tiebreak.findings import Finding, Severity
from tiebreak.text.phrases import counted


def check(dossier: Dossier) -> Iterator[Finding]:
    for each in rounds_of(dossier):
        if each.synthesis is None:
            continue
        for report in coverage_of(dossier, each).missed:
            yield _finding(each.synthesis, report, Severity.WARNING)
        if shape_of(each.synthesis) is Shape.RESEARCH_SYNTHESIS:
            sources = {source.path: source for source in each.sources if may_be_report(source.path)}
            named = dossier.memo(named_in, each.synthesis, (*sources,))
            for path in sorted(sources.keys() - named) if 2 * len(named) >= len(sources) else ():
                if (report := research_of(sources[path])).issues:
                    yield _finding(each.synthesis, report, Severity.INFO)


def _finding(synthesis: Document, report: Report, severity: Severity) -> Finding:
    counts = Counter(issue.severity for issue in report.issues)
    blocking = " and ".join(counted(counts[s], f"{s} finding") for s in BLOCKING if counts[s])
    has = f", which has {blocking}" if blocking else f": {report.failure}" if report.failure else ""
    message = f"This synthesis takes no account of {posixpath.basename(report.path)}{has}"
    return RULE.finding(message, title_of(synthesis), severity=severity)


RULE = Rule("synthesis/missing-report", Severity.WARNING, __doc__, check)
