"""`cross_paper_tensions` blocks: the pairs of papers that a synthesis compared.

Everything is read as written, with offsets in its section. Judging it is left to the rules. Each
pair is parsed alone, so a keystroke reads one pair again, and a half-typed one spoils no other.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count, pairwise

from msgspec import Struct
from msgspec.structs import astuple

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Section
from tiebreak.features.tensions.parser.flaws import Flaw, Origin, Remedy
from tiebreak.features.tensions.parser.pair_edits import line_end
from tiebreak.features.tensions.parser.pairs import ID, NAMES, ORDER, Pair, PairText, as_term
from tiebreak.features.tensions.parser.papers import whole_name
from tiebreak.features.tensions.parser.slips import Margins, item_in, line_at, slips_in
from tiebreak.features.tensions.parser.yaml_blocks import KEY, inventory_blocks
from tiebreak.language.mentions import Offsets
from tiebreak.text.blocks import Block
from tiebreak.text.patterns import regex
from tiebreak.text.yaml_tree import Node, YamlError, YamlLimitError, read_yaml

_AFTER_KEY = regex(
    r"(?P<empty> *(?:\[ *\]|~|null)(?=\s+-\s))?[ \t]*(?:#.*)?\n|(?P<joined>)(?= *- )"
)
_NO_ITEMS = regex(r"(?:\s|#.*)*+(?:\[|\Z|none\s*\Z)", re.IGNORECASE)
_ANCHOR = regex(r"&(?<=[:-] &)\w")
_OPENING = regex(rf"^[ \t]*(?:-[ \t]*(?:\{{|(?:{NAMES})\b)|{ID}\b)", re.MULTILINE)
_CLOSED = regex(r"\s*-?\s*\{(?s:.*?)\} *\n")
_IN_BRACES = regex(rf"\{{(?=\s*[\"']?(?:{NAMES})\b)")
_SAMPLE = 3000  # characters from which a list's margins are told
_UNREADABLE = "This is not valid YAML. Check the quotes, commas, brackets and indentation here"

# Pairs and slips, each with the offset from which its own offsets count.
_Read = list[tuple[int, PairText | Flaw]]
_Reader = Callable[[str, Margins], _Read]


class Inventory(Struct, frozen=True, eq=False):
    section: Section
    block: Block | None  # None in the front matter
    span: Offsets  # of its YAML
    key: Offsets  # where the block's name is written
    margins: Margins
    pairs: tuple[Pair, ...]  # those that can be read
    slips: tuple[tuple[Origin, Flaw], ...]


@derived
def inventories(section: Section) -> tuple[Inventory, ...]:
    read = (_read(section, *each) for each in inventory_blocks(section))
    return tuple(each for each in read if not (each.pairs and each.pairs[0].entry.is_template))


@derived
def pairs(section: Section) -> tuple[Pair, ...]:
    return tuple(pair for inventory in inventories(section) for pair in inventory.pairs)


def reports_in(dossier: Dossier) -> list[Document]:
    """The documents that hold an inventory."""
    return [document for document in dossier.documents if document.collect(inventories)]


def pair_on(report: Document, line: int, column: int = 1) -> Pair | None:
    """Anywhere on its lines. In flow style, several pairs may share one."""
    section = report.section_at(line)
    listed = pairs(section) if section else ()
    after = bisect_right(listed, (line, column), key=lambda p: astuple(p.lines(report))[1:3])
    around = (pair for pair in listed[max(after - 1, 0) : after + 1])
    return next((p for p in around if (at := p.lines(report)).line <= line <= at.end_line), None)


def free_ids(document: Document) -> Iterator[str]:
    """In the style of the last pair's. An id that the prose or a broken pair holds is not free."""
    numbered = regex(r"(.*?)(\d{1,9})").fullmatch
    ids = [found for pair in document.collect(pairs) if (found := numbered(pair.entry.id))]
    prefix, width = (ids[-1][1], len(ids[-1][2])) if ids else ("CP-", 3)
    highest = max((int(each[2]) for each in ids if each[1] == prefix), default=0)
    names = (f"{prefix}{number:0{width}}" for number in count(highest + 1))
    yield from (n for n in names if n.isdigit() or not whole_name(n).search(document.source.text))


