"""The Coverage Note: what an inventory's scan covered, and what it did not."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.section import Section, tidy
from tiebreak.features.tensions.parser.flaws import Origin
from tiebreak.features.tensions.parser.inventories import Inventory, inventories
from tiebreak.features.tensions.parser.pairs import Pair
from tiebreak.features.tensions.parser.yaml_blocks import yaml_in
from tiebreak.language.mentions import Offsets
from tiebreak.language.negation import NEGATION
from tiebreak.text.blocks import Shape
from tiebreak.text.patterns import regex

_NAMES = (
    r"(?:(?:scan |pair )?coverage|note on coverage)(?: (?:note|statement|and limits|limit\w*))?"
    r"|\w{0,4}(?:覆[盖蓋]|涵[盖蓋]|カバレッジ|커버리지)\w{0,6}(?: \w{2})?"
    r"|(?:\w+ (?:de|sobre|sulla|sur la|zur|об?) )?"
    r"(?:cobertura|couverture|copertura|abdeckung\w*|охвате?|покрыти[еи])"
)
_LABEL = regex(
    rf"^[^\w\n]*(?:\d[\d.]* +)?(?P<name>{_NAMES}) *"
    rf"(?:[(（][^()（）\n]{{0,60}}[)）] *)?(?:[:.。—–-]|$)",
    re.IGNORECASE | re.MULTILINE,
)
_KEY = regex(r"^( *)[\"']?(coverage[_ -]note)[\"']? *:", re.IGNORECASE | re.MULTILINE)
_ADMISSION = (
    rf"(?i)(?:{NEGATION}|\brather than\b)[^.;]{{0,60}}?"
    r"\b(?:complete|exhaust|comprehensive|check|compar|assess|examin|cover|consider(?!ed)|claim"
    r"|guarantee|enumerat|pair(?:ed|wise)|rule[sd]? out|systematic|all\b|every\b|full\b|evaluat)"
    r"|\b(?:were|was|are|is) not considered"
    r"|\b(?:may|might|could|can)\b[^.;]{0,50}?\b(?:miss|exist|remain|absent|overlook|undetected)"
    r"|\b(?:scoped|advisory|incomplete|non-?exhaustive|partial|recall[- ]limit|unchecked|unassessed"
    r"|unexamined|heuristic|limited to|skipped|left out|only pairs)"
    r"|[不非未][^。；]{0,12}(?:完[整全备備]|[穷窮][尽盡举舉]|全面|逐|[检檢]查|比[较較对對])|[遗遺]漏"
    r"|\bno (?:es |una? |fue |son )*(?:exhaustiv|complet)"
)
_MAX_LENGTH = 4000


class Note(Origin, eq=False):
    """Offsets count from the start of its text, so those of its label are negative."""

    label: Offsets
    text: str  # what follows the label, with markup blanked, so that offsets hold
    is_yaml: bool = False

    @property
    def words(self) -> str:
        return tidy(self.text).strip("\"'>| ")

    @property
    def limits(self) -> list[str]:
        """The sentences that admit a limit."""
        sentences = re.split(r"(?<=[.!?])\s+(?![a-z])|(?<=。)", self.words)
        return [each.strip() for each in sentences if re.search(_ADMISSION, each)]


class Coverage(Struct, frozen=True, eq=False):
    """A note, and the inventories that it speaks for."""

    note: Note | None
    inventories: tuple[Inventory, ...]

    @property
    def pairs(self) -> list[Pair]:
        return [pair for inventory in self.inventories for pair in inventory.pairs]

    @property
    def has_slips(self) -> bool:
        return any(inventory.slips for inventory in self.inventories)

    @property
    def papers(self) -> set[str]:
        return {paper for pair in self.pairs for paper in pair.entry.couple if paper}


@derived
def coverages(document: Document) -> tuple[Coverage, ...]:
    listed = document.collect(inventories)
    if not listed:
        return ()
    line_of, labelled = document.first_line_of, document.collect(notes_in)
    grouped: dict[Note | None, list[Inventory]] = {}
    for inventory in listed:
        here = line_of[inventory.section], inventory.span[0]
        after = [note for note in labelled if (line_of[note.section], note.offset) >= here]
        note = after[0] if after else next(reversed(labelled), None)
        grouped.setdefault(note, []).append(inventory)
    return tuple(Coverage(note, (*own,)) for note, own in grouped.items())


@derived
def notes_in(section: Section) -> tuple[Note, ...]:
    return tuple(sorted((*_in_prose(section), *_in_yaml(section)), key=lambda note: note.offset))


def _in_prose(section: Section) -> Iterator[Note]:
    blocks, visible = section.parsed.blocks, section.parsed.visible
    for index, block in enumerate(blocks):
        if block.shape in (Shape.CODE, Shape.TABLE):
            continue
        if found := _LABEL.search(visible[block.start : block.end]):
            start, end = block.start + found.end(), block.end
            is_announced = not visible[start:end].strip()
            for following in blocks[index + 1 :]:
                goes_on = is_announced or following.shape is Shape.LIST
                if following.shape is Shape.CODE or not goes_on:
                    break
                end = following.end
            label = found.start("name") - found.end(), found.end("name") - found.end()
            yield Note(section, start, label, visible[start:end][:_MAX_LENGTH])


def _in_yaml(section: Section) -> Iterator[Note]:
    for _, text, offset in yaml_in(section):
        found = _KEY.search(text) if "overage" in text or "OVERAGE" in text else None
        if found:
            ends = regex(rf"\n {{0,{len(found[1])}}}[^\s#-]").search(text, found.end())
            value = text[found.end() : ends.start() if ends else None][:_MAX_LENGTH]
            label = found.start(2) - found.end(), found.end(2) - found.end()
            yield Note(section, offset + found.end(), label, value.replace("_", " "), is_yaml=True)
