"""Where a section defines a task, and what it says of the files that the task changes."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.roles import Role, role_of_title
from tiebreak.documents.section import (
    Form,
    Heading,
    Section,
    Statement,
    statements_where,
    tidy,
)
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import (
    ID,
    NUMBER,
    PLAN_ID,
    STAGES,
    Key,
    Reference,
    is_roadmap,
    key_of,
    span_in,
)
from tiebreak.text.blocks import Block, blanked
from tiebreak.text.patterns import regex

_DECORATION = regex(r"(?:\[[^\]]?\]|[^\w`(\"'\[])*")
_MAY_OPEN = regex(rf"(?>{_DECORATION.pattern})(?:{ID.pattern}|`?(?:[Pp]lans? +)?\d)")
_BARE_ID = regex(rf"(?P<word>)(?P<number>{NUMBER})(?=[.:)]? )")
_MARKS = regex(r"(?: *(?:\[[\w ,-]{1,12}\]|\(P\)))*")
_PARALLEL_MARK = regex(r"\[P\]|\(P\)")
# A rank or a story, which is no part of a title. `(continued)` and `(iOS)` are.
TAGS = regex(
    r"(?: *[(\[](?:,? *(?:priority:? *)?(?:P\d|US\d+|MVP|must|should|could|may|critical|high|medium"
    r"|low)(?:[ -](?:have|priority))?)+[)\]])*",
    re.IGNORECASE,
)
_SEPARATOR = regex(r" *(?:\([^()]{0,60}\) *)?(?:[:.)|—–]|-+ |$) *")
_NOT_A_TITLE = regex(
    r"[-–/,&+]\S|\s*(?:[→,&+/]|->|[a-z]|(?i:depends|blocks|requires|complete|done)\b)"
)
_TITLED = regex(r"T\d+[a-z]? +(?:\[\w+\] +)*[A-Z][a-z]+\b")
_DONE = regex(r"[✅✓✔]|\[x\]|\((?:done|completed?)\)", re.IGNORECASE)
_TASK_LIST = regex(r"(?:\w+ )?(?:tasks|task (?:list|breakdown))\b", re.IGNORECASE)
_ID_COLUMN = regex(r"(task|unit|story|phase|epic)(?: id| #)?|id|#", re.IGNORECASE)
_SUMS_UP = regex(
    r"\b(?:checklist|summary|overview|progress|status|dependenc\w+|timeline|estimates?|coverage"
    r"|traceability|sign-off|parallel\w*|execution order|epic list)\b",
    re.IGNORECASE,
)
NEEDS_LABEL = regex(
    r"depend(?:s|ency|encies)(?:[ _](?:up)?on)?|deps|blocked[ _](?:by|on)|pre-?req(?:uisite)?s?"
    r"|requires|needs|wait(?:s|ing)[ _](?:for|on)|predecessors?"
    r"|(?:must[ _])?(?:run|start|come)s?[ _]after",
    re.IGNORECASE,
)
BLOCKS_LABEL = regex(r"(?:un)?blocks|(?:needed|required)[ _]by", re.IGNORECASE)
_NUMBERED_PASSAGE = regex(
    r"[\d. ]+(?:(?:rejected|superseded) \w+|alternatives considered|epic list)", re.I
)
_NOT_THE_PLAN = frozenset((Role.SUPERSEDED, Role.REPORT, Role.EXAMPLE, Role.REJECTED, Role.OPTION))

_PATH = regex(
    r"(?<![\w/.:*{}<>-])(?:(?:[\w.@\[\]-]+|(?<=/)\(\w+\))/)*"
    r"[\w.\[\]-]*\w\.[A-Za-z]\w{0,9}(?![\w/(*])"
)
# With no folder, `cart.total` is code and `cart.py` is a file.
_FILE_NAME = regex(
    r".*(?:/.*|\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kts?|swift|cs|[ch](?:pp)?|php|exs?|dart|vue|svelte"
    r"|sh|sql|s?css|html|md|txt|json|ya?ml|toml|xml|ini|cfg|gradle|tf|proto|prisma))"
)
_FILES_LABEL = regex(
    r"(?:(?:target|changed|affected|new) )?files?(?:\(s\))?"
    r"(?: (?:to )?(?:modif|chang|touch|creat|edit)\w*)?|modify|create|edit",
    re.IGNORECASE,
)
_ONLY_READS = regex(
    r"\W*(?:re-?)?(?:read|ref\w*|see|run|verify|validate|review|check|confirm|audit|inspect|execute"
    r"|none|no|follow)\b",
    re.IGNORECASE,
)
_WRITES_TO = regex(
    r"(?:\b(?:in|to|into|at)|^\W*(?i:create|update|implement|edit|modify|extend|refactor)) +`?$"
)
_REFERS_TO = regex(
    r"\b(?:according|similar|refer|conform\w*|as|defined|described|specified|listed|documented"
    r"|patterns?|those) +\w+ +`?$"
)
_ASIDE = regex(r"(?<!/)\([^()]*\)| [—–-] .*")


class EntryForm(IntEnum):
    """Where one id is defined in several ways, the lowest is the task and the rest sum it up."""

    HEADING = 0
    CHECKBOX = 1
    LINE = 2
    ROW = 3


class Definition(Struct, frozen=True, eq=False):
    """The words that define a task."""

    key: Key
    at: Span  # of its id
    title: str
    layout: EntryForm
    statement: Statement | None = None  # None in front matter
    heads: tuple[Heading, ...] = ()  # the trail of the sections that belong to it
    end: int = 0  # in its section; for a heading, the section's end
    is_done: bool = False
    parallel_mark: Span | None = None
    sums_up: bool = False  # it stands under a heading such as "Progress"

    @property
    def reference(self) -> Reference:
        return Reference(self.key, self.key, self.at)

    @property
    def name(self) -> str:
        if self.statement is None:
            return f"Plan {self.title}"
        written = self.at.written.partition("-PLAN")[0]
        return f"{self.key.kind.title()} {written}" if written[:1].isdecimal() else written


def title_after(text: str, start: int) -> str:
    tags = TAGS.match(text, start)
    return tidy(text[tags.end() if tags else start :]).lstrip(":.)—–- ")


@lru_cache(maxsize=1024)
def is_dependency_label(label: str) -> bool:
    return bool(NEEDS_LABEL.fullmatch(label) or BLOCKS_LABEL.fullmatch(label))


@derived
def plans_work(section: Section) -> bool:
    """False for a report, an example or a rejected plan. A task may be *about* any of those."""
    if section.role in (Role.SUPERSEDED, Role.REPORT):
        return False
    return _NOT_THE_PLAN.isdisjoint(map(role_of_title, filter(_is_plain, section.titles)))


@lru_cache(maxsize=1024)
def _is_plain(title: str) -> bool:
    """False for the heading of a task or phase."""
    is_numbered = title[:1].isdecimal() or ID.match(title, _lead(title))
    return not is_numbered or bool(_NUMBERED_PASSAGE.fullmatch(title))


@lru_cache(maxsize=256)
def _sums_up(title: str) -> bool:
    return _is_plain(title) and bool(_SUMS_UP.search(title))


@derived
def entries_in(section: Section) -> list[Definition]:
    if section.is_front_matter or not (_possible_entries(section) and plans_work(section)):
        return []
    found = [(each, opening) for each in _possible_entries(section) if (opening := _opening(each))]
    items = {
        item.children[0]: item
        for listing in dict.fromkeys(statement.listing for statement, _ in found)
        for item in (listing.block.children if listing else ())
        if item.children
    }
    lines = (section.text.rfind("\n", 0, statement.start) + 1 for statement, _ in found[1:])
    following = [*lines, len(section.text)]
    return [
        _entry(statement, *opening, items.get(statement.block), limit)
        for (statement, opening), limit in zip(found, following, strict=False)
    ]


def _plan_id(statement: Statement) -> re.Match[str] | None:
    if not is_roadmap(statement.section.path):
        return None
    text, start = statement.text, _lead(statement.text)
    found = PLAN_ID.match(text, start + text.startswith("`", start))
    # `10-20 users` is an amount.
    is_plan = found and (found["word"] or found[0].startswith("0") or "-PLAN" in found[0])
    return found if is_plan or (found and _is_of_its_phase(statement, found)) else None


def _is_of_its_phase(statement: Statement, plan: re.Match[str]) -> bool:
    phase = key_of("phase", plan["number"].partition("-")[0])
    above = filter(None, map(ID.search, statement.section.titles))
    return any(key_of(*found.group("word", "number")) == phase for found in above)


_possible_entries = statements_where(lambda each: each.opens_block and _MAY_OPEN.match(each.text))


def _lead(text: str) -> int:
    found = _DECORATION.match(text)
    return found.end() if found else 0


def _opening(statement: Statement) -> tuple[re.Match[str], EntryForm] | None:
    text, section = statement.text, statement.section
    found = ID.match(text, _lead(text)) or _plan_id(statement)
    if found and _NOT_A_TITLE.match(text, found.end()) and not _is_boxed_code(statement, found):
        return None
    if statement.form is Form.HEADING or section.titles[-2:] == ("task", "name"):
        is_listed = len(section.titles) > 1 and _TASK_LIST.fullmatch(section.titles[-2])
        found = found or (_BARE_ID.match(text) if is_listed else None)
        return (found, EntryForm.HEADING) if found else None
    if statement.checked is not None or (statement.form is Form.ITEM and text.startswith("[")):
        found = found or _numbered(statement)
        return (found, EntryForm.CHECKBOX) if found else None
    if statement.form is Form.ROW and statement.cells:
        column, start, end = statement.cells[0]
        if not found and _ID_COLUMN.fullmatch(column) and _is_row_of_one(statement):
            found = _BARE_ID.match(f"{text[:end]} ", start + _lead(text[start:end]))
        return (found, EntryForm.ROW) if found else None
    if found and statement.form in (Form.PROSE, Form.ITEM):
        if statement.parent and is_dependency_label(statement.parent.label) and not statement.label:
            return None  # one of the label's values
        is_bold = statement.start - 2 in section.parsed.bold
        is_titled = statement.form is Form.ITEM and _TITLED.match(text, found.start())
        if is_bold or is_titled or _SEPARATOR.match(text, found.end()):
            return found, EntryForm.LINE
    return None


def _is_boxed_code(statement: Statement, found: re.Match[str]) -> bool:
    """`- [ ] T004 add the index` is a task, although a small letter follows the id."""
    rest = statement.text[found.end() :]
    is_sentence = re.match(r" +(?:and|is|are|was|has|depends|blocks|must|covers?|passes)\b", rest)
    is_word = rest[:1] == " " and rest.lstrip()[:1].isalpha()
    return statement.checked is not None and found["word"] == "T" and is_word and not is_sentence


def _numbered(statement: Statement) -> re.Match[str] | None:
    """`1.2 Add …` or `3. Add …`, but not `3 retries are made`."""
    found = _BARE_ID.match(statement.text, _lead(statement.text))
    return found if found and "." in statement.text[found.start() : found.end() + 1] else None


def _is_row_of_one(row: Statement) -> bool:
    """It gives the dependencies of what its first cell numbers. A phase may only group rows."""
    if not any(is_dependency_label(cell.column) for cell in row.cells):
        return False
    rows = row.listing.items if row.listing and _column_kind(row) in STAGES else []
    return len({each.label for each in rows} - {""}) == len(rows)


def _column_kind(statement: Statement) -> str:
    column = _ID_COLUMN.fullmatch(statement.cells[0].column) if statement.cells else None
    return (column[1] or "task").lower() if column else "task"


def _entry(
    statement: Statement, found: re.Match[str], layout: EntryForm, item: Block | None, limit: int
) -> Definition:
    text, section = statement.text, statement.section
    marks = _MARKS.match(text, found.end()) or found
    mark = _PARALLEL_MARK.search(text, found.end(), marks.end())
    heads: tuple[Heading, ...] = ()
    if layout is EntryForm.HEADING:
        heads = section.trail if statement.form is Form.HEADING else section.trail[:-1]
        end = len(section.text)
    elif item is not None and not _stands_as_heading(statement, item):
        end = item.end
    else:
        is_aside = layout is EntryForm.LINE and _is_inside_task(section)
        end = statement.block.end if layout is EntryForm.ROW or is_aside else limit
    title = text[marks.end() :] if len(statement.cells) < 2 else _title_of_row(statement, found)
    word = "plan" if "-" in found["number"] else found["word"] or _column_kind(statement)
    return Definition(
        key_of(word, found["number"]),
        span_in(statement, *found.span()),
        title_after(title, 0),
        layout,
        statement,
        heads,
        end,
        bool(_DONE.search(text)) if statement.checked is None else statement.checked,
        span_in(statement, *mark.span()) if mark else None,
        any(map(_sums_up, section.titles)),
    )


def _stands_as_heading(statement: Statement, item: Block) -> bool:
    """A lone item in bold, whose details follow it without being indented."""
    is_bold = statement.start - 2 in statement.section.parsed.bold
    items = statement.listing.block.children if statement.listing else [item]
    is_lone = items[-1] is item and all(other.checked is None for other in items[:-1])
    return is_bold and is_lone and len(item.children) == 1 and statement.parent is None


def _is_inside_task(section: Section) -> bool:
    found = (ID.match(title, _lead(title)) for title in section.titles)
    return any(key_of(each["word"], "").kind not in STAGES for each in found if each)


def _title_of_row(row: Statement, found: re.Match[str]) -> str:
    beside_id = row.text[found.end() : row.cells[0].end].strip()
    return beside_id or row.text[row.cells[1].start : row.cells[1].end]


def files_listed(statement: Statement) -> Iterator[Span]:
    """The paths under a label such as `**Files:**`, or in a `<files>` tag."""
    if "." not in statement.text or statement.form in (Form.CODE, Form.HEADING):
        return
    for cell in statement.cells:
        if _FILES_LABEL.fullmatch(cell.column):
            yield from _paths(statement, cell.start, cell.end)
    labels = statement.label, statement.parent.label if statement.parent else ""
    is_tagged = statement.section.titles[-1:] == ("files",)
    is_listed = is_tagged or any(map(_FILES_LABEL.fullmatch, labels))
    if is_listed and statement.opens_block and not statement.cells and not _only_reads(statement):
        yield from _paths(statement, 0, len(statement.text))


def _only_reads(statement: Statement) -> bool:
    return any(_ONLY_READS.match(statement.text, start) for start in (0, statement.body))


def file_in_title(entry: Definition) -> Iterator[Span]:
    """The file of a task that is one line: `Add the model in src/user.py`."""
    statement = entry.statement
    if (
        statement is None
        or entry.layout is not EntryForm.CHECKBOX
        or _ONLY_READS.match(entry.title)
    ):
        return
    start = entry.at.end - statement.start
    marks = _MARKS.match(statement.text, start)
    start = marks.end() if marks else start
    written = [
        path
        for path in _paths(statement, start, len(statement.text))
        for before in [statement.text[start : path.start - statement.start]]
        if _WRITES_TO.search(before) and not _REFERS_TO.search(before)
    ]
    # A name with no folder may be a library, or one of many files of that name.
    quoted = (p for p in written if statement.section.text[p.start - 1] == "`")
    yield from [path for path in written if "/" in path.written][:1] or [*quoted][:1]


def _paths(statement: Statement, start: int, end: int) -> Iterator[Span]:
    text = blanked(_ASIDE, statement.text[start:end])
    for found in _PATH.finditer(text):
        if _FILE_NAME.fullmatch(found[0]):
            yield span_in(statement, start + found.start(), start + found.end())