def _read(
    section: Section, block: Block | None, text: str, offset: int, key: re.Match[str]
) -> Inventory:
    after = _AFTER_KEY.match(text, key.end())
    start = after.end() if after else key.end()
    margins = _margins_in(text[start : start + _SAMPLE], len(key["margin"]))
    is_itemised = after and "{" not in key["margin"] and not _NO_ITEMS.match(text, start)
    # An alias in one pair needs the anchor in another.
    is_whole = not is_itemised or (_ANCHOR.search(text) and not _slips_of_whole(text))
    read = _read_whole(text) if is_whole else _read_items(text, start, key, margins)
    slips = [(at, each) for at, each in read if isinstance(each, Flaw)]
    if in_key := [(0, slip) for slip in _key_slips(key, after, margins)]:
        # They explain all that is wrong on their line, and in a list that has no dashes.
        explained = line_end(text, key.end()) if is_itemised else len(text)
        slips = in_key + [(at, slip) for at, slip in slips if at + slip.span[0] > explained]
    return Inventory(
        section,
        block,
        (offset, offset + len(text)),
        (offset + key.start("name"), offset + key.end("name")),
        margins,
        tuple([Pair(section, offset + at, e) for at, e in read if isinstance(e, PairText)]),
        tuple((Origin(section, offset + at), slip) for at, slip in slips),
    )


def _key_slips(key: re.Match[str], after: re.Match[str] | None, margins: Margins) -> Iterator[Flaw]:
    name, end = key.span("name"), key.end()
    if key["name"].lower() != KEY:
        remedy = Remedy("Correct the name", [(name, KEY)], safe=True)
        yield Flaw(f"An inventory's name is {KEY}", name, remedy)
    if not key["colon"]:
        remedy = Remedy("Add the colon", [((end, end), ":")], safe=True)
        yield Flaw(f"The name {KEY} needs a colon after it", name, remedy)
    if after and after["empty"]:
        span, words = after.span("empty"), after["empty"].strip()
        remedy = Remedy("Remove it", [(span, "")], safe=True)
        yield Flaw(f"“{words}” says that there are no pairs, but pairs follow", span, remedy)
    elif after and after["joined"] is not None:
        change = (end, key.string.index("-", end)), "\n" + " " * margins.dash
        remedy = Remedy("Start a new line", [change], safe=True)
        yield Flaw("The first pair must start a new line", name, remedy)


@lru_cache(maxsize=16)
def _margins_in(sample: str, outer: int) -> Margins:
    """As most lines have them, so that the one with a slip is the odd one out."""

    def usual(widths: list[int], otherwise: int) -> int:
        counts = Counter(widths)
        return max(counts, key=lambda each: (counts[each], each % 2 == 0), default=otherwise)

    field = usual([*map(len, re.findall(rf"(?m)^( +)(?:{NAMES}):", sample))], 0)
    items = re.findall(rf"(?m)^(( *)- *)(?:(?:{NAMES}):|(\{{|$))", sample)
    dashes = [len(dash) for head, dash, brace in items if brace or field in (0, len(head))]
    lone = [*map(len, re.findall(r"(?m)^( *)-\s", sample))]
    dash = usual(dashes, max(field - 2, 0) if field else usual(lone, outer + 2))
    return Margins(dash, max(field, dash + 2))


def _read_items(text: str, start: int, key: re.Match[str], margins: Margins) -> _Read:
    outer = regex(rf"\n {{0,{len(key['margin'])}}}+([\w\"'][^:\n]*):(?=\s|\Z)(?! +\S.*\n\s*-)")
    ends = (f.start() + 1 for f in outer.finditer(text, start - 1) if as_term(f[1]) not in ORDER)
    end = next(ends, len(text))
    dashes = regex(rf"\n {{{margins.dash}}}-(?=\s|\Z)").finditer(text, start, end)
    edges = [start, *(dash.start() + 1 for dash in dashes), end]
    read = _piecewise(_read_item, text, edges, margins)
    head = f"{text[: key.end('margin')]}k:\n"
    for slip in _slips_of_whole(head + text[end:]):
        read.append((end - len(head) if slip.span[0] >= len(head) else 0, slip))
    return read


