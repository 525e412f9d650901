"""A task depends on one that does not exist.

A dependency names a task, phase or plan that no file of the dossier defines, although the file
defines others of its kind. Tools, libraries and the tasks of other plans are left alone. An
unknown phase, wave, epic or story is only a warning, since a roadmap may have dropped it. So is an
unknown task in Kiro's list of waves, and a plan that only a roadmap names.

    ### Task 3: Send the receipt
    **Depends on:** Task 7

    (the plan ends at Task 5)

Usually tasks were merged, removed or renumbered, and what this one really waits for is now
written nowhere.

Name the right task, or remove the dependency. For a task of another plan, say so:
`Task 7 of the billing plan`.
"""

import re
from collections.abc import Iterator

from tiebreak.documents.caches import derived
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Section
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import ID, NUMBER, Key, is_roadmap, key_of
from tiebreak.engine.rule import Rule
from tiebreak.features.tasks.parser.graph import Graph
from tiebreak.features.tasks.parser.tasks import graphs_of
from tiebreak.features.tasks.rules.faults import Fault, findings_from
from tiebreak.findings import Finding, Severity
from tiebreak.text.patterns import regex
from tiebreak.text.source import plain

# Anything that might be meant as a definition: struck out, in a fence, or several in one heading.
_LOOSE_DEFINITION = regex(
    r"^[ \t>]*(?:#+ |(?:[-*+] )?(?:\[.\]|\*\*|~~)|\|"
    r"|(?:[-*+]|\d+\.) \W{0,9}(?=T\d+\w? +[A-Z\[]))(?P<title>[^:|\n]{0,60})",
    re.MULTILINE,
)
_SHIPPED_IN_PARTS = ("phase", "story", "wave", "epic")  # a roadmap drops those that are done
_LEADING_NUMBER = regex(rf"\W*({NUMBER})")


def check(dossier: Dossier) -> list[Finding]:
    graphs = graphs_of(dossier)
    missing = [(graph, each) for graph in graphs for each in dossier.memo(_missing, graph)]
    if not missing:
        return []
    known = {node.entry.key for graph in graphs for node in graph.nodes}
    known.update(key for d in dossier.documents for key in d.collect(_loosely_defined))
    faults = (fault for _, (key, fault) in missing if key not in known)
    return findings_from(RULE, dossier, faults)


def _missing(graph: Graph) -> list[tuple[Key, Fault]]:
    places: dict[Key, list[Span]] = {}
    named = [each for need in graph.needs for each in (*need.dependents, *need.dependencies)]
    waves = (order.steps for order, _ in graph.orders if order.is_for_a_program)
    listed = [each for steps in waves for step in steps for each in step]
    for first, last, at in (*named, *listed):
        if first not in graph.by_key:
            places.setdefault(first, []).append(at)
        elif last not in graph.by_key:
            places.setdefault(last, []).append(at)
    if not places:
        return []
    keys = {node.entry.key for node in graph.nodes}
    known = {Key(kind, number[:n]) for kind, number in keys for n in range(1, len(number) + 1)}
    series: dict[tuple[str, int], list[Key]] = {}
    for key in sorted(keys):
        series.setdefault((key.kind, len(key.number)), []).append(key)
    in_waves = {each.at for each in listed}
    return [
        (key, _fault(key, spans, spans[0] in in_waves))
        for key, spans in places.items()
        if key not in known and _belongs(key, series.get((key.kind, len(key.number)), []))
    ]


def _belongs(key: Key, series: list[Key]) -> bool:
    """False if the id may well be defined where this file cannot see."""
    if len(series) < 2:
        return False
    siblings = [each for each in series if each.number[:-1] == key.number[:-1]]
    if key.kind in _SHIPPED_IN_PARTS and siblings:
        # Of an earlier epic, a file may name a few stories and not all.
        is_whole = series[-1] in siblings or 1 < len(siblings) == siblings[-1].number[-1]
        return is_whole and key > siblings[-1]
    # A list that starts at Task 9 goes on from another.
    return bool(siblings) if key.kind in ("plan", *_SHIPPED_IN_PARTS) else key > series[0]


def _fault(key: Key, places: list[Span], is_in_a_wave: bool) -> Fault:
    at = places[0]
    name = at.written if not at.written[:1].isdecimal() else f"{key.kind} {at.written}"
    is_range = re.search(r"\d\D+\d", at.written.replace(".", "")) and key.kind != "plan"
    missing = f"{key.kind} {'.'.join(map(str, key.number))}" if is_range else f"such {key.kind}"
    subject = "A wave" if is_in_a_wave else "A dependency"
    is_unsure = is_in_a_wave or key.kind in _SHIPPED_IN_PARTS or is_roadmap(at.section.path)
    severity = Severity.WARNING if is_unsure else Severity.ERROR
    return Fault(f"{subject} names {name}, but there is no {missing}", tuple(places), severity)


@derived
def _loosely_defined(section: Section) -> tuple[Key, ...]:
    lines = _LOOSE_DEFINITION.finditer(plain(section.text).replace("\t", " "))
    return tuple(key for line in lines for key in _keys(line["title"]))


def _keys(title: str) -> Iterator[Key]:
    if bare := _LEADING_NUMBER.match(title):
        yield key_of("task", bare[1])
    found = ID.search(title)
    if found and len(title[: found.start()].split()) < 3 and "epend" not in title:
        several = re.match(
            rf"(?:\W{{1,3}}(?:and )?[A-Z]?{NUMBER})*", title[found.end("word") - 1 :]
        )
        numbers = [found["number"], *re.findall(NUMBER, several[0] if several else "")]
        yield from (key_of(found["word"], number) for number in numbers)


RULE = Rule("tasks/unknown-dependency", Severity.ERROR, __doc__, check)
