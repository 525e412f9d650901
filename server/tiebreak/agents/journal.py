"""What the hooks remember of an agent's session. It lies in the user's cache, not in a project."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec
import platformdirs
from msgspec import Struct

from tiebreak.outcome import ActionError
from tiebreak.text.digest import digest_of

KEPT_SECONDS = 24 * 60 * 60  # after a session's last event
WAIT_SECONDS = 10

_TABLES = """
CREATE TABLE IF NOT EXISTS sessions (id TEXT PRIMARY KEY, used REAL, memory BLOB);
CREATE TABLE IF NOT EXISTS texts (digest TEXT PRIMARY KEY, text TEXT);
"""


class NoJournal(ActionError):
    """The cache cannot be used."""


class Version(Struct, frozen=True, array_like=True):
    digest: str
    stamp: str = ""  # of the file on disk, if that had this text


class Memory(Struct):
    """Files are known by their absolute paths."""

    roots: list[str] = []  # the projects of which `at_start` has every Markdown file
    at_start: dict[str, Version] = {}  # of the turn
    edited: dict[str, Version] = {}  # as the hook last saw them, in this turn
    hears_prompts: bool = False
    has_held_up_stop: bool = False
    has_held_up_plan: bool = False
    objections: set[str] = set()  # to plans


class Journal:
    def __init__(self, database: sqlite3.Connection, memory: Memory) -> None:
        self._database = database
        self.memory = memory

    def keep(self, text: str, stamp: str = "") -> Version:
        digest = digest_of(text, 32)
        self._database.execute("INSERT OR IGNORE INTO texts VALUES (?, ?)", (digest, text))
        return Version(digest, stamp)

    def text_of(self, version: Version) -> str:
        rows = self._database.execute("SELECT text FROM texts WHERE digest = ?", (version.digest,))
        return str(rows.fetchone()[0])

    def forget_ended_sessions(self) -> None:
        run = self._database.execute
        if run("DELETE FROM sessions WHERE used < ?", (time.time() - KEPT_SECONDS,)).rowcount:
            live = [self.memory, *(_decoded(row[0]) for row in run("SELECT memory FROM sessions"))]
            versions = (
                x for each in live for x in (*each.at_start.values(), *each.edited.values())
            )
            unused = {*run("SELECT digest FROM texts")} - {(each.digest,) for each in versions}
            self._database.executemany("DELETE FROM texts WHERE digest = ?", unused)


@contextmanager
def journal_of(session: str) -> Iterator[Journal]:
    """One transaction, since a host may run two copies of a hook at once. Keep it short."""
    file = platformdirs.user_cache_path("tiebreak", appauthor=False) / "hooks" / "journal-1.sqlite"
    try:
        with closing(_opened(file)) as database, database:
            database.execute("BEGIN IMMEDIATE")
            rows = database.execute("SELECT memory FROM sessions WHERE id = ?", (session,))
            row = rows.fetchone()
            journal = Journal(database, _decoded(row[0]) if row else Memory())
            yield journal
            memory = msgspec.msgpack.encode(journal.memory)
            database.execute(
                "REPLACE INTO sessions VALUES (?, ?, ?)", (session, time.time(), memory)
            )
    except (OSError, sqlite3.Error) as error:
        if type(error) is sqlite3.DatabaseError:  # it is damaged, and the next event starts afresh
            with suppress(OSError):
                file.unlink()
        raise NoJournal(f"The hook cannot keep its notes in {file}: {error}.") from error


def _opened(file: Path) -> sqlite3.Connection:
    if not file.is_absolute():  # it would lie in the project
        raise OSError("that is no absolute path")
    file.parent.mkdir(0o700, parents=True, exist_ok=True)
    database = sqlite3.connect(file, WAIT_SECONDS)
    database.executescript(f"PRAGMA secure_delete = ON; PRAGMA auto_vacuum = FULL; {_TABLES}")
    return database


def _decoded(memory: bytes) -> Memory:
    return msgspec.msgpack.decode(memory, type=Memory)
