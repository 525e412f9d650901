"""Reports to merge, and a short way to run the command on them."""

import json

from tests.support.command_line import run
from tests.support.marked import write

FOLDER = "reviews"
OUTPUTS = ("synthesis.md", "findings.json", "synthesis.md.verdict")


def report(*lines, verdict="needs-changes", fixes=()):
    index = "".join(f"- {line}\n" for line in lines)
    body = "".join(f"\n### {name}: in detail\n\n**Fix:** {fix}\n" for name, fix in fixes)
    return f"### Findings Index\n{index}\nVerdict: {verdict}\n{body}"


REVIEWS = {
    "security.md": report(
        'P0 | SEC-1 | "Links" | Download links never expire',
        'P2 | SEC-2 | "docs/plans/files.md" | The threat model is out of date',
        verdict="risky",
    ),
    "quality.md": report(
        'P1 | Q-1 | "Links" | download links never expire.',
        'P1 | Q-2 | "Links" | Error pages show a stack trace',
        'IMP | Q-3 | "Tests" | Share one fixture for buckets',
    ),
    "operations.md": report('P1 | OPS-1 | "Links" | A leaked address works for ever'),
}
OPPOSED = {
    "performance.md": report(
        'P2 | PERF-1 | "Links" | Signing is slow',
        verdict="safe",
        fixes=[("PERF-1", "Add a cache for signed links.")],
    ),
    "security.md": report(
        'P2 | SEC-1 | "Links" | Revoked users keep access',
        verdict="safe",
        fixes=[("SEC-1", "Remove the cache.")],
    ),
}


def research(finding, text, source, confidence):
    return (
        f"# Research\n\n## Sources\n\n- {source}\n\n## Findings\n\n### {finding}\n\n{text}\n\n"
        f"## Confidence\n\n{confidence}\n\n## Gaps\n\n- Nothing was measured under load.\n"
    )


RESEARCH = {
    "practices.md": research(
        "Proxying wastes the servers",
        "Browsers should send files straight to storage.",
        "Upload guide — https://example.com/uploads",
        "High",
    ),
    "repository.md": research(
        "The scanner sits in the API",
        "Every byte has to pass through the API first.",
        "`src/scan.py`",
        "Medium",
    ),
}


class Folder:
    def __init__(self, root, files):
        self.root, self.path = root, root / FOLDER
        (root / ".git").mkdir(exist_ok=True)
        self.path.mkdir(exist_ok=True)
        write(self.path, files)

    def synthesize(self, *options, server=None):
        environ = server.environ() if server else {"TIEBREAK_BACKEND": "none"}
        home = {"HOME": str(self.root / "home"), "XDG_CONFIG_HOME": str(self.root / "home")}
        return run(self.root, "synthesize", FOLDER, *options, **environ, **home)

    def outputs(self):
        return {name: (self.path / name).read_text("utf-8") for name in OUTPUTS}

    @property
    def text(self):
        return self.outputs()["synthesis.md"]

    @property
    def data(self):
        return json.loads(self.outputs()["findings.json"])

    def sources(self):
        return [[source["id"] for source in each["sources"]] for each in self.data["findings"]]
