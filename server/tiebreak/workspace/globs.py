"""Path patterns, written as in `.gitignore`."""

import re
from collections.abc import Callable, Sequence

Matcher = Callable[[str], bool]


def normalised(pattern: str) -> str:
    """`./` is the root. Raises ValueError for a path that no file of the project could have."""
    sign, path = ("!", pattern[1:]) if pattern.startswith("!") else ("", pattern)
    if ".." in path.split("/") or re.search(r"(?<!\\)\\\w", path):
        raise ValueError(f"write the pattern `{pattern}` from the root, with `/` and without `..`")
    plain = re.sub(r"(?:^\.)?(?:/\.(?=/|$)|/)+|^\.$", "/", path)
    return sign + ("/*" if plain == "/" else plain)


def matcher(patterns: Sequence[str]) -> Matcher:
    """Raises ValueError for a pattern that is not valid."""
    if not patterns:
        return lambda _: False
    from pathspec import GitIgnoreSpec  # slow to load, and most projects set no patterns

    return GitIgnoreSpec.from_lines(map(normalised, patterns)).match_file
