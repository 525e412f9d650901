"""`findings.json` or the `.verdict` file cannot be read, or a report is empty.

A gate that reads these files would fail, or pass on nothing. An empty report is flagged beside a
synthesis that does not name it. So are reports with over 1,000 findings between them, which are not
compared with each other or with their synthesis.

    {"findings": [{"id": "P1-1",

Mend the file, or run `tiebreak synthesize` again.
"""

import posixpath
from collections.abc import Iterator

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.rule import Rule
from tiebreak.features.synthesis.parser.report import MAX_FINDINGS
from tiebreak.features.synthesis.parser.rounds import rounds_of, title_of
from tiebreak.features.synthesis.rules.coverage import named_in
from tiebreak.findings import Finding, Location, Severity


def check(dossier: Dossier) -> Iterator[Finding]:
    for each in rounds_of(dossier):
        for file in (each.findings, each.sidecar):
            if file and file.problem:
                yield RULE.finding(f"Cannot read {file.name}: {file.problem}", file.at)
        if each.is_too_large:
            message = f"The reports here have over {MAX_FINDINGS:,} findings, and were not compared"
            yield RULE.finding(message, title_of(each.synthesis or each.sources[0]))
        if each.synthesis is None or not each.is_review:
            continue
        for source in each.sources:
            is_empty = not source.source.text or source.source.text.isspace()
            if is_empty and not named_in(each.synthesis, [source.path]):
                name = posixpath.basename(source.path)
                yield RULE.finding(
                    f"{name} is empty, and the synthesis does not say so",
                    title_of(each.synthesis),
                    Location(source.path, 1, 1, 1, 1),
                )


RULE = Rule("synthesis/unreadable", Severity.WARNING, __doc__, check)
