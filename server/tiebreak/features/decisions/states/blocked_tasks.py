"""The unfinished tasks that depend on a conflict."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from tiebreak.documents.dossier import Dossier, OwnRivals
from tiebreak.documents.markers import Key
from tiebreak.documents.roles import BINDING
from tiebreak.documents.section import Section, Statement
from tiebreak.documents.spans import locate
from tiebreak.engine.holders import statement_at
from tiebreak.features.decisions.parser.citations import citations_of
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.rules.blocked import RULE
from tiebreak.features.decisions.states.lost_positions import is_research
from tiebreak.features.tasks.parser.requirements import ids_in, ids_over, ranges_in
from tiebreak.features.tasks.parser.tasks import Task, tasks_at, tasks_of, with_dependents
from tiebreak.findings import Finding, Location, State
from tiebreak.language.sameness import amounts, is_number, mentions, spells
from tiebreak.language.setting import all_words
from tiebreak.language.tokens import tokens
from tiebreak.language.words import words
from tiebreak.text.patterns import regex

_CODE_NAME = regex(r"\b[A-Za-z][a-z\d]+(?:[A-Z][a-z\d]+)+\b|\b[A-Za-z\d]+(?:_[A-Za-z\d]+)+\b")
_CODE_MARK = regex(r"\w: |[=\[\]]|^[^(]*\)|\([^)]*$")


class Stake(Struct, frozen=True):
    id: str  # empty for a box that has none
    title: str
    at: Location
    through: str = ""  # the task that it waits for, where it has no stake of its own

    @property
    def written(self) -> str:
        name = f"{self.id}: {self.title}" if self.id and self.title else self.id or self.title
        return f"{name} (waits for {self.through})" if self.through else name


def stakes_in(key: Key, places: Sequence[Location], dossier: Dossier) -> list[Stake]:
    """`places` are the disputed passages, and any citations of the conflict's record."""
    tasks = tasks_of(dossier)
    naming = [
        s for x in dossier.sections for s in dossier.memo(_naming, key, dossier.vocabulary, x)
    ]
    direct: list[Task] = []
    boxes: dict[Statement, Stake] = {}
    for at in (*places, *map(dossier.locate, naming), *_citations_of_ids(places, dossier)):
        holding = tasks_at(tasks, at)
        # A heading or a whole plan holds tasks of its own, which may be independent.
        direct += sorted(holding, key=lambda task: task.extent)[-1:]
        statement = None if holding or is_research(at.path) else statement_at(at, dossier)
        for each in (statement, *statement.ancestors()) if statement else ():
            if each.checked is False:
                boxes[each] = Stake("", each.written, dossier.locate(each))
    direct = [task for task in direct if not task.is_done]
    blocked = {task.at: task for task in with_dependents(tasks, direct) if not task.is_done}
    stakes = [
        Stake(task.id, task.title, task.at, "" if task in direct else _awaited(task, blocked))
        for task in blocked.values()
    ]
    return sorted([*stakes, *boxes.values()], key=lambda stake: stake.at)


def blocked_by(record: Record, disputed: Sequence[Location], dossier: Dossier) -> list[Stake]:
    cited = [each.place(dossier) for each in citations_of(dossier) if each.number == record.number]
    return stakes_in(record.key, [*disputed, *cited], dossier)


def blocked_tasks(
    records: Sequence[Record], findings: Sequence[Finding], dossier: Dossier
) -> Iterator[tuple[Record, Stake]]:
    dismissed = {
        (f.message, at) for f in findings if f.state is State.DISMISSED for at in f.locations
    }
    for record in records:
        if not record.is_decided:
            disputed = [at for f in findings if f.record == record.id for at in f.locations]
            for stake in blocked_by(record, disputed, dossier):
                if (blocked_finding(record, stake).message, stake.at) not in dismissed:
                    yield record, stake


def blocked_finding(record: Record, stake: Stake) -> Finding:
    how = f"waits for {stake.through}, which is blocked" if stake.through else "is blocked"
    message = f"{stake.id or 'This task'} {how} until {record.id} is decided: {record.title}"
    return RULE.finding(message, stake.at)


def _citations_of_ids(places: Sequence[Location], dossier: Dossier) -> Iterator[Location]:
    """Of the requirements and decisions that the disputed passages are part of."""
    statements = filter(None, (statement_at(at, dossier) for at in places))
    disputed = {key for statement in statements for key in ids_over(statement)}
    for ids in dossier.collect(ids_in) if disputed else ():
        for key in disputed & ids.cited.keys():
            yield from (locate(dossier, span) for span in ids.cited[key])
    for first, last, span in dossier.collect(ranges_in) if disputed else ():
        if any(first <= key <= last for key in disputed):
            yield locate(dossier, span)


def _awaited(task: Task, blocked: Mapping[Location, Task]) -> str:
    return next((blocked[at].id for at in task.dependencies if at in blocked), "an earlier task")


def _naming(key: Key, extra: OwnRivals, section: Section) -> list[Statement]:
    subject, code_names = words(key.subject), {*_CODE_NAME.findall(key.subject)}

    def names_it(statement: Statement) -> bool:
        said = all_words(statement)
        if subject and subject <= said:
            return True
        if code_names and code_names <= {*_CODE_NAME.findall(statement.text)}:
            return True  # a task on a class depends on a dispute about any part of it
        return any(names_value(statement, value) for value in key.values)

    def names_value(statement: Statement, value: str) -> bool:
        """An option names its subject. A figure could be anything's."""
        if is_number(value):
            said = pairwise(tokens(statement.text))
            return any(n.lower == value.lower() and subject & {*noun.stems} for n, noun in said)
        if amounts(value):
            return bool(subject & all_words(statement)) and mentions(statement.text, value)
        if _CODE_MARK.search(value):  # a scrap of code, whose words alone name nothing
            return value in statement.text
        return spells(statement.text, value, extra)

    return [each for each in section.statements if each.role in BINDING and names_it(each)]
