"""Asks a model for the smallest rewrite of each losing passage, and checks what it answers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from operator import ne
from typing import Any, NamedTuple

from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.markers import without_markers
from tiebreak.documents.section import Statement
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
    statement: Statement
    lines: Location  # the whole of those that it is on
    disputed: Location
    shown: str  # those lines without their markers, which quote other files


class Rewrite(NamedTuple):
    lines: Location
    edits: tuple[Edit, ...]


async def rewrites_for(host: Host, plan: Plan) -> list[Rewrite]:
    """Those that pass the checks. The user is told why each other passage is left."""
    conflict, passages = plan.finding.conflict, _passages(plan)
    assert conflict
    support = [p for each in conflict.positions if each.value == plan.winner for p in each.passages]
    support = support[:_MAX_SUPPORT]
    files = list(
        dict.fromkeys(at.path for at in (*(p.lines for p in passages), *(p.at for p in support)))
    )
    # A subject and a winner may be quoted from any of the conflict's files, or from its record.
    files += [at.path for at in conflict.locations if at.path not in files]
    files = list(dict.fromkeys((*files, *_records(plan))))
    model = await permitted_model(host, files)
    for path in {each.lines.path for each in passages}:
        host.refuse_if_read_only(path)
    request = fenced_request(
        "decisions/align_system.txt",
        "decisions/align_prompt.txt",
        _SCHEMA,
        subject=conflict.subject,
        winner=plan.winner,
        support=[(" > ".join(each.headings[-2:]), each.statement) for each in support],
        passages=[
            {
                "heading": " > ".join(s.section.titles[-2:]),
                "text": shown.rstrip(),
                "disputed": one_line(words.quote),
            }
            for s, _, words, shown in passages
        ],
    )
    job = Job(host.workspace().root, plan.dossier.name, ("align", conflict.subject))
    dispatch = Dispatch(model, files, f"passages ({conflict.subject})", "to reword passages")
    with host.session.jobs.running(job, f"A rewording for “{conflict.subject}”"):
        async with sending(host, dispatch):
            answer = await model.answer(request, files)
    known = " ".join((plan.winner, *(each.statement for each in support)))
    rewrites, notes = list[Rewrite](), []
    for number, passage in enumerate(passages, 1):
        changes = [each for each in answer["changes"] if each["passage"] == number]
        edits = _edits(passage, changes, plan.dossier)
        taken = (*plan.fix.edits, *(edit for each in rewrites for edit in each.edits))
        fault = (
            edits if isinstance(edits, str) else _fault(passage, edits, known, plan.dossier, taken)
        )
        if fault or isinstance(edits, str):
            notes.append(f"{passage.disputed.brief} is left as it is: {fault}.")
        else:
            rewrites.append(Rewrite(passage.lines, edits))
    host.warn(*notes)
    return rewrites


def _records(plan: Plan) -> list[str]:
    return [each.path for each in own_records.of(plan.dossier) if each.id == plan.finding.record]


def _passages(plan: Plan) -> list[_Passage]:
    found: dict[Statement, _Passage] = {}
    for passage in plan.unworded:
        if statement := statement_at(passage.at, plan.dossier):
            own = plan.dossier.locate(statement)
            last = max(own.end_line, passage.at.end_line)
            lines = plan.dossier.by_path[own.path].source.lines[own.line - 1 : last]
            whole = Location(own.path, own.line, 1, last, len(lines[-1]) + 1, "\n".join(lines))
            section = statement.section
            start = section.line_starts[own.line - plan.dossier.first_line_of(section)]
            shown = without_markers(section)[start : start + len(whole.quote)]
            found.setdefault(statement, _Passage(statement, whole, passage.at, shown))
    return list(found.values())[:MAX_PASSAGES]


def _edits(
    passage: _Passage, changes: Sequence[Mapping[str, Any]], dossier: Dossier
) -> tuple[Edit, ...] | str:
    """Each cut down to the words that differ. Else, why there are none."""
    document, section = dossier.by_path[passage.lines.path], passage.statement.section
    origin = section.line_starts[passage.lines.line - document.first_line_of[section]]
    edits = []
    for change in changes:
        if not change["old"] or passage.shown.count(change["old"]) != 1:
            return "the model's quote is not found once in it"
        old, new = (_WORD.findall(change[side]) for side in ("old", "new"))
        head, tail = unchanged_ends(old, new, ne)
        start = origin + passage.shown.index(change["old"]) + len("".join(old[:head]))
        end = start + len("".join(old[head : len(old) - tail]))
        if old != new:
            edits.append(
                Edit(document.locate(section, start, end), "".join(new[head : len(new) - tail]))
            )
    return tuple(sorted(edits)) or "the model proposes no rewrite"


def _fault(
    passage: _Passage, edits: Sequence[Edit], known: str, dossier: Dossier, taken: Sequence[Edit]
) -> str:
    """What else the edits would change."""
    statement, lines, disputed, _ = passage
    document, own = dossier.by_path[lines.path], dossier.locate(statement)
    first, last = (
        (own.line, own.column - 2),
        max((own.end_line, own.end_column + 2), (disputed.end_line, disputed.end_column)),
    )
    spans = sorted(((e.at.line, e.at.column), (e.at.end_line, e.at.end_column)) for e in edits)
    if spans[0][0] < first or spans[-1][1] > last:
        return "the rewrite changes another sentence"
    spans += (
        ((e.at.line, e.at.column), (e.at.end_line, e.at.end_column))
        for e in taken
        if e.at.path == lines.path
    )
    if any(end >= start for (_, end), (start, _) in pairwise(sorted(spans))):
        return "the rewrite meets another change"
    old, new = (
        " ".join(texts) for texts in zip(*((e.at.quote, e.text) for e in edits), strict=True)
    )
    if not new.replace("\n", "").isprintable() or len(new) > len(old) + _MAX_GROWTH:
        return "the rewrite is no small one"
    after = edited(document, edits)
    grown = len(after.source.lines) - len(document.source.lines)
    text = "\n".join(after.source.lines[lines.line - 1 : lines.end_line + grown])
    if grown > 0 or _shape(after, lines.line, text) != _shape(document, lines.line, lines.quote):
        return "the rewrite changes its layout"
    was, now = (Counter(_FACT.findall(each)) for each in (lines.quote, text))
    if brought := [each for each in now if each not in was and each.strip("`") not in known]:
        return f"the rewrite brings in {shortened(brought[0], 40)}, which neither side has"
    lost = [
        each for each in was - now if each.strip("`") not in disputed.quote or _ID.fullmatch(each)
    ]
    if lost := [each for each in lost if each not in now]:
        return f"the rewrite drops {shortened(lost[0], 40)}, which is not in dispute"
    return ""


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
        if starts := [lines.line] if lines.line in starts else starts * (len(starts) == 1):
            shift = starts[0] - lines.line
            moved = (
                replace(e.at, line=e.at.line + shift, end_line=e.at.end_line + shift) for e in edits
            )
            found += (Edit(at, edit.text) for at, edit in zip(moved, edits, strict=True))
    return found
