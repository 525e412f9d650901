"""What the back ends that run a command-line program share."""

import os
import re
import sys
import tempfile
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from tiebreak.models.backends import process
from tiebreak.models.backends.base import Backend, Request
from tiebreak.models.backends.errors import BackendError, excerpt, prompt_too_long
from tiebreak.models.backends.settings import UserSettings
from tiebreak.text.patterns import regex

_SECRET_NAME = regex(r"KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
_TOO_LONG = regex(
    r"ran out of room|context[ _](?:window|length)|prompt is too long|exceeds the maximum length",
    re.IGNORECASE,
)
_SIGNED_OUT = regex(r"\b401\b|unauthori[sz]ed|/login|not logged in|api key", re.IGNORECASE)
_ADVICE = {
    r"quota|billing|credit balance|usage limit": "Check your plan and billing with the provider.",
    r"\b429\b|rate.limit": "The provider is limiting requests: wait a little and try again.",
    r"\b5\d\d\b|high demand|overloaded": "The provider is having trouble: try again later.",
    r"connect|sending request": "Check the network and try again.",
    r"unknown (?:option|feature|configuration field)|unexpected argument|expected struct": (
        "Tiebreak may not know this version of it: update both and try again."
    ),
    r"\bmodel\b": "Try again, or set model to another one.",
}


def search_path(environ: Mapping[str, str]) -> list[str]:
    """PATH without the entries that depend on the current folder, which a repository controls."""
    return [
        entry for entry in environ.get("PATH", "").split(os.pathsep) if Path(entry).is_absolute()
    ]


def find_program(name: str, environ: Mapping[str, str]) -> Path | None:
    # Not shutil.which: on Windows it looks in the current folder first.
    places = (
        [Path(name)]
        if Path(name).is_absolute()
        else [Path(folder, name) for folder in search_path(environ)]
    )
    for place in places:
        bare_on_windows = sys.platform == "win32" and not place.suffix
        for suffix in (".exe", ".cmd") if bare_on_windows else ("",):
            candidate = Path(f"{place}{suffix}")
            if os.access(candidate, os.X_OK) and candidate.is_file():
                return candidate
    return None


class Runner(Protocol):
    async def __call__(self, arguments: Sequence[str], stdin: str = "") -> process.Finished: ...


class ProgramBackend(Backend):
    title: str
    install: str
    sign_in: str
    # Variables that the program would bill in place of the user's sign-in, without asking.
    ambient_keys: tuple[str, ...]
    variables: Mapping[str, str] = {}

    def __init__(self, program: Path, settings: UserSettings) -> None:
        self._program = program
        self._model = settings.model
        self.model = settings.model or f"the {self.title}'s default model"
        self.context_tokens = settings.context_tokens or 200_000
        self._withheld = [
            key
            for key in self.ambient_keys
            if settings.backend == "auto" and key in settings.environ
        ]
        self._environ = {
            name: value
            for name, value in settings.environ.items()
            if name not in (*self._withheld, "TIEBREAK_API_KEY")
        }
        self._environ.update(self.variables)
        self._environ["PATH"] = os.pathsep.join(search_path(settings.environ)) or os.defpath
        self._secrets = [
            value
            for name, value in settings.environ.items()
            if _SECRET_NAME.search(name) and len(value) >= 8
        ]

    async def _ask(self, request: Request) -> str:
        # A folder of its own, so that the program picks up no project's hooks or instructions.
        try:
            with tempfile.TemporaryDirectory(
                prefix="tiebreak-", ignore_cleanup_errors=True
            ) as name:
                folder = Path(name)

                async def run(arguments: Sequence[str], stdin: str = "") -> process.Finished:
                    command = [str(self._program), *arguments]
                    return await process.run(command, stdin, folder, self._environ)

                return await self._converse(request, folder, run)
        except OSError as error:
            raise BackendError(
                f"Cannot run the {self.title} at {self._program}: {error.strerror}. "
                f"Check that it starts in a terminal, or install it again ({self.install})."
            ) from None

    @abstractmethod
    async def _converse(self, request: Request, folder: Path, run: Runner) -> str:
        """The model's answer. `run` starts the program in `folder`, which is empty."""

    def _failure(self, finished: process.Finished, said: str = "") -> BackendError:
        """`said` is the program's own report. Without one, the end of its stderr stands in."""
        lines = [line for line in finished.stderr.splitlines() if line.strip()]
        errors = [at for at, line in enumerate(lines) if line.lower().startswith("error")]
        tail = "\n".join(lines[errors[-1] :] if errors else lines[-2:])
        said = excerpt(said or tail, *self._secrets).rstrip(".")
        if _TOO_LONG.search(said):
            return prompt_too_long(f'the {self.title} said "{said}"')
        cause = said or f"it ended with status {finished.status} and no answer"
        return BackendError(f"The {self.title} failed: {cause}. {self._advice(said)}")

    def _advice(self, said: str) -> str:
        if _SIGNED_OUT.search(said):
            return self.sign_in + "".join(
                f" To let it use {key} instead, set backend to {self.name}."
                for key in self._withheld[:1]
            )
        for pattern, advice in _ADVICE.items():
            if re.search(pattern, said, re.IGNORECASE):
                return advice
        return f"Check that `{self.name}` works in a terminal."
