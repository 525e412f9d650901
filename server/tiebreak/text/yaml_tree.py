"""YAML as a tree of text values, with offsets in characters."""

from itertools import accumulate
from typing import Any, Literal

from msgspec import Struct, field

from tiebreak.text.patterns import regex

MAX_DEPTH = 50
MAX_ALIASES = 100

# libyaml would end a line at most of these.
_ODD_SPACE = regex("[\u2028\u2029\u0085\u00a0]")
_NULLS = frozenset(("", "~", "null", "Null", "NULL"))


class YamlError(ValueError):
    def __init__(self, problem: str, offset: int) -> None:
        super().__init__(problem)
        self.offset = offset


class YamlLimitError(YamlError):
    """It may be valid, but it is not read."""


class Node(Struct, eq=False):
    kind: Literal["scalar", "sequence", "mapping"]
    start: int
    end: int
    text: str = ""  # a scalar's value; empty for null
    style: str = ""  # a scalar's quote or block mark; "flow" for [...] and {...}
    children: list["Node"] = field(default_factory=list)  # of a mapping: key, value, key, ...

    def entries(self) -> list[tuple["Node", "Node"]]:
        if self.kind != "mapping":
            return []
        return list(zip(self.children[::2], self.children[1::2], strict=True))

    def get(self, key: str) -> "Node | None":
        return next((value for name, value in self.entries() if name.text.lower() == key), None)

    def scalars(self) -> list["Node"]:
        """The node itself, or a sequence's own scalars; nulls are left out."""
        nodes = self.children if self.kind == "sequence" else [self]
        return [node for node in nodes if node.text]


def read_yaml(text: str, offset: int = 0) -> Node | None:
    """The first document in `text`, whose place in a larger text is `offset`.

    An alias repeats a scalar and leaves a collection empty, so no input can multiply itself.
    """
    import yaml  # slow to load, and many plans have none

    text = _ODD_SPACE.sub(" ", text)
    line_starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=offset))

    def at(mark: Any) -> int:
        if mark is None:
            return offset
        line = min(mark.line, len(line_starts) - 1)
        return min(line_starts[line] + mark.column, offset + len(text))

    top = Node("sequence", offset, offset)
    open_nodes, anchors, aliases = [top], {}, 0
    try:
        for event in yaml.parse(text, Loader=yaml.CSafeLoader):
            start, end = at(event.start_mark), at(event.end_mark)
            if isinstance(event, yaml.ScalarEvent):
                value = "" if not event.style and event.value in _NULLS else event.value
                anchors[event.anchor] = value
                open_nodes[-1].children.append(Node("scalar", start, end, value, event.style or ""))
            elif isinstance(event, yaml.AliasEvent):
                if (aliases := aliases + 1) > MAX_ALIASES:
                    raise YamlLimitError(f"more than {MAX_ALIASES} aliases", start)
                value = anchors.get(event.anchor, "")
                open_nodes[-1].children.append(Node("scalar", start, end, value, "*"))
            elif isinstance(event, yaml.CollectionStartEvent):
                if len(open_nodes) > MAX_DEPTH:
                    raise YamlLimitError(f"nested more than {MAX_DEPTH} deep", start)
                is_mapping = isinstance(event, yaml.MappingStartEvent)
                node = Node("mapping" if is_mapping else "sequence", start, end)
                node.style = "flow" if event.flow_style else ""
                open_nodes[-1].children.append(node)
                open_nodes.append(node)
            elif isinstance(event, yaml.CollectionEndEvent):
                node = open_nodes.pop()
                node.end = end if node.style or not node.children else node.children[-1].end
            elif isinstance(event, yaml.DocumentEndEvent):
                break
    except yaml.MarkedYAMLError as error:
        # libyaml reads ahead, so its own limit can come before ours.
        kind = YamlLimitError if "nesting depth" in (error.problem or "") else YamlError
        raise kind(error.problem or "not valid YAML", at(error.problem_mark)) from error
    except (yaml.YAMLError, UnicodeEncodeError) as error:
        raise YamlError("holds a character that YAML does not allow", offset) from error
    return top.children[0] if top.children else None
