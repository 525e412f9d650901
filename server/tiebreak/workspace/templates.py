"""Fills the templates. In a Markdown template every value is escaped, unless it is `Markdown`."""

import posixpath
from functools import cache
from pathlib import Path
from string import ascii_uppercase
from typing import TYPE_CHECKING
from urllib.parse import quote

from tiebreak.text.escaping import escape_markdown

if TYPE_CHECKING:
    import jinja2

_FEATURES = Path(__file__).parents[1] / "features"


class Markdown(str):
    """Text that Tiebreak composed, and that needs no escaping."""


def render(name: str, **values: object) -> str:
    """`review/prompt.txt` is `features/review/templates/prompt.txt.j2`."""
    return _environment(name.endswith(".md")).get_template(f"{name}.j2").render(values)


def link(path: str, seen_from: str, label: str = "", line: int = 0) -> Markdown:
    root = "/ " * path.count("../")  # deep enough for a file that lies outside the project
    relative = posixpath.relpath(f"{root}/{path}", f"{root}/{posixpath.dirname(seen_from)}")
    target = quote(relative, errors="replace")
    anchor = f"#L{line}" if line else ""
    return Markdown(f"[{escape_markdown(label or posixpath.basename(path))}]({target}{anchor})")


def letter(index: int) -> str:
    rounds, rest = divmod(index, len(ascii_uppercase))
    return (letter(rounds - 1) if rounds else "") + ascii_uppercase[rest]


@cache
def _environment(is_markdown: bool) -> "jinja2.Environment":
    import jinja2  # megabytes that a server need not hold until it writes something

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_template),
        undefined=jinja2.StrictUndefined,
        finalize=_as_text if is_markdown else None,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(link=link, letter=letter)
    return environment


def _template(name: str) -> str:
    feature, file = name.split("/")
    return (_FEATURES / feature / "templates" / file).read_text(encoding="utf-8")


def _as_text(value: object) -> str:
    return value if isinstance(value, Markdown) else escape_markdown(str(value))