def _piecewise(read: _Reader, text: str, edges: list[int], margins: Margins) -> _Read:
    return [
        (start + at, each)
        for start, end in pairwise(edges)
        for at, each in read(text[start:end], margins)
    ]


@lru_cache(maxsize=4096)
def _read_item(lines: str, margins: Margins) -> _Read:
    item = item_in(lines)
    if item and not _repeated(item) and re.search(rf"(?m)^ {{{margins.dash}}}-", lines):
        return [(0, PairText(item, lines))]
    # A pair whose dash is lost or out of line has run into the one above.
    first_id, closed = lines.find(ID), _CLOSED.match(lines)
    starts = {f.start() for f in _OPENING.finditer(lines) if "-" in f[0] or first_id < f.start()}
    starts |= {closed.end()} if closed else set()
    edges = [0, *sorted(starts - {0, len(lines)}), len(lines)]
    return _piecewise(_read_lines, lines, edges, margins)


@lru_cache(maxsize=4096)
def _read_lines(lines: str, margins: Margins) -> _Read:
    """Those of at most one pair, which may have slips."""
    slips = slips_in(lines, margins)
    for start, end in (slip.span for slip in slips if not slip.remedy):
        lines = lines[:start] + " " * (end - start) + lines[end:]
    if item := item_in(lines):
        slips += _repeated(item)
    elif not (slips or _NO_ITEMS.fullmatch(lines)):
        slips = _slips_of_whole(lines) or [Flaw(_UNREADABLE, line_at(lines, 0))]
    read: _Read = [(0, PairText(item, lines))] if item else []
    return read + [(0, slip) for slip in slips]


@lru_cache(maxsize=16)
def _read_whole(text: str) -> _Read:
    try:
        tree = read_yaml(text)
    except YamlLimitError as error:
        message = f"This YAML is not read, as it has {error}".replace("has nested", "is nested")
        return [(0, Flaw(message, line_at(text, error.offset)))]
    except YamlError as error:
        return [*_each_in_braces(text), (0, Flaw(_UNREADABLE, line_at(text, error.offset)))]
    listed = _list_in(tree) if tree else None
    if listed is None or (not listed.children and listed.text.lower() in ("", "none")):
        return []
    items = listed.children if listed.kind == "sequence" else []
    odd = [item for item in items if item.kind != "mapping"] if items else [listed]
    message = "An inventory is a list of pairs, and each starts like - pair_id: CP-001"
    read: _Read = [(0, Flaw(message, line_at(text, each.start))) for each in odd]
    for item in (item for item in items if item.kind == "mapping"):
        read += [(0, PairText(item, text)), *((0, slip) for slip in _repeated(item))]
    return read


def _slips_of_whole(text: str) -> list[Flaw]:
    return [each for _, each in _read_whole(text) if isinstance(each, Flaw)]


def _each_in_braces(text: str) -> Iterator[tuple[int, PairText]]:
    for start, end in pairwise([*(each.start() for each in _IN_BRACES.finditer(text)), len(text)]):
        with suppress(YamlError):
            if item := read_yaml(text[start:end]):
                yield start, PairText(item, text[start:end])


def _list_in(node: Node) -> Node | None:
    inner = (found for child in node.children if (found := _list_in(child)))
    return node.get(KEY) or next(inner, None)


def _repeated(item: Node) -> list[Flaw]:
    first = {key.text: key for key, _ in reversed(item.entries())}
    again = [key for key, _ in item.entries() if first[key.text] is not key]
    return [Flaw(f"This pair has {k.text} twice", (k.start, k.end)) for k in again[:1]]
