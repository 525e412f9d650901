"""Say which files a model would be given, and send nothing."""

from tiebreak.features.review.flows.selection import Extent, layouts_to_review, readings_of
from tiebreak.session.editor import Editor
from tiebreak.text.phrases import listed_files


async def run(editor: Editor) -> None:
    destination, workspace = editor.model().backend.destination, editor.workspace()
    layouts = layouts_to_review(workspace, editor.path)
    readings = readings_of(workspace, layouts, Extent(is_again=True))
    if not readings:
        editor.tell("A review would send nothing: this file is in no dossier that has text.")
        return
    files = sorted({path for each in readings for path in each.files})
    sent = f"A review would send {listed_files(files)} to {destination}."
    said = " ".join([sent, *(why for each in readings for why in each.withheld.values())])
    editor.log(said)  # an editor may cut a long message short
    editor.tell(said)


COMMANDS = {"tiebreak.showFiles": run}
