"""Writes the files that are made from the source: the rule reference and the settings' schema."""

import json
from itertools import groupby
from pathlib import Path

from tiebreak.engine.registry import all_rules
from tiebreak.workspace.settings import json_schema

ROOT = Path(__file__).parents[1]

OPENING = """\
# Rules

<!-- `make docs` writes this page from each rule's docstring. Edit those instead. -->

Every finding names its rule, as in `warning[conflict/quantity]`. Look that name up here, or run
`tiebreak rule conflict/quantity`. A rule compares the documents of one feature, which Tiebreak
calls a [dossier](dossiers.md).

The severity given here is the highest that the rule reports, and weaker evidence may get a lower
one. [Settings](settings.md#severity) can change it, or switch the rule off.
"""


def rule_reference():
    rules = all_rules().values()
    parts = [OPENING]
    for family, members in groupby(rules, lambda rule: rule.name.partition("/")[0]):
        rows = (
            f"| [`{rule.name}`](#{rule.name.replace('/', '')}) | {rule.severity} "
            f"| {_cell(rule.summary)} |\n"
            for rule in members
        )
        parts.append(
            f"| {family.capitalize()} | Severity | Finds |\n|---|---|---|\n{''.join(rows)}"
        )
    parts += (
        f"## {rule.name}\n\nSeverity: {rule.severity}. {rule.documentation.strip()}\n"
        for rule in rules
    )
    return "\n".join(parts)


def _cell(text):
    return text.replace("|", "\\|")


def generated():
    return {
        "docs/rules.md": rule_reference(),
        "tiebreak.schema.json": json.dumps(json_schema(), indent=2, ensure_ascii=False) + "\n",
    }


if __name__ == "__main__":
    for path, text in generated().items():
        (ROOT / path).write_text(text, encoding="utf-8", newline="\n")
