"""`findings.json` or the verdict sidecar cannot be read, or a report is empty.

A gate that reads these files would fail, or pass on nothing. An empty report is flagged beside a
synthesis that does not name it.

    {"findings": [{"id": "P1-1",

Mend the file, or run `tiebreak synthesize` again.
"""

import posixpath
from collections.abc import Iterator

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.rule import Rule
from tiebreak.features.synthesis.parser.rounds import rounds_of
from tiebreak.features.synthesis.rules.coverage import heading_for_findings, named_in
from tiebreak.findings import Finding, Location, Severity


def check(dossier: Dossier) -> Iterator[Finding]:
    for each in rounds_of(dossier):
        for file in (each.findings, each.sidecar):
            if file and file.problem:
                yield RULE.finding(f"Cannot read {file.name}: {file.problem}", file.at)
        if each.synthesis is None or not each.is_review:
            continue
        for source in each.sources:
            is_empty = not source.source.text or source.source.text.isspace()
            if is_empty and not named_in(each.synthesis, [source.path]):
                name = posixpath.basename(source.path)
                yield RULE.finding(
                    f"{name} is empty, and the synthesis does not say so",
                    heading_for_findings(each.synthesis),
                    Location(source.path, 1, 1, 1, 1),
                )


RULE = Rule("synthesis/unreadable", Severity.WARNING, __doc__, check)
