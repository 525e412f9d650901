"""A saved conclusion, and the inputs that it links to."""

from tiebreak.documents.links import path_in
from tiebreak.features.mediation.flows.draft import Draft
from tiebreak.features.mediation.flows.inputs import Inputs, reports_at
from tiebreak.features.mediation.flows.weights import EQUAL
from tiebreak.features.mediation.parser.brief import brief_of
from tiebreak.features.mediation.parser.conclusion import Mode, conclusion_in
from tiebreak.features.mediation.parser.grouping import linked_file, mediation_layouts
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.outcome import ActionError
from tiebreak.session.document_edits import document_at
from tiebreak.workspace.file_text import is_inside
from tiebreak.workspace.workspace import Workspace

_REPORT = "report of "


def reopen(workspace: Workspace, path: str) -> Draft:
    document = document_at(workspace, path)
    if conclusion_in(document) is None:
        raise ActionError(f"{path} is no Mediated Conclusion or Express Verification.")
    brief = _brief_path(workspace, path)
    return Draft(document, brief_of(document_at(workspace, brief)) if brief else None)


def _brief_path(workspace: Workspace, conclusion: str) -> str | None:
    layouts = mediation_layouts(conclusion, workspace.files.tree(conclusion))
    briefs = (each for layout in layouts for each in layout.borrowed)
    return next((each for each in briefs if is_inside(workspace.root, each)), None)


def inputs_of(workspace: Workspace, draft: Draft) -> Inputs:
    """A conclusion may come from anyone, so its links lead only to the project's Markdown."""
    conclusion, source = draft.conclusion, draft.document
    linked = {
        line.label.removeprefix(_REPORT): line.span.section.text[line.span.start :].split("\n")[0]
        for line in conclusion.lines(Part.PARAMETERS)
        if line.label.startswith(_REPORT)
    }
    names = conclusion.teams
    if conclusion.is_express:
        names = tuple(name.title() for name in linked)[:1] or names[:1]
    paths = []
    for name in names:
        target = path_in(linked.get(name.lower(), ""))
        if not target:
            raise ActionError(
                f"{source.path} does not say where the report of {name} is. "
                f"Add `- Report of {name}: FILE.md` to its parameters."
            )
        path = linked_file(target, source.path, workspace.files.tree(source.path))
        if path is None or not is_inside(workspace.root, path):
            raise ActionError(
                f"The report of {name}, {target}, is no Markdown file of this project."
            )
        paths.append(path)
    questions = tuple(each.wording for each in draft.brief.questions) if draft.brief else ()
    mode = conclusion.mode or (Mode.WEIGHTED if conclusion.table else Mode.QUALITATIVE)
    reports, brief = reports_at(workspace, paths), _brief_path(workspace, source.path)
    return Inputs(
        reports, names, brief, draft.brief, questions, mode, EQUAL, conclusion_path=source.path
    )
