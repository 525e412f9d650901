"""What a coding agent is told. Each is short enough for every host to pass on whole."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct

from tiebreak.agents.comparison import changes_in, introduced_by, is_a_problem
from tiebreak.agents.program import this_program
from tiebreak.agents.turns import Earlier
from tiebreak.documents.grouping import Layout
from tiebreak.documents.standing import UNFILED
from tiebreak.engine.novelty import gist
from tiebreak.engine.pipeline import coverage_of
from tiebreak.findings import Finding, Severity
from tiebreak.text.escaping import one_line, shortened
from tiebreak.workspace.root import find_root, way_to
from tiebreak.workspace.workspace import Workspace

MAX_FINDINGS = 5
MAX_PLACES = 4
MAX_MESSAGE = 240
MAX_LINE = 700

_PROPOSED = ".claude/plans/proposed-plan.md"  # where a plan that has no file is supposed to lie
_NEVER = "Never dismiss a finding or decide a conflict yourself."


class _Line(Struct, frozen=True):
    severity: Severity
    text: str


def on_edit(earlier: Earlier, folder: Path, *, is_certain: bool) -> list[str]:
    lines = _introduced(earlier, folder, with_reminders=True)
    problems = [each for each in lines if each.severity.reaches(Severity.WARNING)]
    reminders = [each for each in lines if each not in problems]
    said = []
    if problems:
        blame = "it introduced these problems in the plan"
        doubt = "the plan has these problems, which may be older than it"
        said += [f"your edit was saved, and {blame if is_certain else doubt}:", *_listed(problems)]
    if reminders:
        opening = "These" if problems else "your edit was saved. These"
        said += [f"{opening} passages may need to follow it. Leave those that still hold:"]
        said += _listed(reminders)
    return said and [*said, _advice()]


def on_turn(earlier: Earlier, folder: Path, *, is_certain: bool, with_review: bool) -> list[str]:
    said = []
    if lines := _introduced(earlier, folder, with_reminders=False):
        since = "this turn began" if is_certain else "the last commit"
        said += [f"the plans have these new problems since {since}:", *_listed(lines), _advice()]
    if unread := [*_unread(earlier, folder)] if with_review else []:
        said += ["The user wants changed plans reviewed before you finish:", *unread[:MAX_FINDINGS]]
        said.append(
            "Follow the tiebreak skill for each. Its review begins with "
            f"`{this_program().in_own_shell} review PATH --save-prompt`."
        )
    return said


def on_plan(text: str, name: str, folder: Path) -> tuple[list[str], set[str]]:
    """With the identities of its findings."""
    workspace = Workspace(find_root(folder, folder))
    workspace.set_text(_PROPOSED, text)
    analysis = workspace.analyse(Layout(_PROPOSED, UNFILED, (_PROPOSED,), home=_PROPOSED))
    findings = [*filter(is_a_problem, analysis.findings)]

    def shown(path: str) -> str:
        return name if path == _PROPOSED else way_to(workspace.root / path, folder)

    said = [
        "the plan disagrees with itself, or with the project's standing documents:",
        *_listed(_line(each, shown) for each in findings),
        "Mend the plan and present it again. If you mean to depart from a standing document, or "
        f"the user must choose, say so in the plan. {_NEVER} This objection is made only once.",
    ]
    return said, {repr(gist(each)) for each in findings}


def _introduced(earlier: Earlier, folder: Path, *, with_reminders: bool) -> list[_Line]:
    return [
        _line(finding, partial(_way, change.workspace.root, folder))
        for change in changes_in(earlier, folder)
        for finding in introduced_by(change, with_reminders=with_reminders)
    ]


def _unread(earlier: Earlier, folder: Path) -> Iterator[str]:
    for change in changes_in(earlier, folder):
        workspace = change.workspace
        for layout in change.layouts() if workspace.settings.allow_models else ():
            is_edited = not change.before.keys().isdisjoint(layout.own)
            coverage = coverage_of(workspace.snapshot(layout)) if is_edited else None
            if coverage and not (coverage.is_complete or coverage.is_finished):
                is_a_path = (workspace.root / layout.name).exists()
                path = _way(workspace.root, folder, layout.name if is_a_path else layout.own[0])
                yield shortened(one_line(f"- {path} {coverage.words}"), MAX_LINE)


def _way(root: Path, folder: Path, path: str) -> str:
    return way_to(root / path, folder)


def _advice() -> str:
    escalate = f'{this_program().in_own_shell} escalate FILE:LINE --summary "what disagrees"'
    return (
        "Fix the documents so that they agree. If that takes a choice that the user has not made, "
        f"run `{escalate}` and tell the user. {_NEVER}"
    )


def _listed(lines: Iterable[_Line]) -> Sequence[str]:
    texts = [each.text for each in sorted(lines, key=lambda x: [*Severity].index(x.severity))]
    if more := len(texts[MAX_FINDINGS:]):
        check = f"{this_program().in_own_shell} check"
        texts[MAX_FINDINGS:] = [
            f"- and {more} more. `{check}` lists them, with `--since HEAD` in git"
        ]
    return texts


def _line(finding: Finding, shown: Callable[[str], str]) -> _Line:
    first, *others = dict.fromkeys(f"{shown(at.path)}:{at.line}" for at in finding.locations)
    also = ", ".join(others[:MAX_PLACES]) + (", …" if others[MAX_PLACES:] else "")
    message = shortened(finding.message_at(0), MAX_MESSAGE)
    text = f"- {first}: {message} [{finding.rule}]{f' (also {also})' if also else ''}"
    return _Line(finding.severity, shortened(one_line(text), MAX_LINE))
