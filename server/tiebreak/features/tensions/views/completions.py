"""Inside a tension inventory: fields, their values, citation keys and pointer targets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tiebreak.features.tensions.flows.candidates import papers_of
from tiebreak.features.tensions.parser import pairs as fields
from tiebreak.features.tensions.parser.inventories import Inventory, free_ids
from tiebreak.features.tensions.parser.pair_edits import scalar
from tiebreak.features.tensions.parser.pairs import brief
from tiebreak.features.tensions.parser.passages import HEADING, units_in
from tiebreak.features.tensions.parser.pointers import pointer_to
from tiebreak.features.tensions.store import shelf_of
from tiebreak.features.tensions.views.cursor import inventory_at, pair_at
from tiebreak.session.spot import Spot
from tiebreak.session.views import Completion, CompletionKind
from tiebreak.text.patterns import regex

TRIGGERS = (" ", '"')

_VALUE = regex(
    rf"(?:^[ >-]*|[{{,] *)(?P<name>{fields.NAMES}):(?P<gap> *)"
    r"(?:(?P<quote>[\"'])(?P<quoted>[^\"']*)|(?P<plain>(?![ \"'])(?:(?!, *\w+:)[^{}])*))$"
)
_FIELD = regex(r"(?:^[ >]*(?:- +)?\{?|[\"'\w], +)(?P<typed>\w*)$")
_NEW_PAIR = regex(r"^[ >]*- ", re.MULTILINE)
_ALONE = regex(r" *(?:- *)?([\w-]*)")
_SNIPPET = "tension-pair"
_MAX_ITEMS = 2000


class _Choice(NamedTuple):
    text: str
    detail: str = ""
    kind: CompletionKind = "EnumMember"


def completions(spot: Spot) -> Iterator[Completion]:
    inventory, typed = inventory_at(spot), spot.typed_before
    if inventory is None:
        return
    rest = spot.document.source.lines[spot.start[0] - 1][len(typed) :]
    if not rest.strip() and (word := _ALONE.fullmatch(typed)):
        yield _new_pair(spot, inventory, word[1])
    if value := _VALUE.search(typed):
        yield from _values(spot, value, rest)
    elif (field := _FIELD.search(typed)) and typed and ":" not in rest[:1]:
        own = _own_lines(spot, inventory)
        is_in_text = ", " in field[0] and ("{" not in own or typed.count('"') % 2)
        if not is_in_text:
            yield from _fields(spot, field["typed"], own)


def _new_pair(spot: Spot, inventory: Inventory, word: str) -> Completion:
    """It replaces the line's margin too, so that it lines up wherever the cursor was."""
    choices = {fields.BASIS: fields.SIGNALS, **fields.VALUES}
    choices[fields.STATUS] = fields.UNRESOLVED, fields.RESOLVED, fields.NOT_APPLICABLE
    name = re.sub(r"[$\\]", r"\\\g<0>", scalar(next(free_ids(spot.document)), ""))
    lines = [
        f'{field}: "${{{stop}|{",".join(choices[field])}|}}"'
        if field in choices
        else f'{field}: "${stop}"'
        for stop, field in enumerate(fields.REQUIRED[1:-1], 1)
    ]
    lines = [f"{fields.ID}: {name}", *lines, f'{fields.CONFIRMATION}: "{fields.PENDING}"']
    dash, margin = inventory.margins
    text = f"{' ' * dash}- ".ljust(margin) + f"\n{' ' * margin}".join(lines)
    typed = spot.typed_before
    matched = typed.removesuffix(word) + _SNIPPET
    return Completion(_SNIPPET, "Struct", "A new pair of papers", 99, text, len(typed), 0, matched)


def _own_lines(spot: Spot, inventory: Inventory) -> str:
    """Those of the pair being typed, which is seldom valid YAML at that moment."""
    section, (line, column) = inventory.section, spot.start
    offset = section.line_starts[line - spot.document.first_line_of[section]] + column - 1
    starts = [found.start() for found in _NEW_PAIR.finditer(section.text, *inventory.span)]
    start = max((each for each in starts if each <= offset), default=offset)
    return section.text[start : min((e for e in starts if e > offset), default=inventory.span[1])]


def _fields(spot: Spot, typed: str, own_lines: str) -> Iterator[Completion]:
    present = set(re.findall(rf"\b({fields.NAMES}) *:", own_lines))
    for index, (name, meaning) in enumerate(fields.FIELDS.items()):
        if name not in present:
            text = f"{name}: {next(free_ids(spot.document)) if name == fields.ID else ''}"
            yield Completion(name, "Field", meaning, index, text, len(typed))


def _values(spot: Spot, found: re.Match[str], rest: str) -> Iterator[Completion]:
    name, quote = found["name"], found["quote"] or ""
    typed = found["quoted"] if quote else found["plain"]
    if name == fields.BASIS:  # a list, between semicolons
        typed = typed.rpartition(";")[2].lstrip()
    tail = re.match(rf"[^{quote}]*(?={quote})" if quote else r"[^\s,}#]*", rest)
    for index, choice in zip(range(_MAX_ITEMS), _choices(spot, name), strict=False):
        text = choice.text if name == fields.BASIS and not quote else scalar(choice.text, quote)
        if quote:
            text = text[1:-1] if tail else text[1:]
        text = text if found["gap"] or quote else f" {text}"
        after = len(tail[0]) if tail else 0
        yield Completion(choice.text, choice.kind, choice.detail, index, text, len(typed), after)


def _choices(spot: Spot, name: str) -> Iterator[_Choice]:
    document = spot.document
    if name in fields.VALUES:
        yield from map(_Choice, fields.VALUES[name])
    elif name == fields.BASIS:
        yield from map(_Choice, fields.SIGNALS)
    elif name == fields.ID:
        yield _Choice(next(free_ids(document)), "The next free id", "Value")
    elif name in fields.PAPERS:
        shelf = shelf_of(spot.project.workspace, document)
        works = {key: work for each in shelf for key, work in each.works.items()}
        papers = papers_of(document, besides=pair_at(spot))  # whose key is half typed
        for key in papers | works:
            title = brief(works[key].plain_title) if key in works else ""
            yield _Choice(works[key].key if key in works else papers[key], title, "Reference")
    elif name == fields.POINTER:
        here = document.section_at(spot.start[0])
        home = here and here.home
        for unit in sorted(document.collect(units_in), key=lambda unit: unit.section.home != home):
            if unit.kind != HEADING:
                yield _Choice(pointer_to(unit, document), brief(unit.words), "Reference")
