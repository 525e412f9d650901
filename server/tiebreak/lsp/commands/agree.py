"""Give the consent that the editor could not ask for."""

from tiebreak.lsp.server import Server

NAME = "tiebreak.agree"


async def run(server: Server, _uri: str, destination: str) -> None:
    server.session.consent.give_late(destination)
    server.tell("Agreed. Nothing has been sent yet: make your request again.")
