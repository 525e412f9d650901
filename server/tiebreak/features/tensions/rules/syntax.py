"""YAML that cannot be read, or is not read as its author meant."""

from collections.abc import Iterator

from tiebreak.documents.document import Document
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tensions.parser import pairs as fields
from tiebreak.features.tensions.parser.inventories import inventories
from tiebreak.features.tensions.parser.pair_edits import scalar
from tiebreak.features.tensions.parser.pairs import PairText, brief
from tiebreak.features.tensions.rules.faults import Fault, Flaw, Remedy, on_pairs, on_reports
from tiebreak.findings import Edit, Fix, Severity
from tiebreak.text.patterns import regex

_FREE_TEXT = (fields.TOPIC, fields.BASIS, fields.POINTER, fields.REASON)
_COMMENT = regex(r"(?: +#(?=\S)| #(?= )).*\S")


@on_reports("tension/broken-yaml", Severity.ERROR)
def broken_yaml(report: Document, _snapshot: Snapshot) -> Iterator[Fault]:
    """A line of an inventory is not valid YAML.

    Each pair is read alone, so the others keep their hovers, checks and actions meanwhile.

        a_finding: Main result: recall rose

    There is a fix for a line that is indented wrongly, for a lost dash, colon or brace, and for a
    value that needs quotes because it holds `: ` or starts with a mark such as `@`.
    """
    for inventory in report.collect(inventories):
        for offset, slip in inventory.slips:
            spans = slip.span, *(span for span, _ in slip.changes)
            at, *places = (
                report.locate(inventory.section, offset + a, offset + b) for a, b in spans
            )
            edits = tuple(map(Edit, places, (text for _, text in slip.changes)))
            yield Fault(
                slip.message, at, [Fix(slip.mend, edits, safe=slip.is_safe)] if edits else []
            )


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
                Remedy("Quote the whole value", name, whole, over=(value.start, rest.end())),
                Severity.INFO if lost[1] == " " else None,
            )


RULES = broken_yaml, cut_value
