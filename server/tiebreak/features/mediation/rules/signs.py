"""Signs of bias or vagueness. None proves a fault, so each is an info."""

import re
from collections.abc import Iterator

from tiebreak.documents.lines import inside, shown
from tiebreak.features.mediation.parser.analysis import actions_in, appraisal_in, questions_in
from tiebreak.features.mediation.parser.arithmetic import PARITY, in_full, leader_of
from tiebreak.features.mediation.parser.conclusion import Case, Conclusion
from tiebreak.features.mediation.parser.coverage import coverage_of
from tiebreak.features.mediation.parser.fields import field, is_filled, is_given
from tiebreak.features.mediation.parser.outcome import stronger_team, winner_named
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.features.mediation.rules.case import Fault, change_to, quoted, rule_on
from tiebreak.findings import Severity
from tiebreak.language.negation import NEGATION
from tiebreak.text.language import has_other_script
from tiebreak.text.patterns import regex

_FEWEST_DIMENSIONS = 3  # with two, one team loses both half the time by chance
_NOTHING = regex(r"(?i)(?:none(?: \w+)?|nothing|no (?:weaknesses|strengths))\W*")

_TEXT = r"(?:report|analysis|document|write-?up|text|submission|answer)"
_SIZE = r"(?:longer|shorter|lengthier|wordier|(?:twice|half|\w+ times) (?:as long|the length))"
_DEGREE = r"(?:(?:much|far|simply|clearly|considerably|the) )*"
_LENGTH = (
    rf"\b{_SIZE}(?:,? (?:and )?more \w+)? {_TEXT}"
    rf"|\b(?:{_TEXT}|TEAM) (?:is|was) {_DEGREE}{_SIZE}(?![ -]term)"
    r"|\b(?:more|fewer) (?:pages|words|text)\b|\bwrote (?:\w+ )?(?:more|less|\d[\d,]* \w+)"
    r"|\b\d[\d,]*[ -](?:lines|pages|words)(?= (?:vs|versus|against|to|compared))"
    rf"|\b(?:word|page) count|\b(?:volume|amount) of text|\b{_TEXT}(?:'s)? length"
    rf"|\blength of (?:its|the|their) {_TEXT}"
)
_SETS_ASIDE = regex(
    rf"{NEGATION}|\b(?:despite|although|though|but|yet|regardless|irrespective|ignor\w+"
    r"|rather than)\b",
    re.IGNORECASE,
)
_JUDGING = (Part.SCORES, Part.STRENGTHS, Part.RECOMMENDATION, Part.VERIFICATION)

_UNSET = r"(?![\W_]*(?:tb[acd]|pending|none|n/a)\b|\s*(?:[;.?—–-]|$))"
_OWNER = regex(
    rf"(?i:\b(?:owner|who|responsible|assignee|assigned to|dri)\s*(?:[:=]|\bis\b)?\s*+{_UNSET}\S)"
    r"|@\w|\b(?:C[A-Z]O|VP|PM|QA|HR)\b"
    r"|(?i:\b(?:team|lead|manager|director|head of|officer|engineer|analyst|founder|designer"
    r"|architect|maintainer|counsel|committee|department|chief)s?\b)"
    r"|^[A-Z][\w ]{1,24}(?::| will\b| to\b)|(?:[(,;]| [—–+-]| by) ?[A-Z][a-z]+(?: \w+)? ?[),;—–+]"
)
_DATE = regex(
    rf"(?i:\b(?:timeline|when|due|deadline|date|timing|timeframe)\s*[:=]\s*+{_UNSET}\S)"
    r"|(?i:\b(?:day|week|fortnight|month|quarter|year|hour|sprint|wk)s?\b|\b[QH][1-4]\b"
    r"|\b(?:today|tomorrow|immediately|now|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
    r"|\b(?:before|after|until|by the end of) \w)"
    r"|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)(?:r?uary|ch|il|e|y|ust|[eo]m?ber)?\b"
    r"|\b20\d\d\b|\b\d{1,2}[./]\d{1,2}[./]\d{2,4}\b"
)


def winner(conclusion: Conclusion) -> Iterator[Fault]:
    """The stronger team is not the one that the scores favour.

    The scores are not the only ground for a verdict, so this is a question and not an error. But
    where the totals favour one team and the conclusion does not name it, the gate passes only on
    conditions.

    ```markdown
    | **Weighted Total** | **100%** | **8.1** | **6.2** | **+1.9** | |

    - **Stronger Team**: Beta
    ```

    Change the team and revise the recommendation. If something outweighs the scores, say what.
    """
    table, verdicts = conclusion.table, []
    if table and table.delta is not None and table.is_sound:
        spans = stronger_team(conclusion), conclusion.field(Part.SCORES, "verdict$")
        verdicts += [(span, table.delta, "totals") for span in spans]
    for question in questions_in(conclusion):
        given = [c.number.value for _, c in question.scores if c.number and c.is_a_score]
        if len(given) == 2 and tuple(team for team, _ in question.scores) == conclusion.teams:
            verdicts.append((field(question.evaluation, "stronger"), given[0] - given[1], "scores"))
    for span, delta, numbers in verdicts:
        named, favoured = winner_named(conclusion, span), leader_of(delta, conclusion.teams)
        # On one question, a point either way is no reason to doubt the mediator.
        is_close = numbers == "scores" and PARITY in (named, favoured)
        if span and named not in (None, favoured) and not is_close:
            shows = "show parity" if favoured == PARITY else f"favour {favoured}"
            message = f"This says {named}, but the {numbers} {shows} ({in_full(abs(delta))} apart)"
            fixes = [change_to(favoured, conclusion, span)] if span.words == named else []
            yield Fault(message, span, fixes)


