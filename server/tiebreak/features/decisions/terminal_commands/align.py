"""`tiebreak align`."""

from collections.abc import Sequence
from difflib import unified_diff
from functools import partial
from string import ascii_lowercase

from tiebreak.features.decisions.flows.alignment import Request, left_by, plan_for, summary_of
from tiebreak.features.decisions.flows.lookup import target_of_finding
from tiebreak.features.decisions.flows.rewording import in_todays_text, rewrites_for
from tiebreak.findings import Edit, apply_edits
from tiebreak.models.gate import Gate
from tiebreak.outcome import ActionError, Outcome
from tiebreak.session.document_edits import document_at
from tiebreak.session.places import Named, no_conflict_at, one_conflict_at, read_place
from tiebreak.session.terminal import SINCE, Argument, Misuse, Option, Takes, Terminal
from tiebreak.text.escaping import shortened
from tiebreak.text.patterns import regex
from tiebreak.text.phrases import counted
from tiebreak.text.source import Source
from tiebreak.workspace.root import shown
from tiebreak.workspace.workspace import Workspace

_LINE = regex(r".*\n|.+")
_NO_END = "\n\\ No newline at end of file\n"
_ADVICE = " With --model, a model rewords what is no plain value."
_UNSEEN = (
    " A model's words are written only once you have seen them. Run this at a terminal, or read"
    " the difference and give it to `git apply`."
)

PARAMETERS = (
    Argument("where", "FILE:LINE", Takes.TEXT),
    Option("side", "--for", "The position that stands, if not this line's.", placeholder="LETTER"),
    SINCE,
    Option("diff", "--diff", "Print the changes, and make none.", Takes.NOTHING),
    Option("model", "--model", "Ask a model to reword what is no plain value.", Takes.NOTHING),
)


def run(
    terminal: Terminal, where: str, side: str | None, since: str | None, diff: bool, model: bool
) -> None:
    """Bring a conflict's other passages into line with this one.

    Values and names are replaced exactly. A decided conflict follows its decision. With --model,
    passages are sent to the model that `tiebreak doctor` shows, and its rewrites are printed, and
    made only if you agree at a terminal. Exits with 1 if any passage is left.
    """
    place = read_place(where)
    if place.line is None:
        raise Misuse("Name the side that stands by its line, such as plan.md:12.")
    workspace = terminal.open(place.path, since)
    if model:
        Gate.of(workspace).admit()
    if (named := one_conflict_at(workspace, place, where)) is None:
        raise no_conflict_at(where)
    if not named.finding.locations:
        settled = f"The text already follows the decision on “{named.conflict.subject}”."
        terminal.print(settled, is_aside=diff)
        return
    at = named.at if named.at in named.finding.locations else named.finding.locations[0]
    request = Request(target_of_finding(named.finding, at), at.line, _winner(named, side))
    plan, rewrites = plan_for(workspace, request), []
    if model and plan.unworded:
        rewrites = terminal.run(workspace, partial(rewrites_for, plan=plan))
    edits = in_todays_text(rewrites, workspace)
    made = (*plan.fix.edits, *edits)
    if (diff or edits) and (patch := _patch(workspace, made)):
        terminal.print(patch)
    if made and not diff:
        if edits and not terminal.confirm("Make these changes?"):
            raise ActionError("Nothing was changed." + ("" if terminal.is_attended else _UNSEEN))
        outcome = terminal.save(workspace, lambda: Outcome(summary_of(plan, made), made))
        terminal.print(outcome.message)
    if left := left_by(plan, edits):
        for at in left:
            terminal.tell(f"{shown(workspace.root, at.path)}:{at.line}: {shortened(at.quote, 80)}")
        advice = _ADVICE if plan.unworded and not model else ""
        raise ActionError(f"Left for you: {counted(len(left), 'passage')}.{advice}")


def _winner(named: Named, side: str | None) -> str:
    values = named.conflict.values
    if side is None:
        own = next(p for p in named.conflict.positions if any(x.at == named.at for x in p.passages))
        return named.finding.winner or own.value
    letters = list(ascii_lowercase[: len(values)])
    if side.lower() not in letters:
        choices = (f"{letter} ({value})" for letter, value in zip(letters, values, strict=False))
        raise Misuse(f"--for must be one of {', '.join(choices)}.")
    return values[letters.index(side.lower())]


def _patch(workspace: Workspace, edits: Sequence[Edit]) -> str:
    lines: list[str] = []
    for path in sorted({edit.at.path for edit in edits}):
        source, name = document_at(workspace, path).source, shown(workspace.root, path)
        after = Source(apply_edits(source, (edit for edit in edits if edit.at.path == path)))
        old, new = (_LINE.findall(each.text) for each in (source, after))
        lines += unified_diff(old, new, f"a/{name}", f"b/{name}")
    return "".join(each if each.endswith("\n") else each + _NO_END for each in lines)[:-1]
