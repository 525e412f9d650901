"""Puts a draft in its file, without losing anything that a person wrote."""

import os
import posixpath
from difflib import SequenceMatcher
from itertools import count

from tiebreak.features.mediation.flows.draft import Draft, scaffold
from tiebreak.features.mediation.flows.inputs import Inputs
from tiebreak.features.mediation.parser.outcome import Approval, approval_of, proposal_of, winner_of
from tiebreak.findings import Edit, Location
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.document_edits import document_at, overwritten, wrote
from tiebreak.workspace import writer
from tiebreak.workspace.workspace import Workspace


def default_path(workspace: Workspace, inputs: Inputs, *, may_be_numbered: bool) -> str:
    """Beside the first report. A number leaves alone the work that is there."""
    name = "express-verification" if inputs.is_express else "mediated-conclusion"
    stem = posixpath.join(posixpath.dirname(inputs.reports[0].path), name)
    path, numbers = f"{stem}.md", count(2)
    while may_be_numbered and not is_free(workspace, inputs, path):
        path = f"{stem}-{next(numbers)}.md"
    return path


def is_free(workspace: Workspace, inputs: Inputs, path: str) -> bool:
    """The scaffold of these very inputs holds nobody's work."""
    if path not in workspace.files.unsaved and not os.path.lexists(workspace.root / path):
        return True
    document = workspace.document(path)
    return document is not None and document.source.text == scaffold(inputs, path).text


def refuse_if_taken(workspace: Workspace, inputs: Inputs, path: str, force: bool) -> None:
    file = writer.writable(workspace.root, path)
    if file.is_dir() or any(file == (workspace.root / each).resolve() for each in inputs.files):
        raise ActionError(f"{path} is a folder or one of the inputs. Choose another --output.")
    if not force and not is_free(workspace, inputs, path):
        raise ActionError(f"{path} exists. Give --force to replace it, or another --output.")


def save_new(workspace: Workspace, inputs: Inputs, draft: Draft, force: bool) -> Outcome:
    with writer.locked(workspace.root):
        try:
            refuse_if_taken(workspace, inputs, draft.path, force)
        except ActionError as error:
            raise ActionError(str(error), details=draft.text) from None
        edits = overwritten(workspace, draft.path, draft.text)
    message = f"{wrote(workspace, draft.path)} {summary_of(draft)}"
    return Outcome(message, edits, Location(draft.path, 1, 1, 1, 1))


def summary_of(draft: Draft) -> str:
    conclusion, proposal = draft.conclusion, proposal_of(draft.conclusion)
    sentences = [f"Gate: {draft.gate.summary}."]
    if winner := winner_of(conclusion):
        sentences.append(f"Stronger team: {winner}.")
    if proposal and proposal.words.upper() == "YES" and approval_of(conclusion) is Approval.PENDING:
        sentences.append("Appendix D is proposed, and waits for your approval.")
    return " ".join(sentences)


def changed(workspace: Workspace, earlier: str, draft: Draft, message: str) -> Outcome:
    """The draft's changes to `earlier`, moved past whatever has been typed since."""
    path = draft.path
    old, new, now = (
        t.split("\n") for t in (earlier, draft.text, document_at(workspace, path).source.text)
    )
    blocks = SequenceMatcher(None, old, now).get_matching_blocks()
    moved = {start + step: to + step for start, to, size in blocks for step in range(size)}
    edits = []
    # Each change takes in a line on either side, so that an insertion has a place.
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes(1):
        (_, start, _, new_start, _), (_, _, end, _, new_end) = group[0], group[-1]
        first = moved.get(start)
        if first is None or now[first : first + end - start] != old[start:end]:
            raise ActionError(
                f"{path} was edited in the same place meanwhile, so it was left as it is.",
                details=draft.text,
            )
        last, quote = first + end - start, "\n".join(old[start:end])
        at = Location(path, first + 1, 1, last, len(now[last - 1]) + 1, quote)
        edits.append(Edit(at, "\n".join(new[new_start:new_end])))
    return Outcome(f"{message} {summary_of(draft)}", (*edits,))
