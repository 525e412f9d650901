"""Measures the server's start beside marksman, its memory, and its answers while a model thinks.

Linux only.
"""

import random
import select
import socket
import statistics
import string
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from client import PROGRAMS, Client, keystrokes
from plans import write

FILES = 2000
RUNS = 3
OPEN_PLANS = 20
EDITS = 20_000
ACTIONS = "textDocument/codeAction"


def start(name: str, folder: Path, file: Path) -> float:
    with Client(name, folder) as client:
        client.open(file)
        client.wait_for_diagnostics(file)
        return (time.perf_counter() - client.started) * 1000


def starts(folder: Path) -> Iterator[str]:
    for number in range(FILES):
        name = ("plan", "spec", "tasks", "research")[number % 4]
        file = write(folder / f"specs/{number // 4:03}-feature/{name}.md", 200, number)
    with file.open("a", encoding="utf-8") as text:
        text.write("\nSee [[a missing page]].\n")  # so that marksman has something to say
    (folder / ".marksman.toml").touch()
    names = [name for name in ("tiebreak", "marksman") if PROGRAMS[name].exists()]
    runs = [[start(name, folder, file) for name in names] for _ in range(RUNS)]
    for name, taken in zip(names, zip(*runs, strict=True), strict=True):
        label = f"Start to first diagnostics among {FILES:,} files, {name}"
        yield f"| {label} | {statistics.median(taken):,.0f} ms |"


def new_words() -> Iterator[str]:
    """None is typed twice, so every cache fills."""
    chance = random.Random(0)
    while True:
        yield f" {''.join(chance.choices(string.ascii_lowercase, k=8)).capitalize()}."


def memory(folder: Path) -> Iterator[str]:
    files = [write(folder / f"specs/{n:03}-feature/plan.md", 500, n) for n in range(OPEN_PLANS)]
    with Client("tiebreak", folder) as client:
        for file in files:
            client.open(file)
            client.wait_for_diagnostics(file)
        yield f"| Memory with {OPEN_PLANS} plans of 500 lines open | {client.megabytes:.0f} MB |"
        original = files[0].read_text("utf-8").split("\n")
        sentences = new_words()
        for done in range(0, EDITS, 500):
            # Starting over keeps the plan's own growth out of the figure.
            lines = [*original]
            lines[0] += f" {done}"
            client.change(files[0], lines, {"text": "\n".join(lines)})
            client.wait_for_diagnostics(files[0])
            for change in islice(keystrokes(lines, sentences), 500):
                client.change(files[0], lines, change)
                client.wait_for_diagnostics(files[0])
            if done + 500 == 1000 or (done + 500) % 5000 == 0:
                yield f"| After {done + 500:,} edits | {client.megabytes:.0f} MB |"


def while_a_model_thinks(folder: Path) -> Iterator[str]:
    """The model is a socket of our own, which takes the request and never answers."""
    file = write(folder / "plan.md", 5000, 0)
    lines, here = file.read_text("utf-8").split("\n"), {"textDocument": {"uri": file.as_uri()}}
    with socket.create_server(("127.0.0.1", 0)) as model:
        url = f"http://127.0.0.1:{model.getsockname()[1]}"
        variables = {"TIEBREAK_BACKEND": "openai", "TIEBREAK_BASE_URL": url, "TIEBREAK_MODEL": "m"}
        with Client("tiebreak", folder, **variables) as client:
            client.open(file)
            client.wait_for_diagnostics(file)
            at = next(d for d in client.diagnostics if d["code"].startswith("conflict/"))["range"]
            hover = here | {"position": at["start"]}
            actions = here | {"range": at, "context": {"diagnostics": []}}
            offered = (each.get("command") for each in client.ask(ACTIONS, actions))
            ask = next(each for each in offered if each and each["command"] == "tiebreak.ask")
            client.ask("workspace/executeCommand", ask)
            while not select.select([model], [], [], 0.1)[0]:
                client.ask("textDocument/hover", hover)  # the client consents while it reads
            with model.accept()[0]:
                times: dict[str, list[float]] = {"An edit": [], "A hover": [], "Code actions": []}
                for change in islice(keystrokes(lines), 100):
                    client.change(file, lines, change)
                    times["An edit"].append(client.wait_for_diagnostics(file))
                    client.ask("textDocument/hover", hover)
                    times["A hover"].append(client.elapsed)
                    client.ask(ACTIONS, actions)
                    times["Code actions"].append(client.elapsed)
    for name, taken in times.items():
        yield f"| {name} during a model call, in 5,000 lines | {statistics.median(taken):.1f} ms |"


def main() -> None:
    print("| Measure | Result |\n|---|---|")
    for measure in (starts, memory, while_a_model_thinks):
        with tempfile.TemporaryDirectory() as folder:
            for row in measure(Path(folder).resolve()):
                print(row, flush=True)


if __name__ == "__main__":
    main()
