"""Fuzzes the whole analysis, and with it every parser. CI does not run this.

    .venv/bin/pip install --target /tmp/atheris atheris
    PYTHONPATH=/tmp/atheris .venv/bin/python -m fuzz.analysis /tmp/fuzzed -max_total_time=180

Run it from the repository's root. Options go to libFuzzer. An input's first two bytes choose one
file of a seed project, and the rest replace that file. The seeds are the rules' cases, plans
made from the shapes of real ones, and the examples, also with a record and a stored review.

A fault is an exception, a logged error (a rule that raises is only logged), or a location that
does not match its quote. The first input for each is kept in `faults/` as a project, and the
fuzzing goes on. libFuzzer ends the process, so look there rather than at the exit status.
"""

import logging
import random
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Iterator
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tiebreak"]):
    from tiebreak.engine import registry
    from tiebreak.features.decisions.parser.workflow import STATE
    from tiebreak.features.decisions.store import records_layouts
    from tiebreak.features.review import parser as review
    from tiebreak.findings import Location
    from tiebreak.text.source import Source
    from tiebreak.workspace.settings import SettingsError
    from tiebreak.workspace.workspace import Workspace, distinct

    registry.all_rules()

from tests.support.marked import Earlier, unmark, write
from tests.support.plan_shapes import dossier_by

Project = dict[str, str]
REPOSITORY = Path(__file__).parent.parent
ODD = [
    *("", "\n", "\n\n", "\r", "\t", "|", "**", "`", "```", "~~", "# ", "- ", "> ", ":", '"', "["),
    *(
        "(",
        ")",
        "→",
        ", then ",
        "<!--",
        "-->",
        "&a ",
        "*a",
        "{}",
        "[]",
        "null",
        "0",
        "-1",
        "0%",
        "0/0",
        "1e999",
        "1.2.3",
    ),
    *("9" * 5000, ",", ".", "²", "٣", "½", "İ", "ſ", "ß", "😀", "\u2028", "\u00a0", "\x00", "\\"),
]


def files_in(root: Path) -> Project:
    files = (file for file in sorted(root.rglob("*")) if file.is_file())
    return {file.relative_to(root).as_posix(): file.read_text("utf-8") for file in files}


