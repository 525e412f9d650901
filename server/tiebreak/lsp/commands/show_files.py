"""Say which files a model would be given, and send nothing."""

from tiebreak.features.review.flows.reading import files_read
from tiebreak.features.review.flows.selection import layouts_to_review, readings_of
from tiebreak.lsp.host import EditorHost
from tiebreak.lsp.server import Server
from tiebreak.text.phrases import listed_files

NAME = "tiebreak.showFiles"


async def run(server: Server, uri: str) -> None:
    host = EditorHost(server, uri)
    destination, workspace = host.model().backend.destination, host.workspace()
    readings = readings_of(workspace, layouts_to_review(workspace, host.path))
    if not readings:
        server.tell("A review would send nothing: this file is in no dossier that has text.")
        return
    sent = f"A review would send {listed_files(files_read(readings))} to {destination}."
    said = " ".join([sent, *(why for each in readings for why in each.withheld.values())])
    server.log(said)  # an editor may cut a long message short
    server.tell(said)
