"""Waves that list their tasks: Kiro's block of JSON, and the plans of a GSD roadmap."""

from collections.abc import Hashable, Iterator
from operator import attrgetter
from typing import NamedTuple

from tiebreak.documents.roles import Role
from tiebreak.documents.section import Form, Section, Statement
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import ID, NUMBER, STAGES, Reference, key_of
from tiebreak.features.tasks.parser.entries import Definition
from tiebreak.features.tasks.parser.orders import IN_TURN, Step, gathered, scheduled
from tiebreak.features.tasks.parser.relations import Relation, caseless
from tiebreak.text.patterns import regex

_OBJECT = regex(r"\{[^{}]*\}")
_RANK = regex(r'"(?:id|wave)"\s*:\s*"?(\d{1,3})\b')
_TASKS = regex(r'"tasks"\s*:\s*\[([^\[\]]*)\]')
_VALUE = regex(r'"([^"]*)"|([\d.]+)')
_BARE_ID = regex(rf"(?P<word>)(?P<number>{NUMBER})")
_NOT_PARALLEL = regex(r'"parallel\w*"\s*:\s*false')
# GSD puts its first wave straight below `Plans:`, and Markdown joins the two lines.
_LEAD = caseless(r"\W*(?:plans *: +)?wave (\d{1,3}) *(?:$|[(:—–]|- )")
# `(wave 2)` and `Wave 2:` place a plan, while `Wave 0 tests` describes it.
_OWN_WAVE = caseless(r"[(\[—–-] *wave (\d{1,3}[a-z]?) *(?:[:,()\]]|$)")
_RANK_COLUMN = caseless(r"wave|batch|sprint|iteration|week|day|order")
_MAY_RANK = caseless(r"wave|\| *(?:batch|sprint|iteration|week|day|order) *\|")
_CLOSES_GAPS = caseless(r"\bgaps?\b")  # such plans run after the others, whatever their wave


class _Lead(NamedTuple):
    rank: int
    statement: Statement


def waves_in(section: Section, entries: list[Definition]) -> list[Relation]:
    found: list[Relation] = []
    for listing in section.listings if '"waves"' in section.text else ():
        block = listing.block
        if block.language.startswith("json") and any(map(_opens_waves, listing.items)):
            steps = sorted(_in_json(section, block.start, block.end), key=attrgetter("rank"))
            found += scheduled(steps, is_for_a_program=True)
    if len(entries) > 1 and _MAY_RANK.search(section.text):
        found += gathered(_listed(section, entries))
    return found


def _opens_waves(line: Statement) -> bool:
    return '"waves"' in line.text and line.role is not Role.EXAMPLE


def _in_json(section: Section, start: int, end: int) -> Iterator[Step]:
    """Read by its shape, since it is not valid while it is being typed."""
    text = section.text
    for place, wave in enumerate(_OBJECT.finditer(text, start, end)):
        listed = _TASKS.search(text, *wave.span())
        values = _VALUE.finditer(text, *listed.span(1)) if listed else ()
        spans = (value.span(value.lastindex or 0) for value in values)
        ids = (_BARE_ID.fullmatch(text, *span) or ID.fullmatch(text, *span) for span in spans)
        tasks = tuple(
            Reference(key, key, Span(section, *found.span()))
            for found in filter(None, ids)
            for key in [key_of(found["word"] or "task", found["number"])]
        )
        if tasks:
            rank = _RANK.search(wave[0])
            yield Step(int(rank[1]) if rank else place, tasks, not _NOT_PARALLEL.search(wave[0]))


def _listed(section: Section, entries: list[Definition]) -> Iterator[tuple[Hashable, Step]]:
    """A schedule ends at a paragraph, and where the numbers start again."""
    by_statement = {entry.statement: entry for entry in entries}
    start: Statement | None = None
    lead: _Lead | None = None
    for statement in section.statements:
        entry = by_statement.get(statement)
        if statement.form in (Form.PROSE, Form.ITEM) and (said := _LEAD.match(statement.text)):
            start = statement if lead and int(said[1]) <= lead.rank else start
            lead = _Lead(int(said[1]), statement)
        elif statement.form is Form.PROSE and statement.opens_block:
            start, lead = statement, None
        elif entry and (rank := _rank(entry, statement, lead)) is not None:
            is_plan = entry.key.kind == "plan"
            in_turn = lead and IN_TURN.search(lead.statement.text)
            step = Step(rank, (entry.reference,), is_plan and not in_turn)
            yield (start, is_plan and entry.key.number[:-1]), step


def _rank(entry: Definition, statement: Statement, lead: _Lead | None) -> int | None:
    """The wave that its column, its own line or the line above its list gives it, if they agree."""
    text, is_plan = statement.text, entry.key.kind == "plan"
    if entry.key.kind in STAGES or _CLOSES_GAPS.search(text):
        return None
    cells = [cell for cell in statement.cells if _RANK_COLUMN.fullmatch(cell.column)]
    cells = [cell for cell in cells if cell.column.lower() == "wave"] or cells
    said = [text[c.start : c.end].strip().removeprefix(f"{c.column} ") for c in cells]
    said += _OWN_WAVE.findall(text) if is_plan else ()
    if lead and statement.form is Form.ITEM:
        follows = statement.parent is None and (is_plan or lead.statement.form is Form.PROSE)
        said += [str(lead.rank)] if follows or statement.parent is lead.statement else ()
    is_clear = len(set(said)) == 1 and said[0].isdecimal() and len(said[0]) < 4
    return int(said[0]) if is_clear else None
