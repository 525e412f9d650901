"""Adds pairs to a report's inventory, and gives a report its first one."""

import re
from collections.abc import Mapping, Sequence

from tiebreak.documents.document import Document
from tiebreak.documents.section import Section
from tiebreak.features.tensions.flows.pairs import cursor_in
from tiebreak.features.tensions.parser.counts import too_low
from tiebreak.features.tensions.parser.coverage import coverages
from tiebreak.features.tensions.parser.flaws import Change, Origin
from tiebreak.features.tensions.parser.inventories import Inventory, free_ids, inventories, pairs
from tiebreak.features.tensions.parser.pair_edits import line_end, margin_at, scalar, style_for
from tiebreak.features.tensions.parser.pairs import CONFIRMATION, ID, PENDING, REQUIRED, PairText
from tiebreak.features.tensions.parser.papers import cited_in
from tiebreak.features.tensions.parser.yaml_blocks import KEY
from tiebreak.features.tensions.rules.notes import note_for
from tiebreak.findings import Edit
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.document_edits import difference, document_at, edited, inserted_before
from tiebreak.text.patterns import regex
from tiebreak.workspace.workspace import Workspace

TITLE = "Contradictions & Resolutions"

_HOME = regex(r"(?i)\b(?:contradictions?|tensions|tension inventory)\b|矛盾")
_BACK_MATTER = regex(r"\W*[\d.]* *(?:references|bibliography|works cited|appendi)", re.I)
_EMPTY_LIST = regex(r"[\"']?[ \t]*:([ \t]*(?:\[\s*\]|~|null|none)?)[^\n]*", re.IGNORECASE)


def is_about_tensions(section: Section) -> bool:
    return bool(section.heading and _HOME.search(section.heading.title))


def insert_inventory(workspace: Workspace, path: str, line: int = 0) -> Outcome:
    document = document_at(workspace, path)
    if listed := document.collect(inventories):
        at = document.locate(listed[0].section, *listed[0].key)
        return Outcome("This report already has an inventory.", show=at)
    after = _with_inventory(document, line)
    new = after.collect(inventories)[0]
    message = "Added an empty inventory and its Coverage Note. Check the note's count of papers."
    return Outcome(
        message, difference(document, after), after.locate(new.section, *[new.key[0]] * 2)
    )


def add_pairs(workspace: Workspace, path: str, new: Sequence[Mapping[str, str]]) -> Outcome:
    """Fields that are not given are left empty. Whatever is given, a new pair is pending."""
    before = document_at(workspace, path)
    document = before if before.collect(inventories) else _with_inventory(before)
    names = []
    for fields in new:
        inventory, count = document.collect(inventories)[-1], len(document.collect(pairs))
        for origin, slip in inventory.slips[:1]:
            line = origin.place(document, slip.span).line
            raise ActionError(f"Mend the inventory's YAML first, on line {line}.")
        names.append(next(free_ids(document)))
        change = _appending(inventory, {**fields, ID: names[-1], CONFIRMATION: PENDING})
        document = edited(document, [Origin(inventory.section, 0).edit(document, change)])
        if len(document.collect(pairs)) != count + 1:
            raise ActionError("Cannot find the place for a pair in this YAML. Type it by hand.")
    counts = _raising_counts(document)
    document = edited(document, counts)
    message = f"Added {', '.join(names)}{', and updated the Coverage Note' if counts else ''}."
    first = document.collect(pairs)[-len(new)]
    empty = (name for name in REQUIRED if not first.entry.text(name))
    show = cursor_in(document, first, next(empty, ID))
    return Outcome(message, difference(before, document), show)


def _written(fields: Mapping[str, str], like: PairText | None) -> list[str]:
    """A pair's fields as YAML, in the order and quoting of another pair."""
    own = [key.text for key, _ in like.node.entries() if key.text in REQUIRED] if like else []
    names = own if len(own) == len(REQUIRED) else REQUIRED
    styles = {name: style_for(name, like) for name in names}
    return [f"{name}: {scalar(fields.get(name, ''), styles[name])}" for name in names]


def _appending(inventory: Inventory, fields: Mapping[str, str]) -> Change:
    text, last = inventory.section.text, inventory.pairs[-1] if inventory.pairs else None
    lines = _written(fields, last.entry if last else None)
    if last is None:
        empty = _EMPTY_LIST.match(text, inventory.key[1])
        assert empty
        margin = margin_at(text, inventory.key[0])
        item = f"\n{margin}  - " + f"\n{margin}    ".join(lines)
        return (empty.start(1), empty.end()), text[empty.end(1) : empty.end()] + item
    start, end = last.whole
    line_start = text.rfind("\n", 0, start) + 1
    opening, margin = text[line_start:start], margin_at(text, start)
    is_flow = last.entry.node.style == "flow"
    parting = f",\n{margin} " if "\n" in text[start:end] else ", "
    item = f"{{{parting.join(lines)}}}" if is_flow else f"\n{margin}".join(lines)
    if "-" not in opening or "[" in opening:
        if is_flow:
            return (end, end), f",\n{margin}{item}"
        opening = f"{margin[:-2]}- "  # its dash has a line of its own
    is_spaced = len(inventory.pairs) > 1 and re.search(
        r"\n[ >]*\n", text[inventory.pairs[-2].whole[1] : start]
    )
    end = line_end(text, end)
    gap = f"\n{margin.rstrip()}" if is_spaced else ""
    return (end, end), f"{gap}\n{opening}{item}"


def _raising_counts(document: Document) -> list[Edit]:
    """A count above what is listed may already include the new pair, so it stays."""
    coverage = next(c for c in coverages(document) if document.collect(pairs)[-1] in c.pairs)
    note = coverage.note
    return [note.edit(document, c) for *_, c in too_low(coverage) if note and c]


def _with_inventory(document: Document, line: int = 0) -> Document:
    """At the end of the line's section, else of that on contradictions, else in a new one."""
    papers = {cited.paper.casefold() for cited in document.collect(cited_in)}
    text = f"```yaml\n{KEY}: []\n```\n\n**Coverage Note**: {note_for(len(papers), 0)}\n"
    sections = document.sections
    homes = (document.section_at(line) if line else None, *filter(is_about_tensions, sections))
    if home := next((each for each in homes if each and each.titles), None):
        following = next((each for each in document.sections_after(home) if each.heading), None)
    else:
        following = next(
            (s for s in sections if s.heading and _BACK_MATTER.match(s.heading.title)), None
        )
        level = following.heading.level if following and following.heading else 2
        text = f"{'#' * level} {TITLE}\n\n{text}"
    after = edited(document, [inserted_before(document, following, text)])
    if not after.collect(inventories):
        raise ActionError("There is no place for an inventory: a fence or comment is left open.")
    return after
