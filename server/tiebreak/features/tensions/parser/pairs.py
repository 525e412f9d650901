"""One pair of papers in a tension inventory: its fields as written, and the state they give it."""

import re
from typing import Any

from tiebreak.documents.document import Document
from tiebreak.documents.section import tidy
from tiebreak.features.tensions.parser.flaws import Origin
from tiebreak.findings import Location
from tiebreak.language.mentions import Offsets
from tiebreak.text.escaping import shortened
from tiebreak.text.patterns import regex
from tiebreak.text.yaml_tree import Node

ID, TOPIC, BASIS = "pair_id", "overlap_topic", "candidate_basis"
ASSESSMENT, STATUS = "pair_assessment", "resolution_status"
POINTER, CONFIRMATION = "resolution_pointer", "scholar_confirmation"
PAPERS, FINDINGS = ("paper_a", "paper_b"), ("a_finding", "b_finding")
EVIDENCE = ("a_evidence_pointer", "b_evidence_pointer")
# Tiebreak's own, which its actions write.
REASON, RECONFIRMED, RECORD = "dispute_reason", "reconfirmed_at", "escalated_as"

# In the order in which they are written.
FIELDS = {
    ID: "Names the pair, and stays the same throughout the report.",
    "paper_a": "The first paper's citation key.",
    "paper_b": "The second paper's citation key.",
    BASIS: "Why these two papers were compared.",
    TOPIC: "What both papers report on.",
    "a_finding": "What the first paper found.",
    "a_evidence_pointer": "Where that finding is grounded.",
    "b_finding": "What the second paper found.",
    "b_evidence_pointer": "Where that finding is grounded.",
    ASSESSMENT: "How the two findings relate.",
    STATUS: "What the report does about it.",
    POINTER: "Where the report resolves it. Only for a resolved pair.",
    CONFIRMATION: "The scholar's own call. A new pair is pending.",
}
REQUIRED = tuple(name for name in FIELDS if name != POINTER)
ORDER = (*FIELDS, REASON, RECONFIRMED, RECORD)
NAMES = "|".join(ORDER)  # as a pattern

RESOLVED, UNRESOLVED = "resolved_in_synthesis", "flagged_unresolved"
NOT_APPLICABLE = "not_applicable"
PENDING, CONFIRMED, DISPUTED = "pending", "confirmed", "disputed"
TENSIONS = ("contradiction", "conditional_difference")
CLEAR = ("no_material_conflict", "insufficient_overlap")
VALUES = {
    ASSESSMENT: (*TENSIONS, *CLEAR),
    STATUS: (RESOLVED, UNRESOLVED, NOT_APPLICABLE),
    CONFIRMATION: (PENDING, CONFIRMED, DISPUTED),
}
SCHOLAR_FLAG = "scholar flag"
SIGNALS = (
    "shared RQ subtopic",
    "shared construct/outcome/measure",
    "opposite finding direction",
    "bibliographic coupling",
    SCHOLAR_FLAG,
    "agent-noted cross-cluster",
)
STATES = ("unresolved", "resolved", "clear", "unassessed")


_QUOTES = "\"'“”‘’"
_UNFILLED = regex(r"[\s.…?-]*|todo|tbd|<[^<>]*>", re.IGNORECASE)
_NO_POINTER = ("none", "n/a", "na", "nil", "—", "–", "无", "無", NOT_APPLICABLE)


def brief(text: str) -> str:
    """Short enough for a message."""
    return shortened(text, 80)


def as_term(text: str) -> str:
    """A name or fixed value in its own spelling, whatever its case and separators."""
    return text.strip(_QUOTES).lower().replace(" ", "_").replace("-", "_")


def as_paper(text: str) -> str:
    """A citation key without the marks that cite it."""
    return text.strip(f"{_QUOTES}[]").removeprefix("@").removeprefix("ref:").strip()


def inside_quotes(value: Node) -> Offsets:
    quote = int(value.style in ("'", '"'))
    return value.start + quote, value.end - quote


class PairText:
    """A pair's own text, read. It knows no place, so it lasts while other pairs are edited."""

    def __init__(self, node: Node, source: str) -> None:
        self.node, self.source = node, source  # the text in which its offsets count
        self.fields = {as_term(key.text): (key, value) for key, value in reversed(node.entries())}
        self._texts = {name: _text_of(name, value) for name, (_, value) in self.fields.items()}
        self.id = self.text(ID).strip(_QUOTES)
        self.papers = as_paper(self.text(PAPERS[0])), as_paper(self.text(PAPERS[1]))
        self.pointer = self.text(POINTER).strip(_QUOTES)
        self.assessment, self.status, self.confirmation = map(self.term, VALUES)
        # What makes two pairs the same comparison.
        self.couple = tuple(sorted(paper.casefold() for paper in self.papers))
        self.topic = " ".join(re.findall(r"\w+", self.text(TOPIC).casefold()))
        self.name = brief(self.id) or "This pair"
        states = {UNRESOLVED: "unresolved", RESOLVED: "resolved"}
        self.state = "clear" if self.assessment in CLEAR else states.get(self.status, "unassessed")
        # Each changes when the scholar confirms the pair anew, or resolves it anew.
        self.marks = {
            CONFIRMATION: (self.confirmation, self.text(RECONFIRMED)),
            POINTER: (self.pointer,) if self.state == "resolved" and self.pointer else (),
        }
        self.derived: dict[object, Any] = {}

    def text(self, name: str) -> str:
        """A field on one line, with a list's items joined. Empty if missing or a placeholder."""
        return self._texts.get(name, "")

    def term(self, name: str) -> str:
        return as_term(self.text(name))

    def span(self, name: str) -> Offsets:
        """Where a field's value is written, inside its quotes. If it has none, where the id is."""
        if self.text(name):
            return inside_quotes(self.fields[name][1])
        first = self.node.children[0] if self.node.children else self.node
        return (first.start, first.end) if name == ID else self.span(ID)

    def span_in_pointer(self, span: Offsets) -> Offsets:
        """Of the whole pointer, where escapes or line breaks make its parts hard to place."""
        start, end = self.span(POINTER)
        is_verbatim = self.source[start:end] == self.pointer
        return (start + span[0], start + span[1]) if is_verbatim else (start, end)

    @property
    def is_waiting(self) -> bool:
        """For the scholar. A tension waits until it is both resolved and confirmed."""
        is_done = self.state == "resolved" and self.confirmation == CONFIRMED
        return self.confirmation == DISPUTED or not (is_done or self.state == "clear")

    @property
    def is_template(self) -> bool:
        """It lists the values to choose from, as a description of the format does."""
        return "|" in self.assessment and "|" in self.status


class Pair(Origin, eq=False):
    entry: PairText

    @property
    def whole(self) -> Offsets:
        """In its section."""
        start, end = self.offset + self.entry.node.start, self.offset + self.entry.node.end
        return start, start + len(self.section.text[start:end].rstrip())

    def at(self, document: Document, field: str = ID) -> Location:
        return self.place(document, self.entry.span(field))

    def lines(self, document: Document) -> Location:
        return document.locate(self.section, *self.whole)


def _text_of(name: str, value: Node) -> str:
    texts = [tidy(each.text) for each in value.scalars()]
    if value.kind == "mapping":
        texts = [tidy(f"{key.text}: {each.text}") for key, each in value.entries()]
    text = "; ".join(texts)
    is_none = name.endswith("pointer") and text.lower() in _NO_POINTER
    return "" if is_none or _UNFILLED.fullmatch(text) else text
