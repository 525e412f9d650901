"""The YAML at the top of a document."""

from tiebreak.documents.caches import derived
from tiebreak.documents.roles import Role
from tiebreak.documents.section import Form, Listing, Section, Statement
from tiebreak.documents.statements import MAX_STATEMENT
from tiebreak.text.blocks import Block, Shape
from tiebreak.text.outline import FRONT_MATTER
from tiebreak.text.source import plain
from tiebreak.text.yaml_tree import Node, YamlError, YamlLimitError, read_yaml


def fields(section: Section) -> Node:
    """The front matter as a mapping, which is empty while it is half typed."""
    tree = _tree(section)
    return tree if isinstance(tree, Node) and tree.kind == "mapping" else Node("mapping", 0, 0)


def limit_passed(section: Section) -> YamlLimitError | None:
    tree = _tree(section) if section.is_front_matter else None
    return tree if isinstance(tree, YamlLimitError) else None


@derived
def _tree(section: Section) -> Node | YamlError | None:
    found = FRONT_MATTER.match(section.text) if section.is_front_matter else None
    try:
        return read_yaml(found[1], found.start(1)) if found else None
    except YamlError as error:
        return error.with_traceback(None)


def read_fields(section: Section) -> None:
    """Nested values are statements, such as what must hold when a plan is done.

    Values at the top describe the file itself, and say nothing of what is built.
    """
    for _, value in fields(section).entries():
        if value.kind == "mapping":
            _read(section, value, section.role)


def _read(section: Section, node: Node, role: Role) -> None:
    listing = Listing(Block(Shape.LIST, node.start, node.end), None)
    for child in [value for _, value in node.entries()] or node.children:
        if child.kind != "scalar":
            _read(section, child, role)
        elif child.text:
            quote = int(child.style in ("'", '"'))
            start, end = child.start + quote, min(child.end - quote, child.start + MAX_STATEMENT)
            text = plain(section.text[start:end]).replace("\n", " ")
            block = Block(Shape.PARAGRAPH, start, end)
            statement = Statement(section, start, text, Form.FIELD, role, block, None, listing)
            listing.items.append(statement)
            section.statements.append(statement)
