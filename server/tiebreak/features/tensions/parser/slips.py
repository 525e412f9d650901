"""Why one pair's lines are not YAML, in plain words and on the line at fault.

A parser stumbles lines after a slip, and only on the first. So each field is looked at alone.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tiebreak.features.tensions.parser.flaws import Flaw, Remedy
from tiebreak.features.tensions.parser.pair_edits import line_end, scalar
from tiebreak.features.tensions.parser.pairs import NAMES, ORDER, brief
from tiebreak.language.mentions import Offsets
from tiebreak.text.patterns import regex
from tiebreak.text.phrases import counted
from tiebreak.text.yaml_tree import Node, YamlError, read_yaml

_LINE = regex(
    r"^(?P<head>(?P<indent>[ \t]*+)(?:-[ \t]*+)?)(?!#|(?<!-)$)"
    rf"(?:(?P<name>(?:{NAMES})\b|\w[\w -]*(?=:(?!\S)))(?P<colon> *:?[ \t]*))?.*",
    re.MULTILINE,
)
_IN_BRACES = regex(rf"\s*-?\s*(?:\{{|\w+: .*, (?:{NAMES}):.*\}}\s*\Z)")
_FIELD = regex(rf"(?P<gap>,?\s*)(?P<dash>- +)?\b(?:{NAMES})\b")
_COMMENT = regex(r"(?:\s+#(?: .*)?)*\s*\Z")
_MARKS = {"{": "an opening brace", "}": "a closing brace", '"': "a quote", ",": "a comma"}
_MAX_MENDED = 5000  # characters of one pair


class Margins(NamedTuple):
    dash: int
    field: int


def item_in(lines: str) -> Node | None:
    """The one pair that the lines hold, if they are valid."""
    holder = "k:\n"  # with it, they are as valid or invalid alone as in their block
    try:
        tree = read_yaml(holder + lines, -len(holder))
    except YamlError:
        return None
    listed = tree.children[1] if tree and len(tree.children) == 2 else None
    items = listed.children if listed and listed.kind == "sequence" else []
    return items[0] if len(items) == 1 and items[0].kind == "mapping" else None


def line_at(text: str, offset: int) -> Offsets:
    """Without its margin. If it is blank, the last line before it."""
    end = len(text[: line_end(text, offset)].rstrip())
    return end - len(text[text.rfind("\n", 0, end) + 1 : end].lstrip()), end


def slips_in(lines: str, margins: Margins) -> list[Flaw]:
    """One with no remedy is a line that is no part of the pair, which can be read without it."""
    found = [*_LINE.finditer(lines)] if len(lines) < _MAX_MENDED else []
    if found and _IN_BRACES.match(lines):
        head = " " * margins.dash + "- "
        mended = head + lines[found[0].end("head") :]
        return [*_margins(found[:1], [head])] if item_in(mended) else [*_in_braces(lines)]
    # The other lines go on with a value.
    opening = [
        line
        for line in found
        if line is found[0] or line["name"] in ORDER or len(line["indent"]) <= margins.field
        if not (_is_subitem(line, margins) and lines[: line.start()].rstrip().endswith(":"))
    ]
    fields = [line for line in opening if line["name"]]
    if fields and found[0][0].strip() == "-":  # the dash has a line of its own
        opening, heads = opening[1:], [" " * margins.field]
    else:
        heads = [(" " * margins.dash + "- ").ljust(margins.field)]
    slips = [*_margins(fields, heads + [" " * margins.field] * len(fields))]
    for line, after in zip(opening, [*opening[1:], None], strict=False):
        if line["name"]:
            slips += _in_field(line, after.start() if after else len(lines), margins)
        elif not (_is_subitem(line, margins) and _follows_an_item(line)):
            words = brief(line[0].strip())
            message = f"“{words}” is not a field. Each line of a pair is written as name: value"
            slips.append(Flaw(message, line_at(lines, line.start())))
    return slips


def _is_subitem(line: re.Match[str], margins: Margins) -> bool:
    return "-" in line["head"] and len(line["indent"]) == margins.field and not line["name"]


def _follows_an_item(line: re.Match[str]) -> bool:
    return line.string[slice(*line_at(line.string, max(line.start() - 1, 0)))].startswith("- ")


def _margins(lines: list[re.Match[str]], heads: list[str]) -> Iterator[Flaw]:
    """One slip for them all, as a whole pair is often pasted at another depth."""
    wrong = [(line, head) for line, head in zip(lines, heads, strict=False) if line["head"] != head]
    if not wrong:
        return
    line, head = wrong[0]
    has, needs = len(line["indent"]), len(head) - len(head.lstrip())
    if ("-" in head) != ("-" in line["head"]):
        what = (
            "A pair must start with a dash"
            if "-" in head
            else "Only a pair's first line has a dash"
        )
    elif "\t" in line["head"]:
        what = "This line is indented with a tab, and YAML takes only spaces"
    elif has != needs:
        what = f"This line is indented by {counted(has, 'space')}, and needs {needs}"
    else:
        what = f"The dash must be followed by {counted(len(head) - needs - 1, 'space')}"
    changes = [(each.span("head"), head) for each, head in wrong]
    remedy = Remedy("Line it up with the others", changes, safe=True)
    yield Flaw(what, line_at(line.string, line.start()), remedy)


def _in_field(line: re.Match[str], end: int, margins: Margins) -> Iterator[Flaw]:
    name, colon, start = line["name"], line["colon"], line.end("colon")
    value = line.string[start:end].rstrip()
    if ":" not in colon or (colon.endswith(":") and start < line.end()):
        what = "a space after its colon" if ":" in colon else "a colon after it"
        remedy = Remedy(f"Write “{name}: ”", [(line.span("colon"), ": ")], safe=True)
        yield Flaw(f"The name {name} needs {what}", (line.start("name"), start), remedy)
    if item_in(f"- k: {value}"):
        return
    if joined := next((f for f in _FIELD.finditer(value) if value[f.end() :][:1] == ":"), None):
        margin = " " * (margins.dash if joined["dash"] else margins.field)
        gap, span = ((start + joined.start(), start + joined.end(g)) for g in ("gap", 0))
        message = f"The field {joined[0].strip(' ,-')} must start a new line"
        remedy = Remedy("Start a new line", [(gap, f"\n{margin}")], safe=True)
        yield Flaw(message, (gap[1], span[1]), remedy)
        return
    words = _COMMENT.sub("", value, count=1) or value
    quote = words[0] if words[0] in "\"'" else ""
    span, is_safe = (start, start + len(words)), words[0] not in "\"'[{" and "#" not in value
    if quote and words.count(quote) == 1:
        what, words = "lacks its closing quote", words[1:]
    elif quote and words.endswith(quote):
        what, words = "has a quote or backslash inside its quotes", words[1:-1]
    elif quote:
        what = "goes on after its closing quote"
    else:
        cause = "holds a colon" if re.search(r":(?!\S)", words) else f"starts with {words[0]}"
        what = f"{cause}, so it needs quotes"
    remedy = Remedy("Quote the value", [(span, scalar(words, '"'))], is_safe)
    yield Flaw(f"The value of {brief(name)} {what}", span, remedy)


def _in_braces(lines: str) -> Iterator[Flaw]:
    """Tries each mark at the edges of each field."""
    end = len(lines.rstrip())
    tries = [(end, "}"), (end - 1, '"')]
    for field in _FIELD.finditer(lines):
        start = field.end("dash") if field["dash"] else field.start()
        tries += [(start, ","), (start, '"'), (start, "{"), (field.end(), ":")]
    for at, mark in tries:
        item = item_in(lines[:at] + mark + lines[at:])
        if item and all(key.text in ORDER for key, _ in item.entries()):
            what = _MARKS.get(mark, "a colon")
            remedy = Remedy(f"Add {what}", [((at, at), mark)])
            yield Flaw(f"This pair lacks {what}", line_at(lines, at), remedy)
            return
