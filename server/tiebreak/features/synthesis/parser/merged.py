"""A merged finding, and how a synthesis lists it. A fix that restores one writes the same."""

import posixpath
import re
import textwrap
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from msgspec import Struct

from tiebreak.features.synthesis.parser.details import FENCE, Step
from tiebreak.features.synthesis.parser.grades import SEVERITIES
from tiebreak.features.synthesis.parser.report import Issue, agent_of
from tiebreak.findings import Location
from tiebreak.text.escaping import escape_markdown, one_line
from tiebreak.text.patterns import regex

UNRATED = "P2"  # what a finding with no severity counts as
_CODE = regex(r"(?<![^\s(])`([^`\\]+)`(?![^\s).,;:])")
_CONTROL = regex("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Merged(Struct, frozen=True):
    id: str
    members: tuple[Issue, ...]  # one for each reviewer, the most severe first
    co_located_with: tuple[str, ...] = ()
    cross_references: tuple[str, ...] = ()

    @property
    def severity(self) -> str:
        return self.members[0].severity or UNRATED

    @property
    def title(self) -> str:
        return self.members[0].title

    @property
    def place(self) -> str:
        return next((member.place for member in self.members if member.place), "")

    @property
    def severity_conflict(self) -> dict[str, str]:
        rated = {member.agent: member.severity for member in self.members if member.severity}
        return rated if len(set(rated.values())) > 1 else {}


def by_severity(issue: Issue) -> tuple[int, Issue]:
    return SEVERITIES.index(issue.severity or UNRATED), issue


def as_item(finding: Merged, reviewers: int) -> str:
    lines = [f"- **{escape_markdown(finding.id)}:** {prose(finding.title)}"]
    lines += [f"  - Where: {prose(finding.place)}"] if finding.place else []
    for issue in finding.members:
        line = f"  - {cite(issue.at)}"
        line += f" {escape_markdown(issue.id)}" if issue.id and not issue.id.isdigit() else ""
        if not issue.severity:
            line += f", unrated, and so counted as {UNRATED}"
        elif finding.severity_conflict:
            line += f", rated {issue.severity}"
        lines.append(line + (f": {prose(issue.title)}" if issue.title != finding.title else ""))
        if issue.fix:
            body = textwrap.indent("".join(_fix(issue.fix)), " " * 6)
            lines.append(f"    - {body.strip()}")
    if len(finding.members) > 1:
        lines.append(f"  - Raised by {len(finding.members)} of {reviewers} reviewers")
    if others := ", ".join(map(escape_markdown, finding.cross_references)):
        lines.append(f"  - The same issue elsewhere: {others}")
    return "\n".join(lines)


def cite(at: Location) -> str:
    """A link from the synthesis to a line of a report, which lies beside it."""
    file = quote(posixpath.basename(at.path), errors="replace")
    return f"[{escape_markdown(agent_of(at.path))}]({file}#L{at.line})"


def prose(text: str) -> str:
    """Escaped, but for code spans, in which nothing acts. Not for a table's cell."""
    text = one_line(text)
    if "<!--" in text or "-->" in text:
        return escape_markdown(text)
    return "".join(
        f"`{piece}`" if index % 2 else piece.replace(piece.strip(), escape_markdown(piece), 1)
        for index, piece in enumerate(_CODE.split(text))
    )


def _fix(steps: Sequence[Step]) -> Iterator[str]:
    yield "Fix:"
    for index, (text, mark) in enumerate(steps):
        if mark.startswith(FENCE):
            fence = max([FENCE[1:], *re.findall("`+", text)], key=len) + "`"
            code = _CONTROL.sub("\ufffd", text)
            yield f"\n\n{fence}{mark.removeprefix(FENCE)}\n{code}\n{fence}"
        elif index or mark:
            is_next_item = index and mark and steps[index - 1].mark.endswith(" ")
            yield "\n" * (1 if is_next_item else 2) + mark + prose(text)
        else:
            yield f" {prose(text)}"
