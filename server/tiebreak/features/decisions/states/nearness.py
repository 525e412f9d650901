"""Whether a conflict stands where a stored one stood, whatever it is now called."""

import posixpath
from collections.abc import Iterator, Sequence

from tiebreak.documents.dismissals import Dismissal
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.marker_places import is_beside
from tiebreak.documents.markers import Key
from tiebreak.documents.section import Section, Statement
from tiebreak.engine.identity import letter_of, look_alikes_of
from tiebreak.features.decisions.parser.entry import TiebreakerEntry
from tiebreak.features.decisions.parser.evidence import Evidence
from tiebreak.features.decisions.parser.record import Record
from tiebreak.features.decisions.states.held_values import holders_under_any_name
from tiebreak.findings import Conflict, Passage
from tiebreak.language.claim import Claim
from tiebreak.language.likeness import likeness
from tiebreak.language.sameness import names, stems
from tiebreak.language.words import MEASURES

Source = Record | TiebreakerEntry | Dismissal


def nearness(source: Source, conflict: Conflict, dossier: Dossier) -> float | None:
    """For a conflict with the source's values. None if it stands elsewhere, else how alike."""
    key = source.key
    disputed = {passage.statement for each in conflict.positions for passage in each.passages}
    if isinstance(source, Dismissal):
        document = dossier.by_path[source.section.path]
        if not any(is_beside(source, at, document) for at in conflict.locations):
            return None
        rest = _still_named(key, source.section, disputed)
        if any(is_beside(source, dossier.locate(each), document) for each in rest):
            return None
        return likeness(key.subject, conflict.subject)
    total, homes = 0.0, set[Section]()
    for position in conflict.positions:
        letter = letter_of(key, position.value, dossier.vocabulary)
        own = [each for each in source.evidence if each.position == letter]
        kept = [(e, p) for e in own for p in position.passages if _stands_at(e, p, dossier)]
        if not kept:
            return None
        total += max(likeness(each.statement, passage.statement) for each, passage in kept)
        homes.update(section for each, _ in kept for section in sections_of(each, dossier))
    return None if any(any(_still_named(key, home, disputed)) for home in homes) else total


def relabelled(
    key: Key, quoted: Evidence, evidence: Sequence[Evidence], dossier: Dossier
) -> list[Claim]:
    """The quoted value under a new name: on the same line, or as a measure of the same thing."""
    sections, value = sections_of(quoted, dossier), key.values[quoted.position]
    neighbours = sum(each != quoted and sections_of(each, dossier) == sections for each in evidence)
    if sum(len([*_still_named(key, each, set())]) for each in sections) > neighbours:
        return []  # it was corrected, or stands as it was
    owner = {*stems(key.subject)[:-1]}

    def is_its_successor(statement: Statement) -> bool:
        row = statement.written.partition(" | ")[0] if statement.cells else ""
        name = {*stems(row or statement.label or statement.text)} - {*stems(value)}
        if any(name == {*stems(each)} for each in look_alikes_of(key)):
            return False
        measure = name - owner
        is_the_owners = bool(owner) and owner < name and (len(measure) == 1 or measure <= MEASURES)
        return is_the_owners or dossier.locate(statement).line == quoted.line

    found = [
        claim
        for section in sections
        for claim in dossier.memo(holders_under_any_name, value, section)
        if is_its_successor(claim.statement)
    ]
    return found if len(found) == 1 else []


def sections_of(evidence: Evidence, dossier: Dossier) -> list[Section]:
    """Those under its heading or, if that was reworded too, all of its file's."""
    name = posixpath.basename(evidence.path)
    is_moved = evidence.path not in dossier.by_path  # as when a dossier is archived
    in_file = [
        section
        for section in dossier.sections
        if section.path == evidence.path or (is_moved and posixpath.basename(section.path) == name)
    ]
    return [each for each in in_file if each.titles[-1:] == (evidence.heading,)] or in_file


def _stands_at(evidence: Evidence, passage: Passage, dossier: Dossier) -> bool:
    return dossier.by_path[passage.at.path].section_at(passage.at.line) in sections_of(
        evidence, dossier
    )


def _still_named(key: Key, section: Section, disputed: set[str]) -> Iterator[Statement]:
    """Lines that give the old subject a value of its own. The conflict is then another thing's."""
    subject = set(stems(key.subject))
    for statement in section.statements:
        if statement.written in disputed or statement.checked is not None:
            continue
        said = set(
            stems(statement.written.partition(" | ")[0] if statement.cells else statement.label)
        )
        if said == subject or (
            subject <= set(stems(statement.text)) and _holds_a_value(key, statement)
        ):
            yield statement


def _holds_a_value(key: Key, statement: Statement) -> bool:
    """A subject that is itself the option, as `Redis` is, is no sign of anything."""
    return any(
        names(statement.text, value) and not names(key.subject, value) for value in key.values
    )
