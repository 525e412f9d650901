"""A model proposes pairs of papers."""

import posixpath

from tiebreak.features.tensions.flows.candidates import Proposal, checked, request_for
from tiebreak.session.calls import permitted_model, sending
from tiebreak.session.document_edits import document_at
from tiebreak.session.host import Dispatch, Host
from tiebreak.session.jobs import Job


async def propose_pairs(host: Host, path: str) -> Proposal:
    """It adds none: the scholar picks among them."""
    workspace = host.workspace()
    request = request_for(document_at(workspace, path))
    model = await permitted_model(host, [path])
    job = Job(workspace.root, posixpath.dirname(path), ("pairs", path))
    with host.session.jobs.running(job, "A search for pairs"):
        async with sending(host, Dispatch(model, [path], "the text", "for pairs of papers")):
            answer = await model.answer(request, [path])
    return checked(answer["pairs"], document_at(host.workspace(), path))
