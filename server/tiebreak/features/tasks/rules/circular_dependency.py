"""Tasks depend on each other in a circle.

Following the dependencies of a task, phase or plan leads back to it. A dependency on a part, such
as `Phase 4, waves 1-2` or `Task 3's schema`, is not followed.

    ### Task 1: Add the schema
    **Depends on:** Task 2

    ### Task 2: Write the importer
    **Depends on:** Task 1

None of them can start. A person will guess which dependency is wrong; an agent may stall, or
guess otherwise.

Remove the dependency that is not real, or move the part that both need into a task of its own.
"""

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.rule import Rule
from tiebreak.features.tasks.parser.graph import Graph, Link
from tiebreak.features.tasks.rules.faults import Fault, along_dependencies, by_way_of
from tiebreak.findings import Finding, Severity


def check(dossier: Dossier) -> list[Finding]:
    return along_dependencies(RULE, dossier, _faults)


def _faults(graph: Graph) -> list[Fault]:
    return [Fault(_message(cycle), tuple(link.at for link in cycle)) for cycle in graph.cycles]


def _message(cycle: list[Link]) -> str:
    first, second = cycle[0].dependent.name, cycle[0].dependency.name
    if len(cycle) == 1:
        return f"{first} depends on itself"
    return f"{first} depends on {second}, which depends on {first}{by_way_of(cycle[1:])}"


RULE = Rule("tasks/circular-dependency", Severity.ERROR, __doc__, check)
