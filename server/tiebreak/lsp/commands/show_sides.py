"""Go to the other side of a conflict. A client may take this over, and show the sides together."""

from typing import Any

from tiebreak.session.editor import Editor


async def run(editor: Editor, places: list[dict[str, Any]]) -> None:
    for place in places[:2][-1:]:
        await editor.go_to(place)


COMMANDS = {"tiebreak.showSides": run}