def acted_on(files: Project) -> Iterator[Project]:
    """The project with a stored review of a conflict, then with its record, open and decided."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        write(root, files)
        workspace = Workspace(root)
        analyses = map(workspace.analyse, workspace.layouts_under())
        name, places = next(
            (each.layout.name, finding.locations)
            for each in analyses
            for finding in each.findings
            if finding.conflict
        )
        lines = (Source(files[at.path]).lines[at.line - 1] for at in places)
        sides = (
            review.Quoted(at.path, at.quote, at.quote, line)
            for at, line in zip(places, lines, strict=True)
        )
        found = review.Reported("behaviour", "links", "Why.", (*sides,), "a model", "2026-01-01")
        stored = review.written(review.Review(dossier=name, findings=(found,)))
        yield files | {review.path_of(name): stored}
        write(root, {".pic/.keep": ""})
        for command in (
            ["escalate", f"{places[0].path}:{places[0].line}"],
            ["decide", "CON-001", "--for", "a", "--why", "It is simpler."],
        ):
            subprocess.run([sys.executable, "-m", "tiebreak", *command], cwd=root, check=True)
            yield files_in(root)
        yield files_in(root) | {STATE: '{"status": "blocked", "conflicts": [{"id": "CON-001"}]}'}


def seeds() -> list[tuple[Project, str]]:
    """Each file to replace, with its project."""
    examples = files_in(REPOSITORY / "examples")
    acted = list(acted_on(examples))
    cases = [
        unmark(case)[0]
        for file in sorted((REPOSITORY / "tests").rglob("cases/**/*.txt"))
        for case in file.read_text("utf-8").split("\n=== ")
    ]
    shaped = [dossier_by(random.Random(seed)) for seed in range(1000)]
    # Repeated, or the many cases would leave records and reviews hardly a turn.
    return [(files, path) for files in (examples, *acted * 24, *cases, *shaped) for path in files]


def mutated(data: bytes, max_size: int, chance: random.Random) -> bytes:
    """Mostly by words and lines, since regular expressions give libFuzzer no coverage to follow."""
    if chance.random() < 0.2:
        return data[:2] + atheris.Mutate(data[2:], max_size - 2)
    text = data[2:].decode(errors="ignore")
    for _ in range(chance.randint(1, 12)):
        gap = chance.choice(["\n", " ", " ", ""])
        parts = (text.split(gap) if gap else list(text)) or [""]
        numbers = [index for index, part in enumerate(parts) if any(map(str.isdigit, part))]
        at = chance.choice(numbers if numbers and chance.random() < 0.4 else range(len(parts)))
        new = chance.choice([ODD, ODD, parts, [""]])
        parts[at : at + chance.choice([0, 1, 1, 3])] = [chance.choice(new)]
        text = gap.join(parts)
    return (data[:2] + text.encode())[:max_size]


def quoted(at: Location, text: str) -> str:
    lines = Source(text).lines[at.line - 1 : at.end_line]
    return "\n".join([*lines[:-1], lines[-1][: at.end_column - 1]])[at.column - 1 :]


def analyse(files: Project, earlier: Project) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), files)
        history = Earlier({path: [text] for path, text in earlier.items()})
        try:
            workspace = Workspace(Path(folder), history=history)
        except SettingsError:
            return
        layouts = [*workspace.layouts_under(), *records_layouts(workspace)]
        for finding in distinct(map(workspace.analyse, layouts)):
            for at in finding.locations:
                assert not at.quote or quoted(at, files[at.path]) == at.quote, finding


class Faults(logging.Handler):
    def __init__(self, folder: Path) -> None:
        super().__init__(logging.ERROR)
        self.folder = folder
        self.files: Project = {}  # being analysed

    def emit(self, record: logging.LogRecord) -> None:
        error = sys.exception() or RuntimeError(record.getMessage())
        frames = traceback.extract_tb(error.__traceback__)
        where = f"{Path(frames[-1].filename).stem}-{frames[-1].lineno}" if frames else record.name
        if not (kept := self.folder / f"{type(error).__name__}-{where}").exists():
            write(kept, self.files | {"fault.txt": "".join(traceback.format_exception(error))})
            print(f"Fault: {kept}", file=sys.stderr)


def main() -> None:
    output, targets = Path(sys.argv[1]), seeds()
    faults, corpus = Faults(output / "faults"), output / "corpus"
    log = logging.getLogger("tiebreak")
    log.addHandler(faults)
    corpus.mkdir(parents=True, exist_ok=True)

    def mutate(data: bytes, max_size: int, seed: int) -> bytes:
        # Seeds come in here: in the corpus, each would cost a run that the tests have made already.
        chance = random.Random(seed)
        if len(data) < 20 or chance.random() < 0.7:
            index = chance.randrange(len(targets))
            files, path = targets[index]
            data = index.to_bytes(2) + files[path].encode()
        return mutated(data, max_size, chance)

    def run(data: bytes) -> None:
        files, path = targets[int.from_bytes(data[:2]) % len(targets)]
        faults.files = files | {path: data[2:].decode(errors="ignore")}
        registry._crashed.clear()  # or a rule's first failure would hide its others
        try:
            analyse(faults.files, {path: files[path]})
        except Exception:
            log.exception("The analysis failed")

    limits = ["-max_len=20000", "-timeout=20", "-cross_over=0"]
    options = [f"-artifact_prefix={output}/", *limits, *sys.argv[2:]]
    atheris.Setup([sys.argv[0], str(corpus), *options], run, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
