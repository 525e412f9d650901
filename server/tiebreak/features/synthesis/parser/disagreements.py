"""The entries under a synthesis's Conflicts heading: who wants what, and whether it is settled."""

import re
from collections.abc import Sequence

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.labelled import is_placeholder
from tiebreak.documents.lines import Line, lines_of, trimmed, words_of
from tiebreak.documents.roles import bare_title
from tiebreak.documents.section import Form, Section
from tiebreak.documents.spans import Span
from tiebreak.features.synthesis.parser.report import NOTHING
from tiebreak.features.synthesis.parser.shape import CONFLICTS
from tiebreak.text.patterns import regex

_HEADING = regex(CONFLICTS)
_OUTCOME = r"resolution|resolved|decision|verdict|outcome|status|ruling|recommendation|synthesis"
_OUTCOME_FIELD = regex(rf"\b(?:{_OUTCOME}) *:\s*", re.IGNORECASE)
_OUTCOME_COLUMN = regex(_OUTCOME)
_OPEN = regex(
    r"\b(?:unresolved|unsettled|undecided|not (?:yet )?(?:resolved|settled|decided)|still open"
    r"|no winner|needs? (?:an? )?(?:human|decision)|to be (?:decided|resolved))",
    re.IGNORECASE,
)
_SETTLED = regex(
    r"\b(?:resolved|settled|decided|reconciled|we (?:chose|took|follow|adopt\w*|went)|going with"
    r"|complementary|compatible|not (?:a |in )?(?:real |true |actual )?(?:conflict|contradict\w+)"
    r"|no (?:real |true |actual |direct )?(?:conflict|contradiction)|(?:highest|higher) severity"
    r"|both (?:are )?(?:valid|correct|right|agree))",
    re.IGNORECASE,
)
_SPEAKS = (
    r"(?:recommend|suggest|want|propose|prefer|argue|say|advise|favou?r|insist|ask|call|flag|rate"
    r"|consider|advocate|think)(?:s|d|ed)?\b(?: for| that| to)?"
)
_SPEAKER = regex(
    r"`?(?P<name>(?<![\w-])[\w-]{2,40})`?(?: (?:reviewer|agent))?(?: *\([^()]{0,30}\))?"
    rf" +{_SPEAKS} *"
)
_LABELLED = regex(r"`?(?P<name>[^:\n]{1,400}?)`? *:\s+")
_TAIL = regex(r"[\s,;.—–-]*(?:\b(?:vs|versus|whereas|while|but|and|however)\b)?[\s,;.]*$", re.I)
_SENTENCE_END = regex(r"[.;](?=\s)")
_RATING = regex(r"(?:\w+ ){0,3}P\d\b.{0,30}")
_NOT_A_SIDE = regex(r"(?:impact|context|notes?|issue|topic|location|section|why|severity)\b")
_LEAD = regex(r"^(?:conflict )?\d+[.:)] *", re.IGNORECASE)


class View(Struct, frozen=True):
    holder: str  # as written
    span: Span


class Disagreement(Struct, frozen=True, eq=False):
    span: Span  # its first line
    subject: str  # empty where it has none apart from its views
    views: tuple[View, ...]
    is_settled: bool
    says_open: bool


@derived
def disagreements_in(section: Section) -> list[Disagreement]:
    titles = [bare_title(title) for title in section.titles[-2:]]
    if not any(map(_HEADING.fullmatch, titles)):
        return []
    lines = [line for line in lines_of(section) if line.form is not Form.CODE]
    if not _HEADING.fullmatch(titles[-1]):
        return [_read(lines)] if len(lines) > 1 else []
    denies = len(lines) > 1 and bool(NOTHING.match(lines[1].text) or lines[1].text[:5] == "None ")
    found = [_read(group) for group in _grouped(lines[1:])]
    return [each for each in found if not denies or (each.says_open and each.views)]


