"""The `[CDX-TIEBREAKER]` section: one entry for each conflict."""

import re

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.caches import derived
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.feature_kinds import FeatureKind
from tiebreak.documents.labelled import Field, fields_in, filled, labelled, without_comments
from tiebreak.documents.markers import Key, Marker, markers_in
from tiebreak.documents.section import Section
from tiebreak.features.decisions.parser.choice_names import BOX, choice_of_box
from tiebreak.features.decisions.parser.evidence import Evidence, evidence_in
from tiebreak.text.digest import digest_of
from tiebreak.text.patterns import regex

VERDICTS = FeatureKind(tag="[CDX-TIEBREAKER]")
TITLE = f"Research Conflict Resolution {VERDICTS.tag}"
_PARAGRAPH = regex(r"(?:^[ \t]*+\S.*\n?)++(?:^[ \t]*+\n)*+", re.MULTILINE)
_LAYOUT = regex(r"[\s*_\\+-]")  # what a Markdown formatter may change
_RECORD = regex(r"\bCON-(\d{1,9})\b")
_REPEATED = regex(r", in CON-(\d{1,9})\.$")


class TiebreakerEntry(Struct, frozen=True, eq=False):
    section: Section
    key: Key
    evidence: tuple[Evidence, ...]
    body: int  # the offset just past its heading
    kept: str  # the part of the body that no action replaces: the author's words, and links
    has_verdict: bool  # filled in or not
    model: str  # empty unless a model gave the verdict
    advice: str  # the model's verdict
    confidence: str
    decisions: tuple[Field, ...]  # the author's lines, whether or not they pick a position
    ticked: str  # the choice whose box the author has ticked
    records: tuple[int, ...]  # that it links to
    decided_in: int | None  # the record whose decision it repeats

    @property
    def decision(self) -> str:
        return self.decisions[0].value if self.decisions else ""


def record_repeated_by(words: str) -> int | None:
    return int(found[1]) if (found := _REPEATED.search(words)) else None


def fingerprints(text: str) -> list[str]:
    """One for each paragraph. A marker lists them, to tell Tiebreak's words from the author's."""
    return [_fingerprint(paragraph) for paragraph in _PARAGRAPH.findall(text)]


@derived
def entries_in(section: Section) -> tuple[TiebreakerEntry, ...]:
    if section.heading is None or not section.is_stored:
        return ()
    blocks = section.parsed.blocks
    body = section.text.find("\n", blocks[0].end - 1 if blocks else 0) + 1 or len(section.text)
    text = section.text[body:]
    fields = dict(reversed(list(labelled(text))))
    marker = next(markers_in(text, "conflict"), None)
    if marker is None:
        positions = [fields[name] for name in sorted(fields) if re.fullmatch("position .", name)]
        if len(positions) < 2:
            return ()
        marker = Marker("conflict", Key(section.heading.title, (*positions,), is_prose=True))
    written = marker.attributes.get("wrote", "").split()
    kept = _PARAGRAPH.sub(
        lambda found: "" if _fingerprint(found[0]) in written else found[0],
        text[: marker.span[0]] + text[marker.span[1] :],
    ).lstrip("\n")
    model = marker.attributes.get("model", "")
    # A model's verdict stays advice even when someone has corrected its wording.
    decisions = _authors(section, kept, "decision") or (
        () if model else _authors(section, kept, "verdict")
    )
    boxes = BOX.finditer(without_comments(text))
    ticked = {choice_of_box(box) for box in boxes if box["mark"].strip()}
    links = " ".join(value for label, value in labelled(text) if label == "escalated")
    entry = TiebreakerEntry(
        section,
        marker.key if marker.key.values else replace(marker.key, is_prose=True),
        evidence_in(text, section.path),
        body,
        kept,
        "verdict" in fields,
        model,
        fields.get("verdict", "") if model else "",
        filled(text, "confidence"),
        decisions,
        ticked.pop() if len(ticked) == 1 else "",
        tuple(int(number) for number in _RECORD.findall(links)),
        next(filter(None, (record_repeated_by(each.value) for each in decisions)), None),
    )
    return (entry,)


def entries_of(dossier: Dossier) -> list[TiebreakerEntry]:
    return [e for e in dossier.collect(entries_in) if e.key.dossier in ("", dossier.name)]


def _authors(section: Section, kept: str, label: str) -> tuple[Field, ...]:
    is_kept = any(each.label == label and each.is_filled for each in fields_in(kept))
    fields = fields_in(section.text) if is_kept else ()
    return tuple(each for each in fields if each.label == label and each.is_filled)


def _fingerprint(paragraph: str) -> str:
    return digest_of(_LAYOUT.sub("", paragraph), 6)
