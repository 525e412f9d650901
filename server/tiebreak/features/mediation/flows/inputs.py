"""The reports, the brief and the user's options, read and checked before anything is spent."""

import os
import posixpath
import re
from collections.abc import Sequence
from decimal import Decimal

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.documents.kinds import stem_of
from tiebreak.documents.section import Form
from tiebreak.features.mediation.flows.options import Options
from tiebreak.features.mediation.flows.weights import EQUAL, read_weights
from tiebreak.features.mediation.parser.brief import Brief, Mode, brief_of
from tiebreak.features.mediation.parser.conclusion import TEAMS, Conclusion
from tiebreak.features.mediation.parser.fields import path_at
from tiebreak.features.mediation.parser.grouping import brief_in, linked_file, mediation_layouts
from tiebreak.features.mediation.parser.membership import CONCLUSION
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.outcome import ActionError, BadSettings
from tiebreak.session.document_edits import document_at
from tiebreak.text.escaping import one_line
from tiebreak.text.patterns import regex
from tiebreak.workspace.file_text import is_inside
from tiebreak.workspace.workspace import Workspace

MAX_QUESTIONS = 20
_NAME = regex(r"[^\W\d_](?:[^\W_]| (?=\w)){0,29}")
_TAKEN = regex(
    r"(?i)\b(?:team|position|parity|comparable|tie|draw|neither|report|score|weights?|delta|diff\w*"
    r"|strengths?|weakness\w*|thesis|evidence|conclusions?|mediator|evaluation|pending)\b"
)


class Inputs(Struct, frozen=True):
    reports: tuple[Document, ...]
    names: tuple[str, ...]
    brief: Brief | None
    questions: tuple[str, ...]
    mode: Mode
    weights: dict[str, Decimal]  # in per cent, by dimension
    gaps: Sequence[str] = ()
    appendix_d: bool | None = None
    conclusion_path: str | None = None  # of the one that is being changed

    @property
    def files(self) -> list[str]:
        """All that a model is given text of."""
        others = filter(None, (self.brief.path if self.brief else None, self.conclusion_path))
        return [*(report.path for report in self.reports), *others]

    @property
    def is_express(self) -> bool:
        return len(self.reports) == 1

    @property
    def is_scored(self) -> bool:
        return self.mode is not Mode.QUALITATIVE

    @property
    def main_question(self) -> str:
        return self.brief.main_question if self.brief else ""


def gather(workspace: Workspace, first: str, options: Options) -> Inputs:
    reports = _reports_at(workspace, [first, *([options.second] if options.second else [])])
    for report in reports:
        member = workspace.files.affiliation(report.path).membership(CONCLUSION)
        if member and member.is_whole:
            raise BadSettings(
                f"{report.path} is a conclusion, and not a report. To change it, give --revise, "
                "--section or --appendix-d."
            )
    if len(reports) == 1 and (options.mode or options.weights or options.appendix_d):
        raise BadSettings(
            "One report gets an Express Verification, which has no mode, weights or appendix."
        )
    path = options.brief or _brief_beside(workspace, reports)
    brief = brief_of(document_at(workspace, path)) if path else None
    asked = [*(each.wording for each in (brief.questions if brief else ())), *options.questions]
    questions = tuple(dict.fromkeys(filter(None, map(one_line, asked))))
    if len(questions) > MAX_QUESTIONS:
        raise ActionError(
            f"There are {len(questions)} key questions. The limit is {MAX_QUESTIONS}."
        )
    stated = Mode(options.mode) if options.mode else brief.mode if brief else None
    if options.weights and stated is Mode.QUALITATIVE:
        raise BadSettings("The mode is qualitative, which has no weights. Choose weighted or both.")
    gaps = []
    if brief is None and not questions:
        gaps.append("There is no brief, so nothing says what the reports had to answer.")
    elif not questions:
        gaps.append("The brief lists no key questions.")
    if brief and not stated and len(reports) > 1:
        gaps.append("The brief names no evaluation mode, so Weighted Scoring was used.")
    weights = read_weights(options.weights) if options.weights else EQUAL
    if brief and not options.weights and stated is not Mode.QUALITATIVE and _sets_weights(brief):
        try:
            weights = read_weights(brief.weights)
        except BadSettings as error:
            raise ActionError(f"{path}: {error}") from None
    names, mode = _names(options.names, reports), stated or Mode.WEIGHTED
    return Inputs(reports, names, brief, questions, mode, weights, gaps, options.appendix_d)


