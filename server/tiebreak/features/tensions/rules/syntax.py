"""YAML that cannot be read, or is not read as its author meant."""

from collections.abc import Iterator

from tiebreak.documents.document import Document
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tensions.parser import pairs as fields
from tiebreak.features.tensions.parser.flaws import Flaw, Remedy
from tiebreak.features.tensions.parser.inventories import inventories
from tiebreak.features.tensions.parser.pair_edits import scalar
from tiebreak.features.tensions.parser.pairs import PairText, brief
from tiebreak.features.tensions.rules.faults import Faults, on_pairs, on_reports
from tiebreak.findings import Severity
from tiebreak.text.patterns import regex

_FREE_TEXT = (fields.TOPIC, fields.BASIS, fields.POINTER, fields.REASON)
_COMMENT = regex(r"(?: +#(?=\S)| #(?= )).*\S")


@on_reports("tension/broken-yaml", Severity.ERROR)
def broken_yaml(report: Document, _snapshot: Snapshot) -> Faults:
    """A line of an inventory is not valid YAML.

    Each pair is read alone, so the others keep their hovers, checks and actions meanwhile.

        a_finding: Main result: recall rose

    There is a fix for a line that is indented wrongly, for a lost dash, colon or brace, and for a
    value that needs quotes because it holds `: ` or starts with a mark such as `@`.
    """
    for inventory in report.collect(inventories):
        yield from inventory.slips


@on_pairs("tension/cut-value", Severity.WARNING)
def cut_value(entry: PairText) -> Iterator[Flaw]:
    """A value with no quotes ends early, because YAML takes ` #` for the start of a comment.

        a_finding: Recall rose in study #2 but not later

    The fix quotes the whole line. A `#` with a space on each side may be meant as a comment, so it
    is only an info. To say that it is one, put two spaces before it.
    """
    for name in (*fields.FINDINGS, *fields.EVIDENCE, *_FREE_TEXT):
        value = entry.fields[name][1] if name in entry.fields else None
        is_plain = value and value.kind == "scalar" and not (value.style or entry.node.style)
        if value and is_plain and (rest := _COMMENT.match(entry.source, value.end)):
            gap = "" if value.text else " "
            whole = gap + scalar(value.text + rest[0], '"')
            lost = rest[0].lstrip()
            yield Flaw(
                f"The value of {name} stops before “{brief(lost)}”, which YAML takes for a comment",
                (rest.end() - len(lost), rest.end()),
                Remedy("Quote the whole value", [((value.start, rest.end()), whole)]),
                Severity.INFO if lost[1] == " " else None,
            )


RULES = broken_yaml, cut_value
