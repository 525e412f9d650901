"""An inventory's YAML cannot be read, or is not a list of pairs.

Each pair is read alone, so the others keep their hovers, checks and actions meanwhile.

    a_finding: Main result: recall rose

A value that holds `: `, or starts with `@`, `*` or a quotation, must be quoted as a whole. Where
that mends the pair, it is the fix.
"""

import re
from collections.abc import Iterator

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Section
from tiebreak.engine.rule import Rule
from tiebreak.features.tensions.parser.inventories import Break, inventories, problem_in
from tiebreak.features.tensions.parser.pair_edits import scalar
from tiebreak.features.tensions.rules.faults import brief, reports_in
from tiebreak.findings import Edit, Finding, Fix, Severity
from tiebreak.text.patterns import regex

_FIELD = regex(r"^[ -]*(\w+): +(\S.*?)(?: +#.*| *)$", re.MULTILINE)
_MAX_MENDED = 5000  # characters of one pair


def check(dossier: Dossier) -> Iterator[Finding]:
    for document in reports_in(dossier):
        for inventory in document.collect(inventories):
            for each in inventory.breaks:
                yield _unquoted(document, inventory.section, each) or RULE.finding(
                    f"This YAML cannot be read: {brief(each.problem)}",
                    document.locate(inventory.section, *_line_at(inventory.section.text, each)),
                )


def _unquoted(document: Document, section: Section, broken: Break) -> Finding | None:
    """The parser often stumbles a line or more after the value that is at fault."""
    start, end = broken.part
    lines = section.text[start:end]
    is_one_pair = lines.lstrip(" ").startswith("- ") and len(lines) < _MAX_MENDED
    fields = _FIELD.finditer(lines) if is_one_pair else ()
    for found in reversed([each for each in fields if start + each.start() <= broken.offset]):
        value = found[2]
        is_unclosed = value[0] in "\"'" and value.count(value[0]) == 1
        is_enclosed = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
        quoted = scalar(value[1:] if is_unclosed else value[1:-1] if is_enclosed else value, '"')
        if not problem_in(lines[: found.start(2)] + quoted + lines[found.end(2) :]):
            at = document.locate(section, start + found.start(2), start + found.end(2))
            what = "lacks its closing quote" if is_unclosed else "is not valid YAML as it is quoted"
            # With a quote in it, the value may be half typed, or end sooner than it seems to.
            is_safe = value[0] not in "\"'[{" and "#" not in found[0]
            fix = Fix("Quote the value", (Edit(at, quoted),), safe=is_safe)
            what = what if value[0] in "\"'" else "is not valid YAML without quotes"
            return RULE.finding(f"The value of {brief(found[1])} {what}", at, fixes=[fix])
    return None


def _line_at(text: str, broken: Break) -> tuple[int, int]:
    """The line where reading stopped or, if that is blank, the last one before it."""
    line_end = min(text.find("\n", broken.offset) % (len(text) + 1), broken.part[1])
    end = len(text[:line_end].rstrip())
    line = text[text.rfind("\n", 0, end) + 1 : end]
    return end - len(line.lstrip(" \t>")), end


RULE = Rule("tension/broken-yaml", Severity.ERROR, __doc__, check)
