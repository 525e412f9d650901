"""Composes and writes the three files, and never over a person's work."""

import os
from datetime import date

from tiebreak.documents.seal import is_as_sealed, is_json_as_sealed
from tiebreak.features.synthesis.flows import research_mode, review_mode
from tiebreak.features.synthesis.flows.advice import Advice, NoAdvice
from tiebreak.features.synthesis.flows.composition import Synthesis, finished
from tiebreak.features.synthesis.flows.inputs import Gathered
from tiebreak.features.synthesis.parser.companions import FINDINGS, SIDECAR, SYNTHESIS
from tiebreak.outcome import ActionError, failing_on
from tiebreak.text.source import Source
from tiebreak.workspace import writer
from tiebreak.workspace.file_text import read_text
from tiebreak.workspace.workspace import Workspace


def in_the_way(workspace: Workspace, gathered: Gathered) -> list[str]:
    """The names of the files that someone else wrote or changed, on disk or in an editor."""
    names = []
    for name, is_ours in ((SYNTHESIS, is_as_sealed), (FINDINGS, is_json_as_sealed)):
        path = gathered.path_of(name)
        file = workspace.root / path
        saved = read_text(file, path) if os.path.lexists(file) else ""
        texts = saved, workspace.files.unsaved.get(path, "")
        if not all(
            isinstance(t, str) and (not Source(t).text.strip() or is_ours(t)) for t in texts
        ):
            names.append(name)
    return names


def not_ours(names: list[str]) -> str:
    were = "was" if len(names) == 1 else "were"
    return f"{' and '.join(names)} {were} written or changed by someone else"


def refuse_if_it_cannot_be_saved(workspace: Workspace, gathered: Gathered) -> None:
    """A model's answer costs money, so this is asked before as well as after."""
    for name in (FINDINGS, SYNTHESIS, SYNTHESIS + SIDECAR):
        path = gathered.path_of(name)
        with failing_on(writer.WriteError):
            target = writer.writable(workspace.root, path)
        if target.is_dir() or (workspace.root / path).is_symlink():
            raise ActionError(f"Cannot write {path}: it is a folder or a link.")
    if not gathered.options.force and (names := in_the_way(workspace, gathered)):
        raise ActionError(f"Nothing was written: {not_ours(names)}. Use --force to replace that.")


def save(workspace: Workspace, gathered: Gathered, advice: Advice | NoAdvice) -> Synthesis:
    mode = review_mode if gathered.is_review else research_mode
    synthesis = finished(mode.draft_of(gathered, advice), gathered, advice, date.today())
    refuse_if_it_cannot_be_saved(workspace, gathered)
    for path, text in synthesis.files.items():
        write = writer.replace if os.path.lexists(workspace.root / path) else writer.create
        with failing_on(writer.WriteError):
            write(workspace.root, path, text)
    return synthesis
