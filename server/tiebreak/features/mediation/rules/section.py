"""A conclusion has the sections, the mode and the criteria that its form needs."""

from collections.abc import Iterator

from tiebreak.features.mediation.parser.blanks import CRITERIA
from tiebreak.features.mediation.parser.brief import Mode
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.fields import is_filled, is_pending
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.case import Fault, quoted, rule_on
from tiebreak.findings import Fix, Severity
from tiebreak.text.phrases import listed

_NARRATIVE = (Part.AGREEMENT, Part.DIVERGENCE)


def section(conclusion: Conclusion) -> Iterator[Fault]:
    """A conclusion lacks a section that its mode needs.

    A Mediated Conclusion has the sections 0 to 9. It needs the Scoring Table unless its mode is
    Qualitative. In Weighted Scoring, the Areas of Agreement and Divergence are only suggested. An
    Express Verification has Parameters, Verification with five criteria, Answer to Main Question
    and Action Items. A draft that has hardly begun gets a single info.

    ```markdown
    - Evaluation Mode: Weighted Scoring

    ### 1. Comparative Analysis
    ### 3. Strengths and Weaknesses
    ```

    The fix adds the section in its place, with blanks to fill in.
    """
    if conclusion.is_begun:
        message = f"This conclusion does not have {listed(conclusion.missing)} yet"
        yield Fault(message, conclusion.title.span, is_minor=True)
        return
    for part in conclusion.needs:
        if part is Part.ACTIONS:
            continue  # it has a rule of its own
        at = conclusion.place_of(part)
        is_optional = part in _NARRATIVE and conclusion.mode is Mode.WEIGHTED
        if part in conclusion.missing:
            name = conclusion.frame.title(part) if conclusion.is_express else part
            fix = Fix(f"Add {name}", (conclusion.inserted(part),))
            yield Fault(f"The section {name} is missing", at, [fix], is_minor=is_optional)
        elif part in conclusion.parts and not conclusion.lines(part):
            yield Fault(f"The section {part} is empty", at, is_minor=is_optional)
    yield from _criteria(conclusion) if conclusion.is_express else _mode(conclusion)


def _mode(conclusion: Conclusion) -> Iterator[Fault]:
    mode, stated, scores = conclusion.mode, conclusion.stated_mode, conclusion.lines(Part.SCORES)
    is_checked = conclusion.is_english and conclusion.lines(Part.PARAMETERS)
    if mode is None and is_checked and not (stated and is_pending(stated.words)):
        at = stated or conclusion.place_of(Part.PARAMETERS)
        yield Fault("Give the Evaluation Mode: Weighted Scoring, Qualitative or Both", at)
    if mode is not Mode.QUALITATIVE and scores and not conclusion.table:
        message = "No table here has a weight and two teams' scores, so no sum is checked"
        is_minor = mode is None or any(line.cells for line in scores)
        yield Fault(message, conclusion.place_of(Part.SCORES), is_minor=is_minor)


def _criteria(conclusion: Conclusion) -> Iterator[Fault]:
    if not conclusion.is_english or not conclusion.lines(Part.VERIFICATION):
        return
    for name, ratings in CRITERIA.items():
        stated = conclusion.field(Part.VERIFICATION, name.lower())
        if stated is None:
            yield Fault(f"The criterion {name} is missing", conclusion.place_of(Part.VERIFICATION))
            continue
        given = [rating for rating in ratings if rating.lower() in stated.words.lower()]
        if len(given) != 1 and not is_pending(stated.words):
            instead = f", not {quoted(stated.words)}" if is_filled(stated.words) else ""
            choices = f"{', '.join(ratings[:-1])} or {ratings[-1]}"
            yield Fault(f"Rate {name} as {choices}{instead}", stated)


RULE = rule_on(Conclusion, "mediation/section", Severity.WARNING, section)
