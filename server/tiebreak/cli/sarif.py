"""Findings as a SARIF 2.1.0 log."""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from tiebreak.cli.github import from_checkout
from tiebreak.cli.report import MAX_RELATED, Reported
from tiebreak.engine.failures import Failure, failures_in_words
from tiebreak.engine.novelty import gist
from tiebreak.engine.registry import all_rules
from tiebreak.engine.rule import Rule
from tiebreak.findings import Finding, Location, Severity

SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
FINGERPRINTS = ("tiebreak/v1", "primaryLocationLineHash")  # GitHub reads only the second

_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning"}


def as_sarif(reported: Sequence[Reported], failures: Sequence[Failure]) -> str:
    rules = {name: index for index, name in enumerate(all_rules())}
    seen = Counter[str]()
    results = []
    for each in reported:
        digest = _digest(each.finding)
        seen[digest] += 1
        results.append(
            {
                "ruleId": each.finding.rule,
                "ruleIndex": rules.get(each.finding.rule, -1),
                **_result(each.root, each.finding),
                "partialFingerprints": dict.fromkeys(FINGERPRINTS, f"{digest}:{seen[digest]}"),
            }
        )
    driver = {
        "name": "Tiebreak",
        "version": version("tiebreak"),
        "rules": [_rule(rule) for rule in all_rules().values()],
    }
    invocation = {
        "executionSuccessful": not failures,
        "toolExecutionNotifications": [
            {"level": "error", "message": {"text": _unlinked(line)}}
            for line in failures_in_words(failures)
        ],
    }
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _rule(rule: Rule) -> dict[str, object]:
    summary, explanation = _literal(rule.summary), _literal(rule.documentation.strip())
    return {
        "id": rule.name,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": summary},
        "help": {"text": explanation, "markdown": explanation},
        "defaultConfiguration": {"level": _LEVELS.get(rule.severity, "note")},
    }


def _result(root: Path, finding: Finding) -> dict[str, object]:
    first, *others = finding.locations[: 1 + MAX_RELATED]
    related = dict(enumerate(others, 1))
    message = _unlinked(finding.message_at(0))
    if related:  # GitHub shows a related location only where the message links to it
        links = (f"[{_unlinked(at.brief)}]({index})" for index, at in related.items())
        message += f". See {', '.join(links)}."
    return {
        "level": _LEVELS.get(finding.severity, "note"),
        "message": {"text": message},
        "locations": [_location(root, first)],
        "relatedLocations": [
            {
                "id": index,
                **_location(root, at),
                "message": {"text": _unlinked(finding.message_at(index))},
            }
            for index, at in related.items()
        ],
    }


def _location(root: Path, at: Location) -> dict[str, object]:
    region = {
        "startLine": at.line,
        "startColumn": at.column,
        "endLine": at.end_line,
        "endColumn": at.end_column,
        **({"snippet": {"text": at.quote}} if at.quote else {}),
    }
    way = from_checkout(root, at)
    uri = Path(way).as_uri() if Path(way).is_absolute() else quote(os.fsencode(way))
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _digest(finding: Finding) -> str:
    home = finding.conflict.dossier if finding.conflict else finding.locations[0].path
    return hashlib.sha256(json.dumps([home, *gist(finding)]).encode()).hexdigest()[:32]


def _literal(text: str) -> str:
    """A single brace would open a placeholder."""
    return re.sub(r"[{}]", r"\g<0>\g<0>", text)


def _unlinked(text: str) -> str:
    return re.sub(r"[\\\[\]]", r"\\\g<0>", _literal(text))
