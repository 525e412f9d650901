"""Asks a model for the smallest rewrite of each losing passage, and checks what it answers."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from operator import ne
from typing import Any, NamedTuple

from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.documents.markers import without_markers
from tiebreak.documents.section import Section, Statement
from tiebreak.engine.holders import statement_at
from tiebreak.features.decisions.flows.alignment import Plan
from tiebreak.features.decisions.store import own_records
from tiebreak.findings import Edit, Location
from tiebreak.models.fence import fenced_request
from tiebreak.models.schemas import object_of
from tiebreak.session.calls import permitted_model, sending
from tiebreak.session.document_edits import edited
from tiebreak.session.host import Dispatch, Host
from tiebreak.session.jobs import Job
from tiebreak.text.changes import unchanged_ends
from tiebreak.text.escaping import one_line, shortened
from tiebreak.text.patterns import regex
from tiebreak.workspace.workspace import Workspace

MAX_PASSAGES = 20
_MAX_SUPPORT = 3
_MAX_GROWTH = 200  # characters
_TEXT = {"type": "string"}
_CHANGE = object_of({"passage": {"type": "integer"}, "old": _TEXT, "new": _TEXT})
_SCHEMA = object_of({"changes": {"type": "array", "items": _CHANGE}})
_WORD = regex(r"\w+|\s+|.")
# Ids, figures, code, links and tags. A rewrite may bring only those that the winning side has.
_FACT = regex(
    r"`[^`]*`|\]\([^()]*\)|<[^<>\s][^<>]*>?|\w+://\S+|www\.\S+|\b[A-Z]+-?\d+\b|\d+(?:[.,]\d+)*"
)
_ID = regex(r"\b(?:[A-Z]{1,6}-|T)\d+\b")


class _Passage(NamedTuple):
    document: Document
    section: Section
    statement: Location
    disputed: Location
    lines: Location  # the whole of those that it is on
    start: int  # of those lines, in the section
    shown: str  # those lines without their markers, which quote other files


class Rewrite(NamedTuple):
    lines: Location
    edits: tuple[Edit, ...]


class _Refused(Exception):
    """Says why a passage is left as it is."""


async def rewrites_for(host: Host, plan: Plan) -> list[Rewrite]:
    """Those that pass the checks. The user is told why each other passage is left."""
    conflict, passages = plan.finding.conflict, _passages(plan)
    assert conflict
    support = [p for each in conflict.positions if each.value == plan.winner for p in each.passages]
    support = support[:_MAX_SUPPORT]
    # A subject and a winner may be quoted from any of the conflict's files, or from its record.
    quoted = (*(p.lines for p in passages), *(p.at for p in support), *conflict.locations)
    records = (each for each in own_records.of(plan.dossier) if each.id == plan.finding.record)
    files = list(dict.fromkeys([*(at.path for at in quoted), *(each.path for each in records)]))
    model = await permitted_model(host, files)
    for path in {each.lines.path for each in passages}:
        host.refuse_if_read_only(path)
    subject, winner = conflict.subject, plan.winner
    seen = plan.finding.sources and model.gate.still_open(plan.finding.sources, files)
    if seen == ():  # a model chose these words, and saw a file that is now kept from models
        subject, winner = "not stated", support[0].at.quote if support else winner
    request = fenced_request(
        "decisions/align_system.txt",
        "decisions/align_prompt.txt",
        _SCHEMA,
        subject=subject,
        winner=winner,
        support=[(" > ".join(each.headings[-2:]), each.statement) for each in support],
        passages=[
            (" > ".join(each.section.titles[-2:]), one_line(each.disputed.quote), each.shown)
            for each in passages
        ],
    )
    job = Job(host.workspace().root, plan.dossier.name, ("align", conflict.subject))
    dispatch = Dispatch(model, files, f"passages ({conflict.subject})", "to reword passages")
    with host.session.jobs.running(job, f"A rewording for “{conflict.subject}”"):
        async with sending(host, dispatch):
            answer = await model.answer(request, [*files, *(seen or ())])
    known = " ".join((plan.winner, *(each.statement for each in support)))
    rewrites, notes, taken = [], [], [*plan.fix.edits]
    for number, passage in enumerate(passages, 1):
        try:
            edits = _edits(passage, [x for x in answer["changes"] if x["passage"] == number])
            _check_places(passage, edits, taken)
            _check_words(passage, edits, known)
        except _Refused as why:
            notes.append(f"{passage.disputed.brief} is left as it is: {why}.")
        else:
            rewrites.append(Rewrite(passage.lines, edits))
            taken += edits
    host.warn(*notes)
    return rewrites


def _passages(plan: Plan) -> list[_Passage]:
    found: dict[Statement, _Passage] = {}
    for passage in plan.unworded:
        if statement := statement_at(passage.at, plan.dossier):
            own, document = plan.dossier.locate(statement), plan.dossier.by_path[passage.at.path]
            section, last = statement.section, max(own.end_line, passage.at.end_line)
            lines = document.source.lines[own.line - 1 : last]
            whole = Location(own.path, own.line, 1, last, len(lines[-1]) + 1, "\n".join(lines))
            start = section.line_starts[own.line - document.first_line_of[section]]
            shown = without_markers(section)[start : start + len(whole.quote)]
            new = _Passage(document, section, own, passage.at, whole, start, shown)
            found.setdefault(statement, new)
    return list(found.values())[:MAX_PASSAGES]


def _edits(passage: _Passage, changes: Sequence[Mapping[str, Any]]) -> tuple[Edit, ...]:
    """Each cut down to the words that differ."""
    edits = []
    for change in changes:
        if not change["old"] or passage.shown.count(change["old"]) != 1:
            raise _Refused("the model's quote is not found once in it")
        old, new = (_WORD.findall(change[side]) for side in ("old", "new"))
        head, tail = unchanged_ends(old, new, ne)
        start = passage.start + passage.shown.index(change["old"]) + len("".join(old[:head]))
        end = start + len("".join(old[head : len(old) - tail]))
        if old != new:
            at = passage.document.locate(passage.section, start, end)
            edits.append(Edit(at, "".join(new[head : len(new) - tail])))
    if not edits:
        raise _Refused("the model proposes no rewrite")
    return tuple(sorted(edits))


def _check_places(passage: _Passage, edits: Sequence[Edit], taken: Sequence[Edit]) -> None:
    own, disputed = passage.statement, passage.disputed
    first = own.line, own.column - 2
    last = max((own.end_line, own.end_column + 2), (disputed.end_line, disputed.end_column))
    spans = _spans(edits)
    if spans[0][0] < first or spans[-1][1] > last:
        raise _Refused("the rewrite changes another sentence")
    spans = _spans([*edits, *(each for each in taken if each.at.path == own.path)])
    if any(end >= start for (_, end), (start, _) in pairwise(spans)):
        raise _Refused("the rewrite meets another change")


def _spans(edits: Sequence[Edit]) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    return sorted(((e.at.line, e.at.column), (e.at.end_line, e.at.end_column)) for e in edits)


def _check_words(passage: _Passage, edits: Sequence[Edit], known: str) -> None:
    document, lines = passage.document, passage.lines
    old, new = " ".join(e.at.quote for e in edits), " ".join(e.text for e in edits)
    if not new.replace("\n", "").isprintable() or len(new) > len(old) + _MAX_GROWTH:
        raise _Refused("the rewrite is no small one")
    after = edited(document, edits)
    grown = len(after.source.lines) - len(document.source.lines)
    text = "\n".join(after.source.lines[lines.line - 1 : lines.end_line + grown])
    if grown > 0 or _shape(after, lines.line, text) != _shape(document, lines.line, lines.quote):
        raise _Refused("the rewrite changes its layout")
    was, now = _FACT.findall(lines.quote), _FACT.findall(text)
    for fact in now:
        if fact not in was and fact.strip("`") not in known:
            raise _Refused(f"the rewrite brings in {shortened(fact, 40)}, which neither side has")
    for fact in was:
        is_disputed = fact.strip("`") in passage.disputed.quote and not _ID.fullmatch(fact)
        if fact not in now and not is_disputed:
            raise _Refused(f"the rewrite drops {shortened(fact, 40)}, which is not in dispute")


def _shape(document: Document, line: int, text: str) -> object:
    """Its kind of block, its box, its cells, and whether its marks are paired."""
    first = [(s.form, s.checked, len(s.cells)) for s in document.statements_at(line)[:1]]
    marks = [text.count(mark) % 2 for mark in ("**", "`", "~~")]
    comments = "".join(text.split("`")[::2]).count("<!--")  # those outside code
    return first, marks, text.count("|"), len(document.sections), comments


def in_todays_text(rewrites: Sequence[Rewrite], workspace: Workspace) -> list[Edit]:
    """The author may have typed while the model was writing. A passage that moved is followed."""
    found: list[Edit] = []
    for lines, edits in rewrites:
        document = workspace.document(lines.path)
        every, own = document.source.lines if document else [], lines.quote.split("\n")
        starts = [n + 1 for n in range(len(every)) if every[n : n + len(own)] == own]
        if lines.line in starts or len(starts) == 1:
            shift = 0 if lines.line in starts else starts[0] - lines.line
            for edit in edits:
                at = replace(edit.at, line=edit.at.line + shift, end_line=edit.at.end_line + shift)
                found.append(Edit(at, edit.text))
    return found
