"""Where a statement stands: what its headings and lead-ins say that it is about."""

from functools import lru_cache

from tiebreak.documents.caches import derived
from tiebreak.documents.kinds import Kind, kind_by_name
from tiebreak.documents.roles import BINDING, Role, role_of_title
from tiebreak.documents.section import Form, Section, Statement
from tiebreak.language.words import Words, topic, words
from tiebreak.text.patterns import regex

_COMMITS = regex(r"We (?:have )?(?:chose|picked|selected|decided|settled|recommend|will use)")


@derived
def heading_topic(section: Section) -> Words:
    """What the nearest heading that names a topic is about."""
    return next((found for title in reversed(section.titles) if (found := topic(title))), Words())


def lead_topic(statement: Statement) -> Words:
    parent = statement.parent
    return topic(parent.label or parent.text) if parent else Words()


def surroundings(statement: Statement) -> Words:
    return heading_topic(statement.section) | lead_topic(statement)


def all_words(statement: Statement) -> Words:
    if statement.words is None:
        statement.words = words(statement.text)
    return statement.words


def is_binding(statement: Statement) -> bool:
    return statement.role in BINDING


def is_prose(statement: Statement) -> bool:
    """A fence may hold the text of a document that the plan writes."""
    return statement.form is not Form.CODE or statement.block.language in ("markdown", "md")


def is_in_a_note(statement: Statement) -> bool:
    """MkDocs indents the text of a `!!! note`, which makes it code to other readers."""
    if statement.form is not Form.CODE or statement.block.language:
        return False
    above = statement.section.text[max(0, statement.block.start - 200) : statement.block.start]
    return above.rstrip().rpartition("\n")[2].startswith(("!!! ", "??? "))


def only_surveys(statement: Statement) -> bool:
    """Research describes many things in passing, and commits only where it recommends."""
    is_stated = statement.role is Role.STATED and not _COMMITS.match(statement.text)
    return is_stated and is_research(statement.section.path)


@lru_cache(maxsize=256)
def is_research(path: str) -> bool:
    return kind_by_name(path) is Kind.RESEARCH


def are_siblings(one: Statement, other: Statement) -> bool:
    """Neighbours in one list, table or paragraph usually speak of different things."""
    return one.block is other.block or (one.listing is not None and one.company == other.company)


def role_at(statement: Statement, offset: int) -> Role:
    """The statement's role, or in a table the role that the column gives."""
    if statement.form is Form.ROW and statement.role in BINDING:
        for cell in statement.cells:
            if cell.start <= offset < cell.end:
                return role_of_title(cell.column) or statement.role
    return statement.role
