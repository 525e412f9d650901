"""Give the consent that the editor could not ask for."""

from tiebreak.session.editor import Editor


async def run(editor: Editor, destination: str) -> None:
    editor.session.consent.give_late(destination)
    editor.tell("Agreed. Nothing has been sent yet: make your request again.")


COMMANDS = {"tiebreak.agree": run}
