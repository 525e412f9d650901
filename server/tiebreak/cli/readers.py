"""Who reads for `review`: a back end or whoever is handed the prompt."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from tiebreak.cli.feature_commands import ClickTerminal
from tiebreak.cli.parameters import decorator_for
from tiebreak.features.review.flows.reading import (
    Reading,
    printed_prompt,
    unread,
)
from tiebreak.session.terminal import ANSWER, PRINT_PROMPT
from tiebreak.workspace.root import shown

F = TypeVar("F", bound=Callable[..., None])


def outside_options(command: F) -> F:
    return decorator_for(PRINT_PROMPT)(decorator_for(ANSWER)(command))


in_each_project, answer_in = ClickTerminal().in_each_project, ClickTerminal().answer_in


def print_prompt_for(readings: Sequence[Reading]) -> None:
    files = (shown(each.gate.root, path) for each in readings for path in each.files)
    gaps = (gap for reading in readings for gap in unread(reading))
    ClickTerminal().print_prompt(printed_prompt(readings), files, gaps)
