"""What a keystroke costs with 200 other dossiers in the repository, against none.

    python benchmarks/neighbours.py [--others N] [--edits N]

It runs in one process, from the edit to the findings, and gives the median CPU time and the number
of Python calls. A busy machine changes the first a little, and the second not at all.
"""

import argparse
import cProfile
import statistics
import tempfile
import time
from itertools import islice
from pathlib import Path

from client import keystrokes
from plans import plan

from tiebreak.session.buffers import Buffer
from tiebreak.session.project import Project

WARM_UP = 10
LINES = 500
ACCEPTED = "Status: Accepted\n\n"
DELTA = "## MODIFIED Requirements\n\n### Requirement: Rule {0}\n\n"
STORY = "_bmad-output/implementation-artifacts/1-{0}-seat.md"
PRD = "_bmad-output/planning-artifacts/prd.md"
CONSTITUTION, STEERING = ".specify/memory/constitution.md", ".kiro/steering/tech.md"

# The file that is typed in, each other dossier's file, how both begin, and a standing document.
PLACES = {
    "a spec-kit plan": ("specs/999-own/plan.md", "specs/{0:03}-x/plan.md", "", CONSTITUTION),
    "a Kiro design": (".kiro/specs/own/design.md", ".kiro/specs/x{0}/design.md", "", STEERING),
    "a BMAD story": (STORY.format(999), STORY, "", PRD),
    "a delta, with all changes on its spec": (
        "openspec/changes/own/specs/seats/spec.md",
        "openspec/changes/x{0}/specs/seats/spec.md",
        DELTA,
        "openspec/project.md",
    ),
    "the latest ADR": ("adr/0999-own.md", "adr/{0:04}-x.md", ACCEPTED, CONSTITUTION),
    "the constitution": (CONSTITUTION, "specs/{0:03}-x/plan.md", "", STEERING),
    "the PRD": (PRD, STORY, "", STEERING),
}


def cost(place: tuple[str, str, str, str], others: int, edits: int) -> tuple[float, int]:
    path, other, opening, standing = place
    lines = [*opening.format("own").split("\n"), *plan(LINES)[:LINES]]
    files = {standing: "# Rules\n\n- **Log format**: JSON\n", path: "\n".join(lines)}
    for number in range(1, others + 1):
        files[other.format(number)] = f"{opening.format(number)}Fare {number} is paid on board.\n"
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, encoding="utf-8")
        project, changes = Project(root, "utf-16", print), keystrokes(lines)

        def typed(count: int) -> list[float]:
            taken = []
            for _ in islice(changes, count):
                buffer = Buffer((root / path).as_uri(), 1, "\n".join(lines))
                began = time.process_time()
                project.put(path, buffer)
                project.refresh()
                taken.append((time.process_time() - began) * 1000)
            return taken

        typed(WARM_UP)
        while project.dependents.is_behind:  # as in a pause
            project.ask_a_dependent()
        typed(1)
        median = statistics.median(typed(edits))
        with cProfile.Profile() as profile:
            typed(edits)
    return median, sum(each.callcount for each in profile.getstats()) // edits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--others", type=int, default=200)
    parser.add_argument("--edits", type=int, default=100)
    arguments = parser.parse_args()
    print("| Typing in | Alone, ms | With the others, ms | Calls alone | With the others |")
    print("|---" * 5 + "|")
    for name, place in PLACES.items():
        cost(place, 0, arguments.edits)  # fills the caches that all runs share
        (alone, few), (among, many) = (
            cost(place, n, arguments.edits) for n in (0, arguments.others)
        )
        print(f"| {name} | {alone:.1f} | {among:.1f} | {few:,} | {many:,} |", flush=True)


if __name__ == "__main__":
    main()
