"""Changes to a pair's YAML that leave its comments, order and quoting as they are."""

import json
import re

from tiebreak.features.tensions.parser.pairs import ORDER, VALUES, Pair, PairText
from tiebreak.language.mentions import Offsets
from tiebreak.text.escaping import one_line
from tiebreak.text.patterns import regex
from tiebreak.text.yaml_tree import Node

Change = tuple[Offsets, str]  # in the pair's section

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


def setting(pair: Pair, name: str, text: str) -> Change:
    """Gives a field a value, adding the field in its usual place if need be."""
    entry, source = pair.entry, pair.section.text
    if name in entry.fields:
        key, value = entry.fields[name]
        written = scalar(text, value.style if _is_quoted(value) else style_for(name, entry))
        start, end = pair.offset + value.start, _end_of(pair, key, value)
        if value.start < value.end:
            return (start, end), written
        colon = source.find(":", pair.offset + key.end, pair.whole[1])
        after = pair.offset + key.end if colon < 0 else colon + 1
        return (after, after), f"{':' if colon < 0 else ''} {written}"
    field = f"{name}: {scalar(text, style_for(name, entry))}"
    earlier = [entry.fields[each] for each in ORDER[: ORDER.index(name)] if each in entry.fields]
    first = pair.offset + (entry.node.children[0].start if entry.fields else entry.node.start + 1)
    is_flow = entry.node.style == "flow"
    if not earlier:
        parting = (", " if entry.fields else "") if is_flow else f"\n{margin_at(source, first)}"
        return (first, first), field + parting
    end = _end_of(pair, *earlier[-1])
    if is_flow:
        return (end, end), f", {field}"
    end = _line_end(source, end)
    return (end, end), f"\n{margin_at(source, first)}{field}"


def removing(pair: Pair, name: str) -> Change:
    source, (key, value) = pair.section.text, pair.entry.fields[name]
    start, end = pair.offset + key.start, _end_of(pair, key, value)
    entries = pair.entry.node.entries()
    index = entries.index((key, value))
    if index == 0:
        return (start, pair.offset + entries[1][0].start if entries[1:] else end), ""
    if pair.entry.node.style == "flow":
        return (_end_of(pair, *entries[index - 1]), end), ""
    line_end = _line_end(source, end)
    if comment := source[end:line_end].strip():
        return (start, line_end), comment
    return (source.rfind("\n", 0, start), line_end), ""


def _is_quoted(value: Node) -> bool:
    return value.style in ("'", '"')


def _end_of(pair: Pair, key: Node, value: Node) -> int:
    """A block of text ends after its last word, and an empty value after its colon."""
    start = pair.offset + key.start
    return start + len(pair.section.text[start : pair.offset + value.end].rstrip())


def _line_end(text: str, offset: int) -> int:
    return text.find("\n", offset) % (len(text) + 1)
