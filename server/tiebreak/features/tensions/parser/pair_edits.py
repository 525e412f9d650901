"""Changes to a pair's YAML that leave its comments, order and quoting as they are."""

import json
import re

from tiebreak.features.tensions.parser.flaws import Change
from tiebreak.features.tensions.parser.pairs import ORDER, VALUES, PairText
from tiebreak.text.escaping import one_line
from tiebreak.text.patterns import regex
from tiebreak.text.yaml_tree import Node

_PLAIN = regex(r"[^\W\d_][\w./ -]*(?<! )")
_NOT_TEXT = ("null", "true", "false", "yes", "no", "on", "off", "y", "n")


def scalar(text: str, style: str) -> str:
    """The text as a YAML value, in that style of quoting where the style can hold it."""
    text = one_line(text)
    text = "".join(each if each.isprintable() else "\ufffd" for each in text)
    if style == "'":
        return "'" + text.replace("'", "''") + "'"
    if not style and _PLAIN.fullmatch(text) and text.lower() not in _NOT_TEXT:
        return text
    return json.dumps(text, ensure_ascii=False)


def style_for(name: str, like: PairText | None) -> str:
    """The quoting of that field in another pair, or else of the fields most like it."""
    alike = VALUES if name in VALUES else ("a_finding", "overlap_topic")
    for each in (name, *alike) if like else ():
        if like and like.text(each):
            style = like.fields[each][1].style
            return style if style in ("", "'") else '"'
    return "" if name == ORDER[0] else '"'


def margin_at(text: str, offset: int) -> str:
    """What a new line needs in order to start in the same column."""
    return re.sub(r"[^>\t]", " ", text[text.rfind("\n", 0, offset) + 1 : offset])


def line_end(text: str, offset: int) -> int:
    return text.find("\n", offset) % (len(text) + 1)


def setting(entry: PairText, name: str, text: str) -> Change:
    """Gives a field a value, adding the field in its usual place if need be."""
    source, written = entry.source, scalar(text, style_for(name, entry))
    if name in entry.fields:
        key, value = entry.fields[name]
        written = scalar(text, value.style) if value.style in ("'", '"') else written
        if value.start < value.end:
            return (value.start, _end_of(entry, key, value)), written
        colon = source.find(":", key.end, entry.node.end)
        after = key.end if colon < 0 else colon + 1
        return (after, after), f"{':' if colon < 0 else ''} {written}"
    earlier = [entry.fields[each] for each in ORDER[: ORDER.index(name)] if each in entry.fields]
    first = entry.node.children[0].start if entry.fields else entry.node.start + 1
    is_flow = entry.node.style == "flow"
    parting = ", " if is_flow else f"\n{margin_at(source, first)}"
    if not earlier:
        return (first, first), f"{name}: {written}{parting if entry.fields else ''}"
    end = _end_of(entry, *earlier[-1])
    end = end if is_flow else line_end(source, end)
    return (end, end), f"{parting}{name}: {written}"


def removing(entry: PairText, name: str) -> Change:
    source, (key, value) = entry.source, entry.fields[name]
    start, end = key.start, _end_of(entry, key, value)
    entries = entry.node.entries()
    index = entries.index((key, value))
    if index == 0:
        return (start, entries[1][0].start if entries[1:] else end), ""
    if entry.node.style == "flow":
        return (_end_of(entry, *entries[index - 1]), end), ""
    last = line_end(source, end)
    if comment := source[end:last].strip():
        return (start, last), comment
    return (source.rfind("\n", 0, start), last), ""


def _end_of(entry: PairText, key: Node, value: Node) -> int:
    """A block of text ends after its last word, and an empty value after its colon."""
    return key.start + len(entry.source[key.start : value.end].rstrip())
