"""`tiebreak review`."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.engine.registry import read_document
from tiebreak.features.review.flows import summary
from tiebreak.features.review.flows.flow import Review, Reviewed
from tiebreak.features.review.flows.prompt_files import PromptFiles
from tiebreak.features.review.flows.reading import Reading, Result, answered, printed_prompt, unread
from tiebreak.features.review.flows.second_reading import (
    hearings_for,
    printed_hearings,
    verdicts_given,
)
from tiebreak.features.review.flows.selection import (
    Extent,
    layouts_to_review,
    layouts_touched,
    passed_over,
    readings_of,
)
from tiebreak.features.review.flows.upkeep import (
    keep,
    keep_verdicts,
    refuse_if_it_cannot_be_kept,
    stored_review,
)
from tiebreak.findings import Finding
from tiebreak.models.backends import Usage, estimate_tokens
from tiebreak.models.gate import Gate
from tiebreak.models.model import model_for
from tiebreak.outcome import ActionError
from tiebreak.session.host import Host
from tiebreak.session.terminal import (
    ANSWER,
    PRINT_PROMPT,
    SINCE,
    Argument,
    Misuse,
    Option,
    Takes,
    Terminal,
)
from tiebreak.text.phrases import counted
from tiebreak.workspace.git import GitError, Repository
from tiebreak.workspace.root import absolute, find_root, shown, way_to
from tiebreak.workspace.workspace import Workspace

PARAMETERS = (
    Argument("path", "PATH", Takes.PATH),
    Option("is_again", "--all", "Also read what a model has read before.", Takes.NOTHING),
    replace(SINCE, help="Read only what changed since this git commit, with related passages."),
    Option("confirm", "--confirm", "Do only the second reading.", Takes.NOTHING),
    PRINT_PROMPT,
    Option(
        "save_prompt",
        "--save-prompt",
        "Save that prompt as files that an agent can read whole, and print their paths.",
        Takes.NOTHING,
    ),
    ANSWER,
    Option(
        "same_context",
        "--same-context",
        "Record that a second reading's answer comes from whoever gave the first.",
        Takes.NOTHING,
    ),
)


def run(
    terminal: Terminal,
    path: Path,
    is_again: bool,
    since: str | None,
    confirm: bool,
    print_prompt: bool,
    save_prompt: bool,
    answer: BinaryIO | None,
    same_context: bool,
) -> None:
    """Have a model read for conflicts that rules cannot see.

    It reads what no model has read yet of PATH's dossier, or of each dossier in a folder. A second
    reading then confirms or refutes each finding. The text goes to the model that `tiebreak doctor`
    shows. Findings are kept in .pic/reviews/, and `check` shows them.
    """
    if save_prompt and (print_prompt or answer):
        raise Misuse("--save-prompt goes with neither --print-prompt nor --answer.")
    text = terminal.answer_in(answer, print_prompt)
    if confirm and is_again:
        raise Misuse("--all is for the first reading, so it does not go with --confirm.")
    if same_context and not (confirm and answer):
        raise Misuse("--same-context goes with --confirm and --answer.")
    request = _Request(terminal, path, print_prompt, save_prompt, confirm)
    find = partial(request.readings_in, is_again=is_again, since=None if confirm else since)
    projects = terminal.in_each_project(path, find)
    if not projects:
        why = f"no text is new since {since}" if since else "no live dossier has any text"
        why = why if request.has_plans else "no plan was found"
        terminal.print(f"Nothing to review at {path}: {why}.", is_aside=print_prompt)
    elif not (print_prompt or save_prompt) and text is None:
        request.call_a_model(projects)
    elif confirm:
        request.confirm_outside(projects, text, same_context=same_context)
    else:
        request.read_outside(projects, text)
    if text is not None:
        request.prompt_files.remove_parts()
    if request.passed:
        finished = counted(request.passed, "finished dossier")
        terminal.tell(
            f"Passed over {finished}. To review one, name its folder or one of its files."
        )


_Projects = Sequence[tuple[Workspace, Sequence[Reading]]]


class _Request(Struct):
    terminal: Terminal
    path: Path
    only_prints: bool
    saves: bool
    confirms: bool
    has_plans: bool = False
    passed: int = 0

    @property
    def prompt_files(self) -> PromptFiles:
        root = find_root(self.path, Path.cwd())
        return PromptFiles(root, f"{way_to(self.path, root)} {self.confirms}")

    def hand_out(self, prompt: str, files: Iterable[str], gaps: Iterable[str]) -> None:
        if not self.saves:
            self.terminal.print_prompt(prompt, files, gaps)
            return
        saved = self.prompt_files
        parts = [f"  {shown(saved.root, path)}" for path in saved.save(prompt)]
        size = f"about {estimate_tokens(prompt):,} tokens in {counted(len(parts), 'part')}"
        answer = shown(saved.root, saved.answer)
        last = f"Write the answer to {answer}, and run this again with --answer {answer}"
        lines = [*gaps, f"The prompt has {size}. Read all of it, in order:", *parts]
        self.terminal.print("\n".join([*lines, f"{last} in place of --save-prompt."]))

    def readings_in(
        self, workspace: Workspace, inside: str, is_again: bool, since: str | None
    ) -> _Projects:
        if not self.path.is_dir() and isinstance(bad := workspace.files.content(inside), Finding):
            raise ActionError(f"{self.path}: {bad.message}.")
        found = (layouts_to_review if since is None else layouts_touched)(workspace, inside)
        self.has_plans |= bool(found)
        earlier = None
        if since is not None:
            files = {layout: {*workspace.snapshot(layout).by_path} for layout in found}
            earlier = _versions_at(workspace, since, set().union(*files.values()))
            found = [layout for layout in found if not files[layout].isdisjoint(earlier)]
        finished = passed_over(workspace, found, inside, *earlier or ())
        layouts = [layout for layout in found if layout not in finished]
        self.passed += len(finished)
        readings = readings_of(workspace, layouts, Extent(is_again, earlier))
        if readings:
            Gate.of(workspace).admit([path for each in readings for path in each.files])
        if self.confirms:
            readings = [replace(each, excerpts=(), unread=frozenset()) for each in readings]
        return [(workspace, readings)] if readings else []

    def call_a_model(self, projects: _Projects) -> None:
        failures: dict[str, list[str]] = {}
        for workspace, readings in projects:
            if files := [path for each in readings for path in each.files]:
                refuse_if_it_cannot_be_kept(workspace)
                model_for(workspace, files=files)

        async def flow(readings: Sequence[Reading], host: Host) -> Usage:
            def report(reviewed: Reviewed) -> None:
                if reviewed.result.read or reviewed.judged or not reviewed.failures:
                    self._report(host.workspace(), reviewed.result, reviewed.judged)
                for failure in reviewed.failures:
                    failures.setdefault(failure, []).append(reviewed.result.reading.layout.name)

            return await Review(host, report).run(lambda _: readings)

        used = sum((self.terminal.run(w, partial(flow, its)) for w, its in projects), Usage())
        if failures:
            raise ActionError(f"{summary.failures_in_words(failures)} {summary.cost(used)}".strip())
        if used.calls:
            self.terminal.print(summary.cost(used))

    def read_outside(self, projects: _Projects, text: str | None) -> None:
        found = [(workspace, reading) for workspace, readings in projects for reading in readings]
        if text is not None:
            results = answered([reading for _, reading in found], text)
            for (workspace, _), result in zip(found, results, strict=True):
                keep(workspace, result)
                self._report(workspace, result)
        elif readings := [reading for _, reading in found if reading.excerpts]:
            files = (shown(each.gate.root, path) for each in readings for path in each.files)
            gaps = (gap for reading in readings for gap in unread(reading))
            self.hand_out(printed_prompt(readings), files, gaps)
            return
        else:
            nothing = f"Nothing to review at {self.path}: no text is new. --all reads it again."
            gaps = (gap for _, reading in found for gap in unread(reading))
            self.terminal.print("\n".join([*gaps, nothing]), is_aside=True)
        now = (replace(each, stored=stored_review(w, each.layout)) for w, each in found)
        if any(map(hearings_for, now)):
            self.terminal.tell(
                "Findings wait for their second reading. For its prompt, run this with "
                "--confirm and --print-prompt or --save-prompt. Have a fresh context answer it, "
                "or else hand in its answer with --same-context."
            )

    def confirm_outside(self, projects: _Projects, text: str | None, *, same_context: bool) -> None:
        found = [
            (w, x) for w, readings in projects for each in readings for x in hearings_for(each)
        ]
        hearings = [hearing for _, hearing in found]
        if not hearings:
            nothing = f"Nothing to confirm at {self.path}: no finding waits for a second reading."
            self.terminal.print(nothing, is_aside=self.only_prints)
        elif text is None:
            files = (shown(x.reading.gate.root, path) for x in hearings for path in x.files)
            self.hand_out(printed_hearings(hearings), files, ())
        else:
            verdicts = verdicts_given(hearings, text, same_context=same_context)
            for workspace, hearing in found:
                own = {each: verdicts[each] for each in hearing.reports if each in verdicts}
                keep_verdicts(workspace, hearing.reading, own)
                self._report(workspace, Result(hearing.reading), len(own))

    def _report(self, workspace: Workspace, result: Result, judged: int = 0) -> None:
        for finding in summary.models_findings(workspace, result.reading.layout):
            at = finding.locations[0]
            place = f"{shown(workspace.root, at.path)}:{at.line}:{at.column}"
            kind = f"{finding.severity}[{finding.rule}]"
            self.terminal.print(f"{place}: {kind}: {finding.message_at(0)}")
        # Two projects may each have a dossier of this name.
        is_nested = absolute(self.path) in workspace.root.parents
        project = f"In {shown(workspace.root, '')}, " * is_nested
        said = project + summary.summary(workspace, result, judged)
        self.terminal.print("\n".join([said, *result.caveats]))


def _versions_at(workspace: Workspace, since: str, paths: set[str]) -> dict[str, Document | None]:
    repository = Repository(workspace.root)
    try:
        blobs = repository.blobs_at(repository.commit_of(since))
        texts = repository.texts_of(repository.require(blobs[x] for x in paths if x in blobs))
    except GitError as error:
        raise Misuse(f"--since: {error}") from error
    found = {path: texts.get(blobs.get(path, "")) for path in paths}
    return {
        path: None if text is None else read_document(path, text)
        for path, text in found.items()
        if text != workspace.files.content(path)
    }
