"""What a file says of how all its tasks are run: `Take the tasks one by one, in order`."""

from enum import Enum, auto

from tiebreak.documents.caches import derived
from tiebreak.documents.section import Form, Section, Statement, statements_where
from tiebreak.documents.spans import Span
from tiebreak.documents.task_ids import mentions_in, span_in
from tiebreak.features.tasks.parser.relations import HEDGE, admits_sharing, caseless, may_relate
from tiebreak.text.patterns import sieve


class Custom(Enum):
    TASKS_IN_TURN = auto()
    STAGES_IN_TURN = auto()
    OUT_OF_TURN = auto()  # the order of the text is not the order of the work
    STAGES_OVERLAP = auto()
    WAVES_AT_ONCE = auto()
    MARKS_SHARE_FILES = auto()


_is_about_running = sieve(
    r"order\b|sequen|parallel|concurren|overlap|top.(?:to|down)|one (?<!\wone )(?:by|at|after)\b"
    r"|in turn|at once|same time|alphabetical|grouped by|sorted by|listed by|\[p\]"
)
_TEXT = Form.HEADING, Form.PROSE, Form.ITEM
_IN_TURN = caseless(
    r"\bin (?:(?:the|this|that|their|strict|exact|exactly|listed|list|numeric|numerical|number"
    r"|numbered|id|ascending|given|following|written) +){0,3}(?:order|sequence)\b"
    r"(?! +(?:to|for|of)\b)|\bsequential(?:ly)?\b|\btop[ -](?:to[ -]bottom|down)\b"
    r"|\bone (?:by one|at a time|after (?:the other|another))\b|\b(?:execution|working) order\b"
)
_OUT_OF_TURN = caseless(
    r"\b(?:any|no particular|dependency|priority) order\b|\balphabetical"
    r"|\b(?:sorted|listed|ordered) by\b|\bgrouped by\b(?! user story)"
    r"|(?:\bnot|n't)\b.{0,40}\b(?:order|sequence)\b|\border\b.{0,30}(?:\bnot|n't)\b"
)
_AT_ONCE = caseless(r"\b(?:parallel|concurrent(?:ly)?|overlap|at once|at the same time)\b")
_STAGES = caseless(r"\b(?:phases?|epics?|stages?|milestones?)\b")
_TASKS = caseless(r"\b(?:tasks?|steps?|units?|stories|items?|list)\b")
_UNNAMED = caseless(r"\b(?:them|these|everything|work)\b|^\W*(?:\w+ +)?(?:strictly +)?(?:in|top)\b")
_IN_A_WAVE = caseless(r"\b(?:in|within|of) (?:a|one|each|the same) (?:wave|batch)\b")
_ONLY_A_TITLE = caseless(r"\W*(?:\w+ )?(?:execution|working) order\W*")


@derived
def customs_in(section: Section) -> dict[Custom, Span]:
    return {
        custom: span_in(statement, 0, len(statement.text))
        for statement in reversed(_about_running(section))
        for custom in _customs(statement)
    }


def _may_be_custom(statement: Statement) -> bool:
    is_text = statement.form in _TEXT and statement.checked is None
    return is_text and _is_about_running(statement.text) and not mentions_in(statement)


_about_running = statements_where(_may_be_custom)


def _customs(statement: Statement) -> list[Custom]:
    text = statement.text
    if not may_relate(statement):
        return []
    is_firm = not HEDGE.search(text)
    of_stages, of_tasks = _STAGES.search(text), _TASKS.search(text)
    of_all = not (of_stages or of_tasks) and (
        statement.form is Form.HEADING or _UNNAMED.search(text)
    )
    at_once = _AT_ONCE.search(text)
    in_turn = (
        is_firm and not at_once and _IN_TURN.search(text) and not _ONLY_A_TITLE.fullmatch(text)
    )
    said = {
        Custom.TASKS_IN_TURN: in_turn and (of_tasks or of_all),
        Custom.STAGES_IN_TURN: in_turn and (of_stages or of_all),
        Custom.OUT_OF_TURN: (of_tasks or of_stages or of_all) and _OUT_OF_TURN.search(text),
        Custom.STAGES_OVERLAP: at_once and (of_stages or "stories" in text) and "not " not in text,
        Custom.WAVES_AT_ONCE: is_firm and at_once and _IN_A_WAVE.search(text),
        Custom.MARKS_SHARE_FILES: "[P]" in text and admits_sharing(statement),
    }
    return [custom for custom, holds in said.items() if holds]
