"""Research mode: the answer, each finding with its source, the source map and the confidence."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from urllib.parse import quote

from tiebreak.features.synthesis.flows.advice import Advice, Group
from tiebreak.features.synthesis.flows.composition import Draft, sources_of
from tiebreak.features.synthesis.flows.inputs import Gathered
from tiebreak.features.synthesis.parser.grades import BLOCKING
from tiebreak.features.synthesis.parser.report import report_of
from tiebreak.features.synthesis.parser.research import LEVELS, Research, Source, research_of
from tiebreak.text.escaping import one_line, shortened
from tiebreak.text.phrases import counted
from tiebreak.workspace.templates import Markdown

_SHOWN_AT = {"quick": 0, "deep": 900}  # characters of what follows a finding's title
_USUALLY_SHOWN = 300


def draft_of(gathered: Gathered, advice: Advice) -> Draft:
    researches = [research_of(document) for document in gathered.documents.values()]
    limit = _SHOWN_AT.get(gathered.options.depth.lower(), _USUALLY_SHOWN)
    sources = _sources(researches)
    values = {
        "groups": _groups(gathered, advice.groups),
        "excerpts": {issue: _opening(issue.account, limit) for issue in gathered.issues},
        "sources": sources,
        "external": sum(bool(source.address) for source, _ in sources),
        "researches": [each for each in researches if not each.failure],
        "levels": _levels,
        "address": _address,
    }
    findings = [
        {
            "id": f"R-{number}",
            "agent": issue.agent,
            "section": issue.place,
            "title": issue.title,
            "themes": [g.title for g in advice.groups if issue in g.members and g.title],
            "sources": sources_of([issue]),
        }
        for number, issue in enumerate(gathered.issues, start=1)
    ]
    options = gathered.options
    data = {
        "question": one_line(options.research_question),
        "query_type": one_line(options.query_type),
        "depth": one_line(options.depth),
        "answer": advice.prose or None,
        "confidence": advice.confidence or None,
        "findings": findings,
        "source_map": [
            {"title": source.title, "address": source.address or None, "agents": agents}
            for source, agents in sources
        ],
    }
    answered = (
        f"answered with {advice.confidence} confidence" if advice.prose else "no answer written"
    )
    headline = f"{answered}, {counted(len(sources), 'source')}"
    # Reviews merged as research must not pass over what they found.
    reviews = [each for each in map(report_of, gathered.documents.values()) if each.has_index]
    if blocking := sum(issue.severity in BLOCKING for each in reviews for issue in each.issues):
        headline += f", {blocking} rated P0 or P1 (try --mode review)"
    # A caller that gets a pass goes on to use the answer, so there must be one.
    passes = bool(advice.prose) and not blocking
    return Draft("synthesis/research.md", values, data, {}, headline, passes)


def _groups(gathered: Gathered, themes: Iterable[Group]) -> list[Group]:
    """The model's themes; then whatever they leave out, by report."""
    groups = [
        Group(each.members, f"Theme {number}: {each.title}".rstrip(": "), each.summary)
        for number, each in enumerate(themes, start=1)
    ]
    placed = {issue for group in groups for issue in group.members}
    rest = groupby((i for i in gathered.issues if i not in placed), lambda issue: issue.agent)
    opening = "Also from" if groups else "From"
    return [*groups, *(Group((*run,), f"{opening} {agent}") for agent, run in rest)]


def _opening(text: str, limit: int) -> str:
    """Whole sentences, where at least one fits."""
    if len(text) <= limit or not limit:
        return text[:limit]
    ends = [found.end() for found in re.finditer(r"[.!?](?= [A-Z])", text[:limit])]
    return f"{text[: ends[-1]]} …" if ends else shortened(text, limit)


def _sources(researches: Iterable[Research]) -> list[tuple[Source, list[str]]]:
    cited: dict[str, tuple[Source, list[str]]] = {}
    for research in researches:
        for source in research.sources:
            key = source.address.rstrip("/") or source.title.lower()
            _, agents = cited.setdefault(key, (source, []))
            if research.agent not in agents:
                agents.append(research.agent)
    return [*cited.values()]


def _levels(research: Research) -> str:
    counts = Counter(research.confidence)
    if len(counts) == 1:
        return research.confidence[0]
    parts = (f"{each} on {counted(counts[each], 'point')}" for each in LEVELS if counts[each])
    return ", ".join(parts) or "not stated"


def _address(source: Source) -> Markdown:
    """A link that shows where it leads."""
    return Markdown(f"<{quote(source.address, safe=':/?#@!&=+,;%~', errors='replace')}>")
