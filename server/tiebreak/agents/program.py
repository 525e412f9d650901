"""How a hook or an agent starts Tiebreak, with or without a shell."""

import re
import shlex
import sys
from pathlib import Path

from msgspec import Struct

# Means the same to a POSIX shell, PowerShell and cmd.
_PLAIN = re.compile(r"[\w./:+-]+")
_POWERSHELL_QUOTE = re.compile("['‘’‚‛]")


class Command(Struct, frozen=True):
    words: tuple[str, ...] = ("tiebreak",)
    is_on_windows: bool = False

    def followed_by(self, *words: str) -> "Command":
        return Command((*self.words, *words), self.is_on_windows)

    @property
    def is_plain(self) -> bool:
        return all(map(_PLAIN.fullmatch, self.words))

    @property
    def in_posix_shell(self) -> str:
        return " ".join(x if _PLAIN.fullmatch(x) else shlex.quote(x) for x in self.words)

    @property
    def in_powershell(self) -> str:
        """It takes a quoted first word for a string, unless `&` comes before it."""
        if self.is_plain:
            return " ".join(self.words)
        doubled = (_POWERSHELL_QUOTE.sub(r"\g<0>\g<0>", word) for word in self.words)
        return " ".join(["&", *(x if _PLAIN.fullmatch(x) else f"'{x}'" for x in doubled)])

    @property
    def in_own_shell(self) -> str:
        return self.in_powershell if self.is_on_windows else self.in_posix_shell


def this_program() -> Command:
    """This very installation, which need not be on the agent's PATH."""
    script, is_on_windows = Path(sys.argv[0]).absolute(), sys.platform == "win32"
    if script.stem == "tiebreak":
        # Windows' launcher takes the ending off its own name.
        file = script.with_suffix(".exe") if is_on_windows else script
        return Command((file.as_posix(),), is_on_windows)
    # -P: a folder called `tiebreak` in the project must not be imported in its place.
    return Command((Path(sys.executable).as_posix(), "-P", "-m", "tiebreak"), is_on_windows)
