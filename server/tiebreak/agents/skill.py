"""The skill's text. The plugin and the spec-kit extension are made from it too."""

import re
from pathlib import Path

from tiebreak.agents.program import Command
from tiebreak.text.digest import digest_of

_SEAL = re.compile(r"\n<!-- Written by `tiebreak setup` \((\w+)\)\. -->\n*\Z")
_TITLE = re.compile(r"^# .*\n\n", re.MULTILINE)


def skill_text() -> str:
    return Path(__file__).with_name("SKILL.md").read_text("utf-8")


def installed_skill(program: Command) -> str:
    text = skill_text()
    if program.words != Command().words:
        forms = f"```sh\n{program.in_posix_shell}\n```\n\n"
        if program.is_on_windows and not program.is_plain:
            forms += f"In PowerShell:\n\n```powershell\n{program.in_powershell}\n```\n\n"
        note = f"On this machine, type this wherever a command below says `tiebreak`:\n\n{forms}"
        text = _TITLE.sub(lambda title: title[0] + note, text, count=1)
    return f"{text}\n<!-- Written by `tiebreak setup` ({digest_of(text, 8)}). -->\n"


def is_as_installed(saved: str) -> bool:
    """By any version of Tiebreak. Any other text is the user's."""
    text = saved.removeprefix("\ufeff").replace("\r\n", "\n")
    seal = _SEAL.search(text)
    return bool(seal and seal[1] == digest_of(text[: seal.start()], 8))