def _grouped(lines: Sequence[Line]) -> list[list[Line]]:
    groups = [[line] for line in lines[:1]]
    for line in lines[1:]:
        is_led = groups[-1][0].form is Form.PROSE and groups[-1][0].bold
        is_outcome = _OUTCOME_FIELD.match(line.text) and line.form is not Form.ROW
        if line.depth or is_outcome or (is_led and (line.is_item or not line.bold)):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _read(lines: Sequence[Line]) -> Disagreement:
    first = lines[0]
    if first.form is Form.ROW:
        return _from_row(first)
    has_title = first.form is Form.HEADING or len(lines) > 1
    subject = first.bold or (first.text if has_title else first.statement.label)
    views = [view for line in lines[1:] if (view := _labelled(line))]
    # What a side says is no word on whether the matter is settled.
    remarks = [line for line in lines if len(views) < 2 or line is first or not _labelled(line)]
    text = " ".join(line.text for line in remarks)
    if len(views) < 2:
        views = [view for line in lines for view in _spoken(line.span)]
    outcome = _OUTCOME_FIELD.search(text)
    return _entry(first, subject, views, text, text[outcome.end() :] if outcome else None)


def _from_row(row: Line) -> Disagreement:
    cells = [(column, cell) for column, cell in row.cells if column not in ("#", "id")]
    outcomes = [words_of(cell) for column, cell in cells if _OUTCOME_COLUMN.match(column)]
    rest = [pair for pair in cells[1:] if not _OUTCOME_COLUMN.match(pair[0]) and pair[1].words]
    views = [View(column, cell) for column, cell in rest if not _NOT_A_SIDE.match(column)]
    spoken = [view for _, cell in rest for view in _spoken(cell)]
    subject, outcome = words_of(cells[0][1]) if cells else "", " ".join(outcomes)
    return _entry(row, subject, spoken if len(spoken) > 1 else views, outcome, outcome or None)


def _entry(
    first: Line, subject: str, views: Sequence[View], remarks: str, outcome: str | None
) -> Disagreement:
    says_open = bool(_OPEN.search(remarks)) or (outcome is not None and is_placeholder(outcome))
    is_decided = outcome is not None and not is_placeholder(outcome) and not _OPEN.search(outcome)
    # The highest severity wins, so a difference of ratings settles itself.
    is_of_ratings = bool(views) and all(_RATING.fullmatch(view.span.words) for view in views)
    is_settled = is_decided or (not says_open and (is_of_ratings or bool(_SETTLED.search(remarks))))
    subject = _LEAD.sub("", subject).strip(" :.")
    return Disagreement(first.span, subject, (*views,) if views[1:] else (), is_settled, says_open)


def _labelled(line: Line) -> View | None:
    section, start, end = line.span.section, line.span.start, line.span.end
    found = _LABELLED.match(section.parsed.visible, start, end)
    if found is None or _OUTCOME_FIELD.match(line.text):
        return None
    name = words_of(Span(section, *found.span("name")))
    is_a_name = len(name.split()) <= 4 and not _NOT_A_SIDE.match(name.lower())
    return View(name, trimmed(Span(section, found.end(), end))) if is_a_name else None


def _spoken(span: Span) -> list[View]:
    """`security wants X, while performance suggests Y`."""
    outcome = _OUTCOME_FIELD.search(span.section.parsed.visible, span.start, span.end)
    end = outcome.start() if outcome else span.end
    speakers = list(_SPEAKER.finditer(span.section.parsed.visible, span.start, end))
    stops = [*(found.start() for found in speakers[1:]), end]
    views = (
        View(found["name"], _clause(span.section, found.end(), stop))
        for found, stop in zip(speakers, stops, strict=False)
    )
    return [view for view in views if view.span.words]


def _clause(section: Section, start: int, end: int) -> Span:
    """Up to the end of its sentence, without the words that join it to the next."""
    visible = section.parsed.visible
    if stop := _SENTENCE_END.search(visible, start, end):
        end = stop.start()
    tail = _TAIL.search(visible, max(start, end - 20), end)
    return trimmed(Span(section, start, tail.start() if tail else end))