def brief_for(workspace: Workspace, conclusion: str) -> Brief | None:
    layouts = mediation_layouts(conclusion, workspace.files.tree(conclusion))
    paths = [each for x in layouts for each in x.borrowed if is_inside(workspace.root, each)]
    return brief_of(document_at(workspace, paths[0])) if paths else None


def inputs_of(workspace: Workspace, conclusion: Conclusion) -> Inputs:
    """A conclusion may come from anyone, so its links lead only to the project's Markdown."""
    own, brief, paths = conclusion.document.path, conclusion.brief, []
    linked = {
        line.label.removeprefix("report of "): path_at(line.span)
        for line in conclusion.lines(Part.PARAMETERS)
        if line.label.startswith("report of ")
    }
    first = tuple(name.title() for name in linked)[:1] or conclusion.teams[:1]
    names = first if conclusion.is_express else conclusion.teams
    for name in names:
        if not (target := linked.get(name.lower())):
            raise ActionError(
                f"{own} does not say where the report of {name} is. "
                f"Add `- Report of {name}: FILE.md` to its parameters."
            )
        path = linked_file(target, own, workspace.files.tree(own))
        if path is None or not is_inside(workspace.root, path):
            raise ActionError(f"The report of {name}, {target}, is not in the project's Markdown.")
        paths.append(path)
    questions = tuple(each.wording for each in brief.questions) if brief else ()
    mode = conclusion.mode or (Mode.WEIGHTED if conclusion.table else Mode.QUALITATIVE)
    reports = _reports_at(workspace, paths)
    return Inputs(reports, names, brief, questions, mode, EQUAL, conclusion_path=own)


def _reports_at(workspace: Workspace, paths: Sequence[str]) -> tuple[Document, ...]:
    if len({os.path.realpath(workspace.root / path) for path in paths}) < len(paths):
        raise BadSettings("The two reports are the same file.")
    reports = tuple(document_at(workspace, path) for path in paths)
    for report in reports:
        if all(each.form is Form.HEADING for s in report.sections for each in s.statements):
            raise ActionError(f"{report.path} has no text, so there is nothing to evaluate.")
    return reports


def _sets_weights(brief: Brief) -> bool:
    """`Default` and `Equal, 20% each` do not."""
    numbers = {*re.findall(r"\d+", brief.weights)}
    is_equal = "20" in numbers and re.search(r"(?i)\b(?:equal|default|each)", brief.weights)
    return bool(numbers - {"5", "20", "100"} if is_equal else numbers)


def _brief_beside(workspace: Workspace, reports: Sequence[Document]) -> str | None:
    found = brief_in(posixpath.dirname(reports[0].path), workspace.files)
    is_report = any(report.path == found for report in reports)
    return found if found and not is_report and is_inside(workspace.root, found) else None


def _names(given: Sequence[str], reports: Sequence[Document]) -> tuple[str, ...]:
    if not given:
        called = f"{stem_of(reports[0].path)} {reports[0].title.text if reports[0].title else ''}"
        is_beta = re.search(r"(?i)^beta\b|\bteam.beta\b", called) and "alpha" not in called.lower()
        return (TEAMS[::-1] if is_beta else TEAMS)[: len(reports)]
    names = tuple(map(one_line, given))
    own = " ".join(names).lower().split()
    if len(names) != len(reports) or len({*own}) < len(own):
        raise BadSettings("Give one name for each report, with no word in common.")
    for name in names:
        if not _NAME.fullmatch(name) or _TAKEN.search(name):
            raise BadSettings(
                f"“{name}” cannot name a team. Use up to 30 letters, digits and spaces, and none "
                "of the conclusion's own labels, such as Team or Parity."
            )
    return names
