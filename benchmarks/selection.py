"""How often `review --since` sends the other side of a conflict that one edit made. No model runs.

    python benchmarks/selection.py DATA

DATA holds `trees/ROOT/` and `cases.jsonl`. A case has a `root`, and the `file` and `line` of its
sides `a` and `b`. Its `edit`, whose `old` text becomes `new` on line `a`, is applied alone. With no
`edit`, line `a` counts as newly written. The peer sends the lines that share most words with it.
"""

import argparse
import json
import re
from pathlib import Path

from tiebreak.documents.document import Document
from tiebreak.features.review.excerpts import with_context
from tiebreak.features.review.flows.reading import printed_prompt
from tiebreak.features.review.flows.related import LINES
from tiebreak.features.review.flows.selection import Extent, layouts_touched, readings_of
from tiebreak.text.source import Source
from tiebreak.workspace.workspace import Workspace


def lines_of(workspace: Workspace, path: str) -> list[str]:
    return list(Source(workspace.document(path).source.raw).lines)


def attempt(workspace: Workspace, case: dict) -> tuple[bool, int, bool]:
    """Whether side `b` is sent, the prompt's lines that are not blank, and the peer's result."""
    path, at, other = case["a"]["file"], case["a"]["line"] - 1, case["b"]
    before = lines_of(workspace, path)
    after = before.copy()
    if edit := case.get("edit"):
        assert edit["old"] in before[at], case["id"]
        after[at] = before[at].replace(edit["old"], edit["new"], 1)
    else:
        del before[at]
    workspace.set_text(path, "\n".join(after))
    layouts = layouts_touched(workspace, path)
    extent = Extent(earlier={path: Document(path, "\n".join(before))})
    readings = [each for each in readings_of(workspace, layouts[:1], extent) if each.excerpts]
    is_sent = any(
        each.path == other["file"] and each.line <= other["line"] <= each.end_line
        for reading in readings
        for each in with_context(reading.excerpts)
    )
    prompt = printed_prompt(readings) if readings else ""
    paths = sorted({each for layout in layouts for each in layout.paths})
    by_overlap = overlapping(workspace, paths, f"{after[at]} {edit['old'] if edit else ''}")
    workspace.close(path)
    size = sum(bool(line.strip()) for line in prompt.split("\n"))
    return is_sent, size, (other["file"], other["line"]) in by_overlap


def overlapping(workspace: Workspace, paths: list[str], text: str) -> list[tuple[str, int]]:
    def words(line: str) -> set[str]:
        return set(re.findall(r"[^\W_]{3,}", line.lower()))

    wanted = words(text)
    shared = {
        (path, number): len(wanted & words(line))
        for path in paths
        for number, line in enumerate(lines_of(workspace, path), 1)
        if line.strip()
    }
    return sorted(shared, key=shared.get, reverse=True)[:LINES]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    data, workspaces, results = parser.parse_args().data, {}, {}
    for row in (data / "cases.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(row)
        root = data / "trees" / case["root"]
        if root not in workspaces:
            workspaces[root] = Workspace(root)
        results[case["id"]] = attempt(workspaces[root], case)
    missed = [name for name, (is_sent, size, _) in results.items() if not is_sent or size > LINES]
    found, total = len(results) - len(missed), len(results)
    most = max(size for _, size, _ in results.values())
    peer = sum(is_found for *_, is_found in results.values())
    print(f"Tiebreak: {found} of {total} ({found / total:.1%}), in prompts of up to {most} lines")
    print(f"Word overlap, with no headings: {peer} of {total} ({peer / total:.1%})")
    print(f"Missed: {' '.join(missed) or 'none'}")


if __name__ == "__main__":
    main()
