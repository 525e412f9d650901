"""A file is promised to stay as it is, and a task lists it among those that it changes."""

import re
from collections.abc import Iterator, Sequence

from tiebreak.findings import Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.roles import Role
from tiebreak.formats.section import Form, Section, Statement, per_statement
from tiebreak.formats.task_ids import ID
from tiebreak.formats.task_notes import notes_in
from tiebreak.language.claim import Claim
from tiebreak.language.setting import is_binding
from tiebreak.rules.dispute import Dispute, Side
from tiebreak.text.patterns import regex

MAX_LISTED = 10

_FILES = r"(?:(?:,? (?:or |and )?)?`[\w./-]+`)+(?! ?(?:'s|[a-z]+\b(?<!\bor)))"
_LEAVES_ALONE = regex(
    rf"\W*(?:no (?:changes?|edits?|modifications?) (?:to|in)|do not (?:modify|touch|edit|change))"
    rf"(?P<after>{_FILES})"
    r"|(?P<before>(?:`[\w./-]+`(?:, | and )?)+) (?:(?:is|are|stays?|remains?) |— )"
    r"(?:unchanged|untouched|not (?:modified|touched|changed))\W*$",
    re.IGNORECASE,
)
_PATH = regex(r"(?<=`)[\w.-]+/[\w./-]+\.\w+(?=`)")


class _File(Claim):
    is_changed: bool


def changed_anyway(dossier: Dossier) -> list[Dispute]:
    if not dossier.collect(_left_alone):
        return []
    return dossier.index(_by_path).judged(_one_file)


@per_statement
def _left_alone(statement: Statement) -> Iterator[_File]:
    speaks = is_binding(statement) or statement.role is Role.OUT_OF_SCOPE
    found = speaks and statement.form is not Form.CODE and _LEAVES_ALONE.match(statement.text)
    # Under a task, it binds that task alone.
    if found and not _is_under_a_task(statement.section):
        for path in _PATH.finditer(statement.text, *found.span(found.lastgroup or 0)):
            yield _File(statement, *path.span(), is_changed=False)


def _changed(section: Section) -> Iterator[_File]:
    listed = (at for n in notes_in(section) for d in n.details.values() for _, at in d.files)
    for at in listed:
        for statement in filter(is_binding, at.statements[:1]):
            yield _File(statement, at.start - statement.start, at.end - statement.start, True)


def _is_under_a_task(section: Section) -> bool:
    return any(title == "task" or ID.search(title) for title in section.titles)


def _by_path(section: Section) -> list[tuple[str, _File]]:
    return [(file.written, file) for file in (*_left_alone(section), *_changed(section))]


def _one_file(files: Sequence[_File]) -> Iterator[Dispute]:
    kept = tuple(file for file in files if not file.is_changed)[:MAX_LISTED]
    changed = tuple(file for file in files if file.is_changed)[:MAX_LISTED]
    if kept and changed:
        path = kept[0].written
        sides = Side(f"not {path}", kept, "to be left alone"), Side(path, changed, "changed")
        yield Dispute(path, sides, Severity.INFO, about=path)
