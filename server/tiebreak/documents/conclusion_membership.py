"""What grouping needs from a conclusion: how much of the file it is, and the brief it names."""

from urllib.parse import unquote

from msgspec import Struct

from tiebreak.documents.conclusion_outline import opens_as_conclusion
from tiebreak.documents.kinds import is_project_file
from tiebreak.text.patterns import regex

_BRIEF_LINE = regex(r"(?im)^[-*+•>_\s]{0,12}(?:research |interview )?brief[*_ ]*:(?P<value>.*)")
_LINK = regex(r"(?i)\]\(<?([^()<>#\n]+)[^()\n]*\)|([\w.%/-]+\.(?:md|markdown))\b")


class Membership(Struct, frozen=True):
    is_whole: bool  # False for one section of another document, or for a lone scoring table
    brief: str | None  # its path as written; empty if there is said to be none


def membership_of(path: str, text: str) -> Membership | None:
    is_whole = opens_as_conclusion(text)
    if is_whole is None or (is_project_file(path) and ("template" in path.lower() or not is_whole)):
        return None
    line = _BRIEF_LINE.search(text)
    return Membership(is_whole, path_in(line["value"]) if line else None)


def path_in(markdown: str) -> str:
    """Where its link leads, else the Markdown file that it names."""
    paths = sorted(_LINK.findall(markdown[:1000]), key=lambda found: not found[0])
    return unquote("".join(paths[0]).strip()) if paths else ""
