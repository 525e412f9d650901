"""Turns a section's blocks into statements, each with its label, lead-in and role."""

from collections.abc import Sequence
from itertools import pairwise

from tiebreak.documents.roles import (
    BINDING,
    Role,
    narrowed,
    role_of_lead_in,
    role_of_title,
    role_of_wording,
)
from tiebreak.documents.section import Cell, Form, Listing, Section, Statement, tidy
from tiebreak.text.blocks import Block, Shape
from tiebreak.text.patterns import regex

MAX_STATEMENT = 2000  # a longer run of text is cut, so that no pattern meets unbounded input
LONG_TABLE = 1000  # rows

# It opens with a set of characters, so that the search skips the words between them.
_SENTENCE_END = regex(
    r"[`.!?\n](?:(?<=`)[^`\n]*`"
    r"|(?P<stop>(?<=[.!?])(?<!\be\.g.)(?<!\bi\.e.)(?<!\bvs.)(?<!\bcf.)(?<!\bapprox.)(?<!\bal.))"
    r"[.!?]*[)\"']*(?=\s+(?![a-z(\s]))"
    r"|(?P<newline>(?<=\n)))"
)
_ID_ALONE = regex(r"\s*[A-Za-z]{0,5}[- ]?\d+[a-z]?(?:\.\d+)*\.")
_PLAIN_LABEL = regex(r"((?:`[^`\n]+`|[^\W\d_][\w/'&()-]*)(?: +[\w/'&()`.-]+){0,5}) *:(?=\s|$)")
_OWN_LINE = regex(r"[ \t]*(?:[A-Z][\w/ -]{0,30}:\s|[-*] |\d+[.)] |[✅❌✓✗@])")
_AFTER_BOLD = regex(r" *(?:\([^()\n]{0,40}\) *)?(?::|[—–]|-{1,2} )\s*|\s*$")
_ORNAMENT = regex(r"(?:[^\x00-\x7f\w]+|-) +")  # an emoji, or a bullet that began no list
_LINE_OF_CODE = regex(rf"\S(?:[^\n]{{0,{MAX_STATEMENT - 2}}}\S)?")
_WORD = regex(r"\S")
# An enum's members are slow to look up.
_PARAGRAPH, _PROSE, _ITEM, _CODE = Shape.PARAGRAPH, Form.PROSE, Form.ITEM, Form.CODE


def read_statements(section: Section, left_out: Sequence[Block]) -> None:
    _Reader(section, left_out).blocks(section.parsed.blocks, section.role, None, None)


