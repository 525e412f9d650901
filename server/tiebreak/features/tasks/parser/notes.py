"""All that one section says about tasks. This is what is cached between keystrokes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from operator import attrgetter

from msgspec import Struct, field

from tiebreak.documents.caches import derived
from tiebreak.documents.dialects import dialect_of
from tiebreak.documents.section import Form, Section, Statement, statements_where
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import ID, Key, Reference, key_of, span_in
from tiebreak.features.tasks.parser.customs import Custom, customs_in
from tiebreak.features.tasks.parser.entries import (
    Definition,
    EntryForm,
    entries_in,
    file_in_title,
    files_listed,
    plans_work,
)
from tiebreak.features.tasks.parser.orders import Step, steps_in
from tiebreak.features.tasks.parser.relations import OWNER, Need, Relation
from tiebreak.features.tasks.parser.rounds import Round, round_in
from tiebreak.features.tasks.parser.statements import may_hold_relations, relations_in
from tiebreak.features.tasks.parser.waves import waves_in
from tiebreak.text.patterns import regex
from tiebreak.text.yaml_tree import Node, YamlError, read_yaml

_PLAN_NUMBER = r"(?:(?P<phase>\d{1,4}(?:\.\d{1,3})?)-)?(?P<plan>\d{1,3}[a-z]?)"
_PLAN_FILE = regex(rf"(?:^|/){_PLAN_NUMBER}-PLAN\.md$", re.IGNORECASE)
_PLAN_ID = regex(rf"(?:plan[ -])?{_PLAN_NUMBER}(?:-PLAN(?:\.md)?)?", re.IGNORECASE)
_FIELD = regex(
    r"^(?:plan|wave|depends.on|files.modified|gap.closure) *:.*(?:\n(?:[ \t#\]]|- ).*)*",
    re.IGNORECASE | re.MULTILINE,
)
_START = attrgetter("start")
_WAVE = regex(r"\d{1,3}(?=\.?$)")


class Details(Struct):
    relations: list[Relation] = field(default_factory=list)
    files: list[tuple[str, Span]] = field(default_factory=list)
    wave: Span | None = None  # of its number


class Notes(Struct, frozen=True, eq=False):
    section: Section
    entries: list[Definition]
    # By the task that they are written under. None is for the task that heads an outer section.
    details: dict[Definition | None, Details]
    steps: Sequence[Step] = ()  # an order may go on in the next piece of a long section
    round: Round | None = None
    customs: dict[Custom, Span] = field(default_factory=dict)


@derived
def notes_in(section: Section) -> tuple[Notes, ...]:
    """One, or none if the section says nothing of tasks."""
    if section.is_front_matter or not plans_work(section):
        return ()
    entries = entries_in(section)
    details: dict[Definition | None, Details] = defaultdict(Details)
    by_statement = {entry.statement: entry for entry in entries}
    outer = [found for title in section.titles if (found := ID.search(title))]
    outer_kind = key_of(*outer[-1].group("word", "number")).kind if outer else ""
    around: list[Definition] = []
    telling = set(_telling(section))
    for statement in sorted({*telling, *filter(None, by_statement)}, key=_START):
        while around and around[-1].end <= statement.start:
            around.pop()
        if entry := by_statement.get(statement):
            around.append(entry)
        owner = around[-1] if around else None
        is_title = owner is not None and (entry is owner or _continues(owner, statement))
        kind = owner.key.kind if owner else outer_kind
        if statement in telling and (relations := list(relations_in(statement, kind, is_title))):
            details[owner].relations += relations
        if files := [*files_listed(statement), *(file_in_title(entry) if entry else ())]:
            details[owner].files += [(_normal(at.written), at) for at in files]
        is_wave = statement.label.lower() == "wave" and statement.form is not Form.ROW
        if is_wave and (wave := _WAVE.match(statement.text, statement.body)):
            details[owner].wave = span_in(statement, *wave.span())
    if waves := waves_in(section, entries):
        details[None].relations += waves
    said = steps_in(section), round_in(section, entries), customs_in(section)
    return (
        (Notes(section, entries, dict(details), *said),) if entries or details or any(said) else ()
    )


def _may_tell(statement: Statement) -> bool:
    """True for all that can say something of a task, besides the entries themselves."""
    is_wave = statement.label.lower() == "wave"
    return is_wave or may_hold_relations(statement) or any(files_listed(statement))


_telling = statements_where(_may_tell)


def _continues(owner: Definition, statement: Statement) -> bool:
    """True for a later sentence of a task's first paragraph."""
    first = owner.statement
    return first is not None and first.block is statement.block and not statement.opens_block


def _normal(path: str) -> str:
    return path.removeprefix("./")


@derived
def roadmap_notes(section: Section) -> tuple[Notes, ...]:
    """The waves in which a roadmap puts a phase's plans, to be held against the plans' files."""
    return tuple(
        Notes(section, [], {None: Details(waves_in(section, each.entries))}, each.steps)
        for each in notes_in(section)
    )


@derived
def plan_notes(section: Section) -> tuple[Notes, ...]:
    """A GSD plan is itself a task of its phase, described by its front matter."""
    name = _PLAN_FILE.search(section.path)
    if not name:
        return ()
    # The file is a plan even while its front matter is missing, broken or superseded.
    front = _fields(section) if section.is_front_matter and plans_work(section) else {}

    def at(node: Node) -> Span:
        quote = int(node.style in ("'", '"'))
        return Span(section, node.start + quote, node.end - quote)

    def values(key: str) -> list[Node]:
        return front[key].scalars() if key in front else []

    details = Details(files=[(_normal(node.text), at(node)) for node in values("files_modified")])
    # Plans that close gaps run after the others, and number their waves anew.
    if not any(node.text.lower() == "true" for node in values("gap_closure")):
        waves = map(at, values("wave"))
        details.wave = next((wave for wave in waves if _WAVE.fullmatch(wave.written)), None)
    for node in values("depends_on"):
        found = _PLAN_ID.fullmatch(node.text)
        if found and _is_sibling(found, name):
            key = _plan_key(name, found["plan"])
            details.relations.append(Need(OWNER, (Reference(key, key, at(node)),), at(node)))
    place = next(map(at, values("plan")), Span(section, 0, len(section.text.partition("\n")[0])))
    title = name[0].lstrip("/")[: -len("-PLAN.md")]
    entry = Definition(_plan_key(name, name["plan"]), place, title, EntryForm.HEADING)
    return (Notes(section, [entry], {entry: details}),)


def _plan_key(file: re.Match[str], plan: str) -> Key:
    """As the roadmap names it: with its phase, which the file's name may leave to its folder."""
    dialect = dialect_of(file.string)
    phase = file["phase"] or (dialect[1].groupdict().get("phase") if dialect else None)
    return key_of("plan", f"{phase or ''}-{plan}")


def _fields(section: Section) -> dict[str, Node]:
    """Each is read alone, since the prose in a plan's other fields is often not valid YAML."""
    found = {}
    for written in _FIELD.finditer(section.text):
        with suppress(YamlError):
            tree = read_yaml(written[0], written.start())
            for key, value in tree.entries() if tree else ():
                found[key.text.lower().replace("-", "_")] = value
    return found


def _is_sibling(named: re.Match[str], own: re.Match[str]) -> bool:
    """In plan 05-01, a bare `04` is the phase before, and not a later plan."""
    phase, plan, own_phase, own_plan = (
        key_of("", number or "") for each in (named, own) for number in each.group("phase", "plan")
    )
    return phase == own_phase if named["phase"] else not own_plan <= plan < own_phase
