"""Everything that a synthesis is made from. Once gathered, it needs no workspace."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from pathspec import GitIgnoreSpec

from tiebreak.documents.document import Document
from tiebreak.documents.grouping import Layout
from tiebreak.documents.kinds import Kind, kind_by_name, may_be_report
from tiebreak.engine.failures import noting_failures
from tiebreak.features.synthesis.parser.companions import SYNTHESIS
from tiebreak.features.synthesis.parser.grades import Verdict
from tiebreak.features.synthesis.parser.report import MAX_FINDINGS, Issue, Report, report_of
from tiebreak.features.synthesis.parser.research import is_research, research_of
from tiebreak.features.synthesis.parser.rounds import is_reaction
from tiebreak.features.synthesis.parser.shape import is_synthesis
from tiebreak.features.synthesis.rules import opposite_fixes
from tiebreak.findings import Finding, Location, Severity, State
from tiebreak.outcome import ActionError, BadSettings
from tiebreak.text.escaping import one_line
from tiebreak.text.inline import unescaped
from tiebreak.text.patterns import regex
from tiebreak.workspace.workspace import Workspace

MAX_REPORTS = 200
_PATH = regex(r"(?<![\w.*/-])[\w.*/-]*(?:/[\w.*-]+|\w\.[A-Za-z]\w{0,7}\b)/?")


class Options(Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    mode: Literal["review", "research"] | None = None
    context: str = ""
    research_question: str = ""
    query_type: str = ""
    depth: str = ""
    protected_paths: tuple[str, ...] = ()
    force: bool = False


class Quote(Struct, frozen=True):
    at: Location
    words: str


class Clash(Struct, frozen=True):
    """Reports that disagree. Nothing here picks a winner."""

    subject: str
    sides: tuple[Quote, ...]
    is_flagged: bool = False  # in the reports, where its verdict or record belongs


class Gathered(Struct, frozen=True):
    folder: str
    options: Options
    is_review: bool
    reports: tuple[Report, ...]  # by path, the failed ones too
    documents: dict[str, Document]
    issues: tuple[Issue, ...]  # to be merged
    set_aside: tuple[Issue, ...]  # about protected paths
    clashes: tuple[Clash, ...]
    skipped: tuple[str, ...]  # files that are no reports
    broken_rules: tuple[str, ...]  # they raised, so clashes may be missing

    @property
    def failed(self) -> list[Report]:
        return [report for report in self.reports if report.failure]

    @property
    def files(self) -> list[str]:
        """Those whose findings a model is given."""
        return sorted({issue.at.path for issue in self.issues})

    def path_of(self, name: str) -> str:
        return posixpath.join(self.folder, name)


def gather(workspace: Workspace, folder: str, options: Options) -> Gathered:
    protected = _patterns(options.protected_paths)
    paths = workspace.files.within(folder)
    if len(paths) > MAX_REPORTS:
        raise ActionError(
            f"This folder has {len(paths)} Markdown files. The limit is {MAX_REPORTS}."
        )
    read = {path: workspace.files.document(path) for path in paths}
    skipped = [path for path in paths if not _is_a_report(workspace, path, read[path])]
    documents = {p: d for p, d in read.items() if p not in skipped and isinstance(d, Document)}
    is_review = _is_review(options, [*documents.values()])
    reports = [*map(report_of if is_review else research_of, documents.values())]
    for path, problem in read.items():
        if isinstance(problem, Finding) and path not in skipped:
            reports.append(Report(path, failure=problem.message[0].lower() + problem.message[1:]))
    reports += _unfinished(workspace, folder)
    if not reports:
        raise ActionError(
            "There are no reports in this folder. Each is a Markdown file directly in it."
        )
    reports.sort(key=lambda report: report.path)
    issues = [issue for report in reports for issue in report.issues]
    if len(issues) > MAX_FINDINGS:
        raise ActionError(
            f"The reports have {len(issues):,} findings. The limit is {MAX_FINDINGS:,}."
        )
    aside = {issue for issue in issues if _is_protected(issue, protected)}
    with noting_failures() as failures:
        clashes = tuple(_clashes(workspace, folder, [*documents]))
    return Gathered(
        folder,
        options,
        is_review,
        tuple(reports),
        documents,
        tuple(issue for issue in issues if issue not in aside),
        tuple(sorted(aside)),
        clashes,
        tuple(path for path in skipped if posixpath.basename(path) != SYNTHESIS),
        tuple(failure.rule for failure in failures),
    )


def _is_a_report(workspace: Workspace, path: str, read: Document | Finding) -> bool:
    if posixpath.basename(path).lower() == SYNTHESIS or is_reaction(path):
        return False
    if isinstance(read, Finding):
        return may_be_report(path)
    if is_synthesis(read) or workspace.files.affiliation(path).is_apart or _only_verdicts(read):
        return False
    report = report_of(read)
    if not may_be_report(path):
        return report.has_index
    # `design.md` may be what was reviewed, or what the design reviewer wrote.
    if kind_by_name(posixpath.basename(path)) is not Kind.PLAN:
        return True
    is_blank = not read.source.text.strip()
    return is_blank or report.has_index or bool(report.verdict) or is_research(read)


def _only_verdicts(document: Document) -> bool:
    """As `ask --into` writes beside the reports."""
    rest = [section for section in document.sections if not section.is_stored]
    says_more = any(each is not document.title for section in rest for each in section.statements)
    return len(rest) < len(document.sections) and not says_more


def _is_review(options: Options, documents: Sequence[Document]) -> bool:
    if options.mode:
        return options.mode == "review"
    if options.research_question:
        return False
    reports = [(report_of(document), is_research(document)) for document in documents]
    is_rated = any(r.has_index or (r.is_review and not research) for r, research in reports)
    return is_rated or not any(
        research or (research_of(document).issues and report.verdict is not Verdict.ERROR)
        for document, (report, research) in zip(documents, reports, strict=True)
    )


def _unfinished(workspace: Workspace, folder: str) -> Iterator[Report]:
    """A reviewer writes NAME.md.partial, and renames it when done."""
    for file in (workspace.root / folder).glob("*.md.partial"):
        if not file.with_suffix("").exists():
            yield Report(posixpath.join(folder, file.name), failure="it is not finished")


def _patterns(given: Sequence[str]) -> GitIgnoreSpec:
    patterns = [part.strip().removeprefix("./") for each in given for part in each.split(",")]
    try:
        return GitIgnoreSpec.from_lines(patterns)
    except (ValueError, re.error) as error:
        raise BadSettings(f"A protected path is not a pattern: {error}.") from error


def _is_protected(issue: Issue, protected: GitIgnoreSpec) -> bool:
    """Only if all its files are. Its title counts where its place names no file."""
    named = (
        _PATH.findall(issue.place) or _PATH.findall(issue.location) or _PATH.findall(issue.title)
    )
    return bool(named) and all(protected.match_file(path.removeprefix("./")) for path in named)


def _clashes(workspace: Workspace, folder: str, paths: Sequence[str]) -> Iterator[Clash]:
    """What the rules see between the reports, with any earlier synthesis out of the way."""
    known = [layout for path in paths for layout in workspace.layouts_of(path)[:1]]
    around = max(known, key=known.count, default=Layout(folder or ".", "review reports", ()))
    beside = (p for p in around.own if posixpath.dirname(p) != folder or p == around.home)
    layout = replace(around, own=tuple(sorted({*paths, *beside} - {*around.borrowed})))
    for finding in workspace.analyse(layout).findings if paths else ():
        is_live = finding.state not in (State.DECIDED, State.DISMISSED)
        is_firm = finding.severity.reaches(Severity.WARNING) or finding.state is State.ESCALATED
        if finding.conflict is None or not is_live or not (is_firm or finding.model):
            continue
        is_of_fixes = finding.rule == opposite_fixes.RULE.name
        sides = tuple(
            Quote(own[0].at, unescaped(own[0].at.quote) if is_of_fixes else own[0].statement)
            for position in finding.conflict.positions
            if (own := [passage for passage in position.passages if passage.at.path in paths])
        )
        if len({side.at.path for side in sides}) > 1:
            yield Clash(one_line(finding.conflict.subject), sides, is_flagged=not is_of_fixes)