class _Reader:
    def __init__(self, section: Section, left_out: Sequence[Block]) -> None:
        self.section = section
        self.visible = section.parsed.visible
        self.bold = section.parsed.bold
        self.left_out = left_out

    def blocks(
        self, blocks: Sequence[Block], role: Role, parent: Statement | None, item_of: Listing | None
    ) -> None:
        """Reads blocks that share a parent. With `item_of`, they are the parts of one item."""
        lead, led_role = parent, role
        for block in blocks:
            if block.shape is _PARAGRAPH:
                announced = lead is not None and lead is not parent and _is_only_label(lead)
                sentences = self._paragraph(
                    block, led_role if announced else role, lead if announced else parent, item_of
                )
                if not sentences:
                    continue
                if item_of is not None and block is blocks[0]:
                    item_of.items.append(sentences[0])
                    parent, role = sentences[0], _role_below(sentences[0], role)
                last = sentences[-1]
                if last.text.endswith(":") or _is_only_label(last):
                    lead, led_role = last, _role_below(last, role)
                else:
                    lead, led_role = parent, role
            elif block.shape is Shape.HEADING:
                self.section.statements += [
                    Statement(self.section, start, text, Form.HEADING, role, block)
                    for start, text in self._trimmed(block.start, block.end)
                ]
            else:
                self._listing(block, led_role, lead)
                lead, led_role = parent, role

    def _listing(self, block: Block, role: Role, lead: Statement | None) -> None:
        if block in self.left_out:
            return
        listing = Listing(block, lead)
        self.section.listings.append(listing)
        if block.shape is Shape.CODE:
            self._code(listing, role)
        elif block.shape is Shape.TABLE:
            self._table(listing, role)
        else:
            for item in block.children:
                count = len(listing.items)
                self.blocks(item.children, role, lead, listing)
                if len(listing.items) > count:
                    listing.items[-1].checked = item.checked

    def _code(self, listing: Listing, role: Role) -> None:
        block, section, lead = listing.block, self.section, listing.lead
        listing.items = [
            Statement(section, line.start(), line[0], _CODE, role, block, lead, listing)
            for line in _LINE_OF_CODE.finditer(self.visible, block.start, block.end)
        ]
        section.statements += listing.items

    def _table(self, listing: Listing, role: Role) -> None:
        if not listing.block.children:
            return
        head, *rows = listing.block.children
        listing.columns = tuple(tidy(self.visible[c.start : c.end]) for c in head.children)
        first_column = role_of_title(listing.columns[0]) if listing.columns else None
        if first_column not in BINDING:
            role = narrowed(role, first_column)
        for row in rows:
            end = min(row.end, row.start + MAX_STATEMENT)
            cells = tuple(
                Cell(column, cell.start - row.start, min(cell.end, end) - row.start)
                for column, cell in zip(listing.columns, row.children, strict=False)
                if cell.start <= end
            )
            text = self.visible[row.start : end].replace("\n", " ")
            statement = Statement(
                self.section, row.start, text, Form.ROW, role, row, listing.lead, listing
            )
            statement.cells, statement.is_data = cells, len(listing.items) >= LONG_TABLE
            if len(cells) > 1:
                statement.label = tidy(statement.text[cells[0].start : cells[0].end])
                statement.body = cells[1].start
            listing.items.append(statement)
        self.section.statements += listing.items

    def _paragraph(
        self, block: Block, role: Role, parent: Statement | None, listing: Listing | None
    ) -> list[Statement]:
        form = _PROSE if listing is None else _ITEM
        sentences: list[Statement] = []
        run_role, run_parent, previous_end = role, parent, block.start
        for start, text in self._sentences(block):
            statement = Statement(self.section, start, text, form, role, block, parent, listing)
            statement.opens_block = not sentences or self._starts_own_line(previous_end, start)
            if statement.opens_block:
                self._read_label(statement)
                announced = sentences and _is_only_label(sentences[-1]) and not statement.label
                if not announced:
                    run_role, run_parent = role, parent
                if statement.label:
                    run_role = narrowed(role, role_of_title(statement.label))
                if statement.text[0] in "❌✗🚫":
                    run_role = narrowed(role, Role.REJECTED)
            statement.parent = run_parent
            worded = role_of_wording(text[statement.body :])
            statement.role = narrowed(run_role, worded) if worded else run_role
            if statement.label and statement.opens_block:
                run_parent = statement
            sentences.append(statement)
            previous_end = start + len(text)
        self.section.statements += sentences
        return sentences

    def _sentences(self, block: Block) -> list[tuple[int, str]]:
        start, sentences = block.start, []
        for found in _SENTENCE_END.finditer(self.visible, block.start, block.end):
            if found.end() == block.end:
                break
            if found.lastgroup == "stop":
                is_end = not _ID_ALONE.fullmatch(self.visible, start, found.end())
            else:
                is_end = found.lastgroup == "newline" and self._line_stands_alone(found.end())
            if is_end:
                sentences += self._trimmed(start, found.end())
                start = found.end()
        return sentences + self._trimmed(start, block.end)

    def _line_stands_alone(self, line_start: int) -> bool:
        """Authors put one field on each line, and Markdown joins them into a paragraph."""
        word = _WORD.search(self.visible, line_start)
        if word is None:
            return False
        bold_end = self.bold.get(word.start() - 2)
        if bold_end is not None:
            inside = self.visible[word.start() : bold_end].rstrip()
            is_step = inside in ("Given", "When", "Then", "And", "GIVEN", "WHEN", "THEN", "AND")
            return is_step or inside.endswith(":") or self.visible.startswith(":", bold_end)
        return bool(_OWN_LINE.match(self.visible, line_start))

    def _starts_own_line(self, previous_end: int, start: int) -> bool:
        newline = self.visible.rfind("\n", previous_end, start)
        return newline >= 0 and self._line_stands_alone(newline + 1)

    def _read_label(self, statement: Statement) -> None:
        text = statement.text
        first = ornament.end() if (ornament := _ORNAMENT.match(text)) else 0
        bold_end = self.bold.get(statement.start + first - 2) or self.bold.get(statement.start - 2)
        if bold_end is not None:
            end = min(bold_end - statement.start, len(text))
            inside, after = text[first:end].rstrip(), _AFTER_BOLD.match(text, end)
            if after or inside.endswith(":"):
                statement.label = tidy(inside).rstrip(":. ")
                statement.body = after.end() if after else len(text) - len(text[end:].lstrip())
                return
        if ":" in text and (found := _PLAIN_LABEL.match(text, first)):
            statement.label = tidy(found[1])
            statement.body = len(text) - len(text[found.end() :].lstrip())

    def _trimmed(self, start: int, end: int) -> list[tuple[int, str]]:
        """Where its text starts, and that text on one line. A long one is several."""
        if end - start > MAX_STATEMENT:
            edges = pairwise((*range(start, end, MAX_STATEMENT), end))
            return [each for part in edges for each in self._trimmed(*part)]
        text = self.visible[start:end].lstrip()
        return [(end - len(text), text.rstrip().replace("\n", " "))] if text else []


def _is_only_label(statement: Statement) -> bool:
    return bool(statement.label) and statement.body >= len(statement.text)


def _role_below(lead: Statement, role: Role) -> Role:
    """The role of what a statement introduces."""
    if lead.role is not role:
        return role if lead.role is Role.QUESTION and role in BINDING else lead.role
    if lead.text.endswith(":"):
        return narrowed(role, role_of_lead_in(lead.text))
    return role
