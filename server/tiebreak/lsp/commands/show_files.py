"""Say which files a model would be given, and send nothing."""

from tiebreak.features.review.flows.review import layouts_to_review, readings_of
from tiebreak.features.tiebreaker.flows.compare import files_in
from tiebreak.lsp.model_calls import model_at
from tiebreak.lsp.outcomes import current_project, failures_shown
from tiebreak.lsp.server import Server
from tiebreak.text.phrases import listed_files

NAME = "tiebreak.showFiles"


async def run(server: Server, uri: str) -> None:
    with failures_shown(server):
        destination = model_at(server, uri).backend.destination
        workspace, path = current_project(server, uri).workspace, server.projects.locate(uri)[1]
        readings = readings_of(workspace, layouts_to_review(workspace, path))
        if not readings:
            server.tell("A review would send nothing: this file is in no dossier that has text.")
            return
        sent = f"A review would send {listed_files(files_in(readings))} to {destination}."
        said = " ".join([sent, *(why for each in readings for why in each.withheld.values())])
        server.log(said)  # an editor may cut a long message short
        server.tell(said)
