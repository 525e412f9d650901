"""A conflict: each position quoted with its source, and the state."""

from collections.abc import Iterator
from string import ascii_uppercase

from tiebreak.findings import Conflict, Finding, Passage, Verdict
from tiebreak.session.project import Project
from tiebreak.session.spot import Spot
from tiebreak.session.views import Card, link, words
from tiebreak.text.phrases import capitalised

RANK = 10
_MAX_POSITIONS = 10
_MAX_PASSAGES = 3
_VERDICTS = {
    None: "Its quotes are checked, and its view waits for a second reading.",
    Verdict.UPHELD: "A second reading confirmed it:",
    Verdict.DOUBTFUL: "A second reading doubts it:",
    Verdict.REFUTED: "A second reading denies it:",
}


def cards(spot: Spot) -> Iterator[Card]:
    for finding, index in spot.findings():
        if finding.conflict:
            paragraphs = _paragraphs(spot.project, finding, finding.conflict)
            yield Card(finding.locations[index], "\n\n".join(paragraphs))


def _paragraphs(project: Project, finding: Finding, conflict: Conflict) -> Iterator[str]:
    note = f" ({words(finding.note)})" if finding.note else ""
    yield f"**Conflict**: {words(capitalised(conflict.subject))} · {finding.state}{note}"
    if finding.model:
        second = _VERDICTS[finding.verdict]
        yield f"Found by a model ({words(finding.model)}). {second} {words(finding.reason)}".strip()
    shown = conflict.positions[:_MAX_POSITIONS]
    for letter, position in zip(ascii_uppercase, shown, strict=False):
        yield f"**{letter}.** {words(position.value)}"
        yield from (_quoted(project, each) for each in position.passages[:_MAX_PASSAGES])
        if (more := len(position.passages) - _MAX_PASSAGES) > 0:
            yield f"…and {more} more like these."
    if more := len(conflict.positions) - len(shown):
        yield f"…and {more} more, with other values."


def _quoted(project: Project, passage: Passage) -> str:
    source = link(project, passage.at.brief, passage.at)
    if passage.headings:
        source += f" › {words(passage.headings[-1])}"
    return f"> {words(passage.statement)}  \n> — {source}"