def one_sided(case: Case) -> Iterator[Fault]:
    """One team scores lower on every dimension.

    That can be right. It is also what happens when the report that was read first sets the
    standard.

    ```markdown
    | Evidence Strength | 40% | 8.0 | 6.0 | +2.0 | Alpha measured it. |
    | Risk Coverage | 30% | 7.0 | 6.5 | +0.5 | Alpha has a fallback. |
    | Originality | 30% | 7.5 | 5.0 | +2.5 | Alpha's idea is new. |
    ```

    Read the reports again in the other order, and see whether the scores hold.
    """
    for table in (each for each in case.tables if len(each.rows) >= _FEWEST_DIMENSIONS):
        for team, sign in enumerate((-1, 1)):
            if all(sign * (row.difference or 0) > 0 for row in table.rows):
                message = f"{table.teams[team]} scores lower on all {len(table.rows)} dimensions"
                at = table.header.scores[team].span
                yield Fault(f"{message}, which can be a sign of bias", at)


def unbalanced(conclusion: Conclusion) -> Iterator[Fault]:
    """A team is given no strengths, or no weaknesses.

    Few reports are all good or all bad, so this is a sign that one was not read with an open mind.

    ```markdown
    #### Team Beta
    - Strengths: none
    - Weaknesses: Its costs are guesses.
    ```

    Name at least one of each for both teams.
    """
    lines = conclusion.lines(Part.STRENGTHS)
    if not lines or not conclusion.is_english:
        return
    listed = appraisal_in(conclusion)
    for team, name in enumerate(conclusion.teams):
        lacks = [
            plural
            for side, plural in (("strength", "strengths"), ("weakness", "weaknesses"))
            if not any(is_given(x) and not _NOTHING.fullmatch(x) for x in listed[team, side])
        ]
        if lacks:
            own = (x.span for x in lines if x.stands_out and conclusion.teams_in(x.text) == [team])
            at = next(own, conclusion.place_of(Part.STRENGTHS))
            yield Fault(f"{name} is given no {' and no '.join(lacks)}", at)


def length_bias(conclusion: Conclusion) -> Iterator[Fault]:
    """The length of a report is given as a reason.

    What counts is the quality of the evidence and of the argument. Only the mediator's own words
    are read, and a sentence that sets length aside is left alone.

    ```markdown
    - **Justification**: Alpha wins because its report is twice as long.
    ```

    Say what the report shows, and not how much of it there is.
    """
    lines = [line for question in questions_in(conclusion) for line in question.evaluation]
    lines += [line for part in _JUDGING for line in conclusion.lines(part)]
    pattern = _LENGTH.replace("TEAM", "|".join(map(re.escape, conclusion.teams)))
    for line in lines:
        text = shown(line.span)
        if found := re.search(pattern, text, re.IGNORECASE):
            before, after = text[: found.start()].rpartition(". ")[2], text[found.end() :]
            if not _SETS_ASIDE.search(before + after.partition(". ")[0]):
                span = inside(line.span, found)
                message = f"{quoted(span.words)} judges a report by its length"
                yield Fault(f"{message}, and not by its evidence", span)


def out_of_scope(conclusion: Conclusion) -> Iterator[Fault]:
    """A conclusion takes up a question that the brief does not ask.

    The evaluation should stay within the brief. Questions are paired by their words, so this is
    only a sign: the question may be one of the brief's, put very differently.

    ```markdown
    #### Key Question 4: Should we also change the logo?
    ```

    Remove the question, add it to the brief, or word it as the brief does.
    """
    if conclusion.brief and (coverage := coverage_of(conclusion)):
        for question in coverage.added:
            if question.wording != conclusion.brief.main_question:
                message = f"{quoted(question.wording)} is not one of the brief's key questions"
                yield Fault(message, question.heading.span)


def vague_action(conclusion: Conclusion) -> Iterator[Fault]:
    """An action item names no owner, or no date.

    Each should say what is done, by whom and by when. This is only a sign, since there are many
    ways to write those. Items that are not in English are not checked.

    ```markdown
    1. Improve the onboarding.
    ```

    Write, say, `Rewrite the welcome email. Owner: support lead. Timeline: within two weeks.`
    """
    for span, said in actions_in(conclusion).items() if conclusion.is_english else ():
        text = re.sub(r"(?i)^(?:#|No\.?): \d+; |^(?:Action|Step|Task|What)\b[^:]*: ", "", said)
        lacks = [name for name, cue in (("owner", _OWNER), ("date", _DATE)) if not cue.search(text)]
        if lacks and is_filled(said) and not has_other_script(text):
            yield Fault(f"This action item seems to have no {' or '.join(lacks)}", span)


RULES = (
    rule_on(Conclusion, "mediation/winner", Severity.INFO, winner),
    rule_on(Case, "mediation/one-sided", Severity.INFO, one_sided),
    rule_on(Conclusion, "mediation/unbalanced", Severity.INFO, unbalanced),
    rule_on(Conclusion, "mediation/length-bias", Severity.INFO, length_bias),
    rule_on(Conclusion, "mediation/out-of-scope", Severity.INFO, out_of_scope),
    rule_on(Conclusion, "mediation/vague-action", Severity.INFO, vague_action),
)
