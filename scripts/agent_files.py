"""The plugin, its marketplace and the spec-kit extension, from the skill and hooks of `setup`."""

import json
import tomllib
from pathlib import Path

import yaml

from tiebreak.agents.hosts import AGENTS
from tiebreak.agents.program import Command
from tiebreak.agents.skill import skill_text

ROOT = Path(__file__).parents[1]
PLUGIN, EXTENSION = "integrations/plugin", "integrations/spec-kit"
SUMMARY = "Finds and mends contradictions in plans, specs and tasks. Needs the tiebreak command."
COMMAND = "speckit.tiebreak.check"
FEATURE = """\
`PATH` is the folder of the feature whose tasks were just written, unless the user names one here:

$ARGUMENTS
"""


def agent_files():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    version, owner = project["project"]["version"], {"name": "Tiebreak"}
    about = {"name": "tiebreak", "description": SUMMARY}
    # Codex reads Claude Code's layout.
    hooks = AGENTS["claude"].hooks(Command().followed_by("hook"))
    extension = {
        "schema_version": "1.0",
        "extension": {"id": "tiebreak", **about, "name": "Tiebreak", "version": version},
        "requires": {"speckit_version": ">=1.0.0"},
        "provides": {
            "commands": [{"name": COMMAND, "file": "commands/check.md", "description": SUMMARY}]
        },
        "hooks": {"after_tasks": {"command": COMMAND, "optional": False, "description": SUMMARY}},
    }
    steps = skill_text().split("---\n", 2)[2]
    return {
        ".claude-plugin/marketplace.json": _json(
            {"name": "tiebreak", "owner": owner, "plugins": [{**about, "source": f"./{PLUGIN}"}]}
        ),
        # With no version, a host takes each commit for a new one.
        f"{PLUGIN}/.claude-plugin/plugin.json": _json({**about, "author": owner}),
        f"{PLUGIN}/hooks/hooks.json": _json({"hooks": hooks}),
        f"{PLUGIN}/skills/tiebreak/SKILL.md": skill_text(),
        f"{EXTENSION}/extension.yml": yaml.safe_dump(extension, sort_keys=False, width=120),
        f"{EXTENSION}/commands/check.md": f"---\ndescription: {SUMMARY}\n---\n\n{FEATURE}{steps}",
    }


def _json(data):
    return json.dumps(data, indent=2) + "\n"


if __name__ == "__main__":
    for path, text in agent_files().items():
        (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / path).write_text(text, encoding="utf-8", newline="\n")
