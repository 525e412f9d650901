"""The file that a piece of Markdown points to."""

from urllib.parse import unquote

from tiebreak.text.patterns import regex

_LINK = regex(r"(?i)\]\(<?([^()<>#\n]+)[^()\n]*\)|([\w.%/-]+\.(?:md|markdown))\b")


def path_in(markdown: str) -> str:
    """Where its link leads, else the Markdown file that it names."""
    paths = sorted(_LINK.findall(markdown[:1000]), key=lambda found: not found[0])
    return unquote("".join(paths[0]).strip()) if paths else ""
