"""`cross_paper_tensions` blocks: the pairs of papers that a synthesis compared.

Everything is read as written, with offsets in its section. Judging it is left to the rules. Each
pair is parsed alone, so a keystroke reads one pair again, and a half-typed one spoils no other.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from tiebreak.documents.section import Section, per_section
from tiebreak.documents.yaml_blocks import KEY, inventory_blocks
from tiebreak.features.tensions.parser.pairs import ORDER, Pair, PairText, Span, as_term
from tiebreak.text.blocks import Block
from tiebreak.text.patterns import regex
from tiebreak.text.yaml_tree import Node, YamlError, read_yaml

_FIRST_ITEM = regex(r"[ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*+( *)-(?=\s)")
_ANCHOR = regex(r"&(?<=[:-] &)\w")
_HOLDER = "k:\n"  # with it, a pair's lines are as valid or invalid alone as in their block


class Break(NamedTuple):
    problem: str
    offset: int
    part: Span  # the lines that cannot be read because of it


class Inventory(Struct, frozen=True, eq=False):
    section: Section
    block: Block | None  # None in the front matter
    span: Span  # of its YAML
    key: Span  # where the block's name is written
    pairs: tuple[Pair, ...]  # in a broken block, those that can be read alone
    breaks: tuple[Break, ...]


@per_section
def inventories(section: Section) -> tuple[Inventory, ...]:
    read = (_read(section, *each) for each in inventory_blocks(section))
    return tuple(each for each in read if not (each.pairs and each.pairs[0].entry.is_template))


@per_section
def pairs(section: Section) -> tuple[Pair, ...]:
    return tuple(pair for inventory in inventories(section) for pair in inventory.pairs)


@per_section
def resolved_pairs(section: Section) -> list[Pair]:
    """Those that say where."""
    return [p for p in pairs(section) if p.entry.pointer and p.entry.state == "resolved"]


def problem_in(lines: str) -> str:
    """What is wrong with one pair's lines, if anything."""
    problems = _read_item(lines)[1]
    return problems[0][0] if problems else ""


def _read(
    section: Section, block: Block | None, text: str, offset: int, found: re.Match[str]
) -> Inventory:
    start = offset + found.start() + found[0].lower().index(KEY)
    edges = _item_edges(text, found)
    # An alias in one pair needs the anchor in another.
    if edges and _ANCHOR.search(text) and not _read_whole(text)[1]:
        edges = []
    listed: list[Pair] = []
    breaks: list[Break] = []
    for begin, end in pairwise(edges):
        entries, problems = _read_item(text[begin:end])
        listed += [Pair(section, offset + begin, entry) for entry in entries]
        if problems:
            part = offset + begin, offset + end
            breaks += [Break(what, min(part[0] + at, part[1] - 1), part) for what, at in problems]
    cut, resumed = (edges[0], edges[-1]) if edges else (len(text), len(text))
    entries, problems = _read_whole(text[:cut] + text[resumed:])
    listed += [Pair(section, offset, entry) for entry in entries]
    span = offset, offset + len(text)
    for what, at in problems:
        breaks.append(
            Break(what, offset + at + (resumed - cut if edges and at >= cut else 0), span)
        )
    return Inventory(section, block, span, (start, start + len(KEY)), (*listed,), (*breaks,))


def _item_edges(text: str, key: re.Match[str]) -> list[int]:
    """Where each pair's lines start, and the last one's end. Empty for a list in brackets."""
    first = _FIRST_ITEM.match(text, key.end())
    if first is None or "{" in key[1]:
        return []
    start = first.start(1)
    outer_keys = regex(rf"\n {{0,{len(key[1])}}}+([\w\"'][^:\n]*):(?=\s|\Z)")
    ends = (f.start() + 1 for f in outer_keys.finditer(text, start) if as_term(f[1]) not in ORDER)
    end = next(ends, len(text))
    dashes = regex(rf"\n{first[1]}-(?=\s)").finditer(text, start - 1, end)
    return [*(dash.start() + 1 for dash in dashes), end]


_Read = tuple[tuple[PairText, ...], tuple[tuple[str, int], ...]]


@lru_cache(maxsize=4096)
def _read_item(lines: str) -> _Read:
    try:
        holder = read_yaml(_HOLDER + lines, -len(_HOLDER))
    except YamlError as error:
        return (), ((str(error), max(error.offset, 0)),)
    assert holder
    entries, problems = _entries_in(holder.children[1])
    strays = ((f"{key.text} lies outside its pair", key.start) for key, _ in holder.entries()[1:])
    return entries, (*problems, *strays)


@lru_cache(maxsize=16)
def _read_whole(text: str) -> _Read:
    try:
        tree = read_yaml(text)
    except YamlError as error:
        return (), ((str(error), error.offset),)
    listed = _list_in(tree) if tree else None
    return _entries_in(listed) if listed else ((), ())


def _list_in(node: Node) -> Node | None:
    inner = (found for child in node.children if (found := _list_in(child)))
    return node.get(KEY) or next(inner, None)


def _entries_in(listed: Node) -> _Read:
    if listed.kind != "sequence":
        is_empty = not listed.children and listed.text.lower() in ("", "none")
        return (), () if is_empty else (
            ("each pair must be an item that starts with -", listed.start),
        )
    entries = tuple(PairText(item) for item in listed.children if item.kind == "mapping")
    return entries, tuple(problem for item in listed.children for problem in _misshapen(item))


def _misshapen(item: Node) -> Iterator[tuple[str, int]]:
    if item.kind != "mapping":
        yield "a pair must be a set of fields, such as pair_id: CP-001", item.start
    seen = set()
    for key, _ in item.entries():
        if key.text in seen:
            yield f"{key.text} appears twice in one pair. A new pair starts with -", key.start
            return
        seen.add(key.text)
