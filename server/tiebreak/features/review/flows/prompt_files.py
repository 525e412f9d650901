"""A prompt as files that are each short enough for an agent's tools to show whole."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from tiebreak.text.digest import digest_of
from tiebreak.workspace import writer

# Claude Code cuts a command's output at 30,000 characters, and Codex near 10,000 tokens.
MAX_BYTES = 24_000
MAX_LINES = 1_000
_HOME = ".pic/prompts"


class PromptFiles(Struct, frozen=True):
    root: Path
    request: str  # tells apart the prompts that may be open at one time

    @property
    def answer(self) -> str:
        return f"{self._folder}/answer.json"

    @property
    def _folder(self) -> str:
        return f"{_HOME}/{digest_of(self.request, 8)}"

    def save(self, prompt: str) -> list[str]:
        parts = {f"{self._folder}/part-{n}.txt": x for n, x in enumerate(parts_of(prompt), 1)}
        with writer.locked(self.root):
            self.remove_parts()
            writer.remove(self.root, self.answer)  # it answers an earlier prompt
            if not (self.root / _HOME / ".gitignore").exists():
                writer.create(self.root, f"{_HOME}/.gitignore", "*\n")
            for path, text in parts.items():
                writer.create(self.root, path, text)
        return [*parts]

    def remove_parts(self) -> None:
        for file in [*(self.root / self._folder).glob("part-*.txt")]:
            writer.remove(self.root, f"{self._folder}/{file.name}")


def parts_of(prompt: str) -> Iterator[str]:
    """Together they are the prompt. A line is cut only if no part could hold it."""
    rest = f"{prompt}\n".encode(errors="replace")
    while rest:
        lines = rest[:MAX_BYTES].split(b"\n", MAX_LINES)[:-1]
        part = b"".join(line + b"\n" for line in lines) or rest[:MAX_BYTES]
        text = part.decode(errors="ignore")  # without half a character at its end
        yield text
        rest = rest[len(text.encode()) :]
