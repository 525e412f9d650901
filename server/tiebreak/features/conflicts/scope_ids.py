"""A requirement that was removed or deferred is still scheduled, by its id."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import attrgetter

from tiebreak.claims.denials import holds_back
from tiebreak.findings import Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.roles import Role
from tiebreak.formats.section import Form, Section, Statement, per_statement
from tiebreak.language.claim import Claim
from tiebreak.language.setting import is_binding
from tiebreak.rules.dispute import Dispute, Side
from tiebreak.text.patterns import regex

MAX_LISTED = 10

_ID = regex(r"(?<![\w/.#-])[A-Z]{2,10}-\d{2,4}\b(?![-–/])")
_STRUCK_ID = regex(rf"~~[*_]*({_ID.pattern})")
_LEADS = regex(r"\W*")
_WITHDRAWN = regex(r"(?:^|[\s(\[—–-])(?:Removed|REMOVED|Dropped|Descoped|Deferred)\b(?! \w)")
_SCHEDULED = regex(r"\b(?:phase|task|plan|wave|sprint|story) \d|\bpending\b", re.IGNORECASE)
_LATER = regex(r"\bv[2-9]\b|\bdrop|\bdescop|\bcancel", re.IGNORECASE)


class _Use(Claim):
    is_scheduled: bool
    is_withdrawn: bool
    is_defined: bool = False


def withdrawn_ids(dossier: Dossier) -> list[Dispute]:
    return dossier.index(_by_id).judged(_disputes)


def _by_id(section: Section) -> Iterator[tuple[str, _Use]]:
    yield from ((use.written, use) for use in _uses(section))
    # Struck words are in no statement, so the note beside them stands for them.
    for struck in _STRUCK_ID.finditer(section.text):
        line_end = section.text.find("\n", struck.end()) % (len(section.text) + 1)
        after = bisect_left(section.statements, struck.end(), key=attrgetter("start"))
        for note in section.statements[after : after + 1]:
            if note.start < line_end:
                yield struck[1], _Use(note, 0, len(note.text), False, True)


@per_statement
def _uses(statement: Statement) -> Iterator[_Use]:
    text = statement.text
    for found in () if statement.form is Form.CODE else _ID.finditer(text):
        leads = statement.opens_block and _LEADS.fullmatch(text, 0, found.start())
        is_left_out = statement.role is Role.OUT_OF_SCOPE or _WITHDRAWN.search(text)
        is_work = statement.checked is False or _SCHEDULED.search(text)
        is_live = is_binding(statement) and not (holds_back(text) or _LATER.search(text))
        is_defined = statement.label == found[0] and not statement.cells
        is_withdrawn = bool(leads and is_left_out)
        yield _Use(statement, *found.span(), bool(is_live and is_work), is_withdrawn, is_defined)


def _disputes(uses: Sequence[_Use]) -> Iterator[Dispute]:
    withdrawn = tuple(use for use in uses if use.is_withdrawn)[:1]
    scheduled = tuple(use for use in uses if use.is_scheduled and not use.is_withdrawn)
    # An id that is defined again is two requirements, which `tasks/duplicate-id` reports.
    if withdrawn and scheduled and not any(use.is_defined for use in scheduled):
        name = scheduled[0].written
        sides = (
            Side(f"not {name}", withdrawn, "left out"),
            Side(name, scheduled[:MAX_LISTED], "planned"),
        )
        yield Dispute(name, sides, Severity.INFO)
