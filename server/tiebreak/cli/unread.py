"""The files that were not read, as `doctor` lists them."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from tiebreak.workspace.root import shown
from tiebreak.workspace.settings import FILE_NAME
from tiebreak.workspace.unread import Unread, pattern_for
from tiebreak.workspace.workspace import Workspace

_MOST_LISTED = 20  # of one folder's files, where nothing in it is read


def unread_lines(
    workspace: Workspace, unread: Sequence[Unread], read: Collection[str]
) -> Iterator[str]:
    by_reason = defaultdict(list)
    for each in unread:
        by_reason[each.reason].append(each)
    for reason, files in by_reason.items():
        others = [*read, *(each.path for each in unread if each.reason != reason)]
        counts = _by_folder([each.path for each in files], others)
        yield f"  Because {reason}:"
        for path, count in counts.items():
            yield f"    {shown(workspace.root, path)}{f'/ ({count} files)' if count > 1 else ''}"
        if files[0].can_be_included:
            patterns = [*workspace.settings.include, *map(pattern_for, counts)]
            line = f"include = {json.dumps(patterns, ensure_ascii=False)}"
            yield f"    To read {'them' if files[1:] else 'it'}, put in {FILE_NAME}: {line}"


def _by_folder(paths: Sequence[str], others: Sequence[str]) -> Counter[str]:
    """A tool installs hundreds of files, which are then shown as their folder."""
    mixed = {folder for path in others for folder in _folders_above(path)}
    sizes = Counter(folder for path in paths for folder in _folders_above(path))
    whole = {folder for folder, size in sizes.items() if size > _MOST_LISTED} - mixed
    return Counter(next((f for f in _folders_above(path) if f in whole), path) for path in paths)


def _folders_above(path: str) -> list[str]:
    return [path[: index + 1] for index, letter in enumerate(path) if letter == "/"]
