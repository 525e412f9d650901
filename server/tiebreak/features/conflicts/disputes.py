"""From pairs of mentions that disagree to one dispute for each subject."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.dispute import MAX_SIDES, Dispute, Side, shortened
from tiebreak.features.tasks.finished import is_over
from tiebreak.findings import Severity
from tiebreak.language.binding import breaches
from tiebreak.language.index import disagreements
from tiebreak.language.measures import Measure
from tiebreak.language.mentions import Mention
from tiebreak.language.names import Naming
from tiebreak.language.titles import as_written

M = TypeVar("M", bound=Mention)


def pairs_of(dossier: Dossier, kind: type[M]) -> list[tuple[M, M]]:
    across = [(a, b) for a, b in breaches(dossier) if isinstance(a, kind)]
    pairs = [*disagreements(dossier), *(() if not across or is_over(dossier) else across)]
    return [(a, b) for a, b in pairs if isinstance(a, kind) and isinstance(b, kind)]


def plainest_name(one: Mention, other: Mention) -> str:
    named = (each for each in (one, other) if each.subject.text)
    best = min(named, key=lambda m: (not m.subject.is_label, len(m.subject.name)), default=None)
    if best is None:
        return ""
    is_a_clause = isinstance(best, Measure) and not best.subject.is_label
    return as_written(best.subject.text, best.statement.text) if is_a_clause else best.subject.text


def disputes_from(
    dossier: Dossier,
    pairs: Iterable[tuple[M, M]],
    name: Callable[[M, M], str] = plainest_name,
) -> Iterator[Dispute]:
    def place(mention: M) -> tuple[str, int, int, int]:
        section, at = mention.statement.section, mention.statement.start
        return section.path, dossier.first_line_of(section), at + mention.start, at + mention.end

    joined: dict[M, set[M]] = {}
    for one, other in pairs:
        small, large = sorted((joined.setdefault(each, {each}) for each in (one, other)), key=len)
        if small is not large:
            large |= small
            joined.update(dict.fromkeys(small, large))
    for group in {id(each): each for each in joined.values()}.values():
        ordered = tuple(sorted(group, key=place))
        yield dossier.memo(_dispute, ordered, name)


def _dispute(mentions: tuple[M, ...], name: Callable[[M, M], str]) -> Dispute:
    sides: list[list[M]] = []
    for mention in mentions:
        if side := next(
            (each for each in sides[:MAX_SIDES] if not each[0].differs_from(mention)), None
        ):
            side.append(mention)
        else:
            sides.append([mention])
    if len(sides) == 1:  # the first is a range that holds two values which differ
        sides = [[each] for each in mentions]
    subject = shortened(name(sides[0][0], sides[1][0]))
    is_a_name = name is not plainest_name or any(each.subject.is_label for each in mentions)
    if not subject:  # as in "The app is called Tern"
        subject, is_a_name = "name" if isinstance(mentions[0], Naming) else "value", True
    return Dispute(
        subject,
        tuple(Side(side[0].value, tuple(each.claim for each in side)) for side in sides),
        Severity.WARNING,
        is_of_values=True,
        about="" if is_a_name else f'The value for "{subject}"',
    )
