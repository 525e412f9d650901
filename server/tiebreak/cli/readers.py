"""What `review` and `ask` share: who reads, a back end or whoever is handed the prompt."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import BinaryIO, TypeVar

from tiebreak.cli.actions import tell
from tiebreak.cli.parameters import decorator_for
from tiebreak.cli.targets import by_workspace
from tiebreak.cli.terminal import BadUsage, inert, say
from tiebreak.features.review.flows.reading import (
    Reading,
    printed_prompt,
    unread,
)
from tiebreak.models.backends import estimate_tokens
from tiebreak.models.gate import Banned
from tiebreak.outcome import ActionError
from tiebreak.session.terminal import ANSWER, PRINT_PROMPT
from tiebreak.text.phrases import listed_files
from tiebreak.workspace.root import absolute, shown
from tiebreak.workspace.workspace import Workspace

MAX_ANSWER_BYTES = 1_000_000

F = TypeVar("F", bound=Callable[..., None])
T = TypeVar("T")


def outside_options(command: F) -> F:
    return decorator_for(PRINT_PROMPT)(decorator_for(ANSWER)(command))


def in_each_project(
    path: Path, find: Callable[[Workspace, str], Sequence[T]], since: str | None = None
) -> list[T]:
    """What there is to send. A project that bans models is left out, and stops no other."""
    found, refused = list[T](), dict[Path, Banned]()
    for workspace, (inside, *_) in by_workspace([path], since):
        try:
            found += find(workspace, inside)
        except Banned as error:
            refused[workspace.root] = error
    notes = [
        f"{shown(root, '')}: {error}" if absolute(path) in root.parents else str(error)
        for root, error in refused.items()
    ]
    if notes and not found:
        raise Banned(" ".join(notes))
    tell(*notes)
    return found


def print_prompt_for(readings: Sequence[Reading]) -> None:
    """Only the prompt goes to stdout, so that it can be piped."""
    prompt = printed_prompt(readings)
    say(inert(prompt))
    files = dict.fromkeys(shown(each.gate.root, path) for each in readings for path in each.files)
    advice = (
        f"The prompt has about {estimate_tokens(prompt):,} tokens, from {listed_files(files)}. "
        "Save the answer, and run this again with --answer FILE in place of --print-prompt."
    )
    gaps = (gap for reading in readings for gap in unread(reading))
    say(inert("\n".join([*gaps, advice])), err=True)


def answer_in(file: BinaryIO | None, print_prompt: bool) -> str | None:
    if file is None:
        return None
    if print_prompt:
        raise BadUsage("Use --print-prompt first, and --answer in a second run.")
    data = file.read(MAX_ANSWER_BYTES + 1)
    if len(data) > MAX_ANSWER_BYTES:
        raise ActionError(f"The answer is too large: over {MAX_ANSWER_BYTES:,} bytes.")
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise ActionError("The answer is not UTF-8. Save it as UTF-8.") from None
