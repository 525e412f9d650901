"""Has the model judge pieces of a draft, and writes them. All arithmetic is done here."""

from collections.abc import Sequence
from decimal import Decimal

from msgspec import Struct

from tiebreak.features.mediation.flows import tasks
from tiebreak.features.mediation.flows.draft import Draft
from tiebreak.features.mediation.flows.mediator import NEITHER, Answer, Mediator
from tiebreak.features.mediation.flows.sections import Piece
from tiebreak.features.mediation.parser.analysis import questions_in
from tiebreak.features.mediation.parser.arithmetic import PARITY, as_text, standing_in_words
from tiebreak.features.mediation.parser.blanks import CRITERIA, bullets, fields, ratings, table
from tiebreak.features.mediation.parser.fields import is_filled
from tiebreak.features.mediation.parser.outcome import approval_of, winner_of
from tiebreak.features.mediation.parser.outline import EXPRESS, Part
from tiebreak.features.mediation.parser.standing import claims_about
from tiebreak.features.mediation.rules.derived_cells import number_edit, recomputed, restated
from tiebreak.text.escaping import escape_markdown

_APPRAISED = (Part.STRENGTHS, Part.AGREEMENT, Part.DIVERGENCE)
_RECOMMENDED = (Part.RECOMMENDATION, Part.ACTIONS, Part.RISKS, Part.PROPOSAL)
_POSITION = {"Thesis": "thesis", "Evidence": "evidence", "Conclusions": "conclusion"}
_RISK = ("risk", "probability", "impact", "mitigation")


class Judgment(Struct):
    draft: Draft
    mediator: Mediator
    parts: set[Part] = set()  # that are written
    gaps: list[str] = []  # in the reports
    failing: set[int] = set()  # the teams that miss a key question or leave the scope

    async def redo(self, pieces: Sequence[Piece]) -> None:
        self.parts = {piece.part for piece in pieces}
        if self.draft.conclusion.is_express:
            return await self._verify()
        before = self._favoured()
        for piece in (each for each in pieces if each.part is Part.ANALYSIS):
            await self._compare(piece)
        if rows := [p.index for p in pieces if p.part is Part.SCORES and p.index is not None]:
            await self._score(rows)
        # New totals that name another team concern the recommendation too.
        if self._favoured() not in (before, winner_of(self.draft.conclusion)):
            self.parts.add(Part.RECOMMENDATION)
        needs_verdict = Part.RECOMMENDATION in self.parts and self._favoured() is None
        appraisal = await self._appraise() if needs_verdict or self.parts & {*_APPRAISED} else []
        if self.parts & {*_RECOMMENDED}:
            await self._recommend(appraisal)
        return await self._join() if Part.APPENDIX in self.parts else None

    def _favoured(self) -> str | None:
        return self.draft.conclusion.table.favoured if self.draft.conclusion.table else None

    def _put(self, part: Part, body: str) -> None:
        if part in self.parts:
            self.draft.put(part, body)

    async def _compare(self, piece: Piece) -> None:
        conclusion, inputs = self.draft.conclusion, self.mediator.inputs
        count = len(questions_in(conclusion))
        number = min(piece.index or 0, count) + 1
        if number > count:
            blank = conclusion.frame.question(number, piece.wording)
            self.draft.edit([conclusion.appended(Part.ANALYSIS, blank)])
        task = tasks.comparing(number, piece.wording, inputs.is_scored)
        answers = await self.mediator.in_both_orders(task)
        silent = _both_deny(answers, "covers")
        # A report cannot be faulted for a question that nobody set it.
        if silent and inputs.questions:
            self.failing |= {*silent}
            one = f"P1: {inputs.names[silent[0]]} does not address"
            who = "P0: Neither report addresses" if silent[1:] else one
            self.gaps.append(f"{who} key question {number}.")
        names = enumerate(inputs.names)
        means = (f"{name} {as_text(_mean(answers, 'score', team))}" for team, name in names)
        evaluation = {
            "Stronger position": _agreed(answers) or "Comparable",
            "Justification": self._reasons(answers, "reason", _is_split(answers)),
            "Scoring": " / ".join(means) if inputs.is_scored else "",
            "The orders disagreed": self._split(answers),
        }
        positions = [_position(answers, team, team in silent) for team in (0, 1)]
        body = conclusion.frame.comparison(positions, fields(evaluation))
        self.draft.put_question(number - 1, body)

    async def _score(self, chosen: Sequence[int]) -> None:
        """Scores these rows afresh, and leaves the others' cells as they are."""
        draft, conclusion = self.draft, self.draft.conclusion
        grid, below = conclusion.tables[0], {}
        rows = [grid.rows[index] for index in chosen]
        answers = await self.mediator.in_both_orders(tasks.scoring([r.label.words for r in rows]))
        has_part = Part.SCORES in conclusion.parts
        edits = draft.mark_on(conclusion.heading(Part.SCORES)) if has_part else []
        for number, row in enumerate(rows, 1):
            name = f"score_{number}"
            for team, cell in enumerate(row.scores):
                mean = _mean(answers, name, team)
                edits.append(number_edit(conclusion, cell, grid.written(mean)))
            first, second = (each.score(name, 0) - each.score(name, 1) for each in answers)
            is_split = first * second < 0 or abs(first - second) > 2
            reason = self._reasons(answers, f"reason_{number}", is_split, name)
            if row.notes:
                edits.append(conclusion.edit(row.notes[-1], escape_markdown(reason)))
            else:
                below[escape_markdown(row.label.words)] = reason
        if has_part and below:
            edits.append(conclusion.appended(Part.SCORES, fields(below)))
        draft.edit(edits)
        draft.edit(recomputed(draft.conclusion, draft.conclusion.tables[0]))
        conclusion, grid = draft.conclusion, draft.conclusion.tables[0]
        if grid.delta is None or grid.total is None or not grid.total.notes:
            return
        if not is_filled((note := grid.total.notes[-1]).words):
            standing = standing_in_words(grid.delta, [*map(escape_markdown, grid.teams)])
            draft.edit([conclusion.edit(note, f"**{standing}**")])
            return
        # `Advantage` is not wrong of a lead that has become significant, but it no longer says all.
        claims = (c for c in claims_about(grid) if c.is_all and PARITY not in c.span.words)
        draft.edit(restated(conclusion, grid, claim) for claim in claims)

    async def _appraise(self) -> list[Answer]:
        inputs = self.mediator.inputs
        answers = await self.mediator.in_both_orders(tasks.appraising())
        for team in _both_deny(answers, "in_scope") if inputs.brief else ():
            self.failing.add(team)
            self.gaps.append(f"P1: {inputs.names[team]} goes outside the brief's scope.")
        sides = [
            f"- Strengths:\n{bullets(answer.series('strength', team), '  ')}\n"
            f"- Weaknesses:\n{bullets(answer.series('weakness', team), '  ')}"
            for team, answer in enumerate(answers)
        ]
        self._put(Part.STRENGTHS, self.draft.conclusion.frame.for_each_team(sides))
        for part, name in ((Part.AGREEMENT, "agreement"), (Part.DIVERGENCE, "divergence")):
            points = answers[0].series(name) or answers[1].series(name)
            self._put(part, bullets(points) or "The mediator found none.")
        return answers

    async def _recommend(self, appraisal: Sequence[Answer]) -> None:
        """The totals name the stronger team. Without them, both orders must agree on one."""
        draft, is_scored = self.draft, self._favoured() is not None
        winner = self._favoured() or (_agreed(appraisal) or PARITY if appraisal else "")
        outcome = "The two are on a par." if winner == PARITY else f"{winner} is the stronger."
        notes = [f"Outcome: {outcome}"] if winner else []
        notes += [f"The earlier conclusion:\n{draft.said_in(*_RECOMMENDED)}"] * draft.is_revision
        notes += [f"Scores (dimension, weight, {', '.join(draft.conclusion.teams)}):"] * is_scored
        notes.append(draft.said_in(Part.SCORES))
        for question in questions_in(draft.conclusion):
            notes.append(" ".join([question.wording, *(x.text for x in question.evaluation[1:3])]))
        notes.append(draft.said_in(*_APPRAISED))
        answer = await self.mediator.once(tasks.recommending("\n".join(notes)))
        verdict = {
            "**Stronger Team**": winner,
            f"**{Part.ANSWER}**": answer.text("answer"),
            "**Justification**": answer.text("justification"),
        }
        if appraisal and not is_scored:
            verdict["**The orders disagreed**"] = self._split(appraisal)
        self._put(Part.RECOMMENDATION, fields(verdict))
        self._put(Part.ACTIONS, _actions(answer))
        numbers = answer.series("risk").values()
        risks = ([answer.text(f"{name}_{number}") for name in _RISK] for number in numbers)
        self._put(Part.RISKS, table([name.title() for name in _RISK], risks))
        is_proposed = answer.text("synthesis") == "YES"
        proposal = {
            "Recommendation": answer.text("synthesis"),
            "Justification": answer.text("synthesis_reason"),
            "Contents": answer.text("synthesis_contents") * is_proposed,
            "User Request": "Approve Appendix D? Approved / Skip" * is_proposed,
            "Status": approval_of(draft.conclusion),
        }
        self._put(Part.PROPOSAL, fields(proposal))

    async def _join(self) -> None:
        parts = Part.APPENDIX, Part.RECOMMENDATION, Part.PROPOSAL, Part.DIVERGENCE
        answer = await self.mediator.once(tasks.synthesising(self.draft.said_in(*parts)))
        blocks = [
            f"**From {escape_markdown(name)}**\n\n{bullets(answer.series('best', team))}"
            for team, name in enumerate(self.mediator.inputs.names)
        ]
        for name in ("strategy", "consistency"):
            blocks.append(f"**{name.title()}**: {escape_markdown(answer.text(name))}")
        self.draft.put(Part.APPENDIX, "\n\n".join(blocks))

    async def _verify(self) -> None:
        questions, earlier = self.mediator.inputs.questions, self.draft.said_in(*EXPRESS[1:])
        notes = f"The earlier verification:\n{earlier}" * self.draft.is_revision
        answer = await self.mediator.once(tasks.verifying(questions, notes))
        self.gaps += [
            f"P1: The report does not address “{question}”"
            for number, question in enumerate(questions, 1)
            if answer.text(f"covers_{number}") == "NO"
        ]
        numbers = range(1, len(CRITERIA) + 1)
        rated = [(answer.text(f"status_{n}"), answer.text(f"comment_{n}")) for n in numbers]
        self._put(Part.VERIFICATION, ratings(rated))
        self._put(Part.ANSWER, escape_markdown(answer.text("answer")))
        self._put(Part.ACTIONS, _actions(answer))

    def _reasons(self, answers: list[Answer], name: str, is_split: bool, score: str = "") -> str:
        """Where the orders disagree, what each gave."""
        said = (
            f"With {self.mediator.inputs.names[team]} read first"
            + (f" ({each.text(score, 0)} to {each.text(score, 1)})" if score else "")
            + f": {each.text(name)}"
            for team, each in enumerate(answers)
        )
        return " ".join(said) if is_split else answers[0].text(name)

    def _split(self, answers: Sequence[Answer]) -> str:
        names = zip(self.mediator.inputs.names, answers, strict=True)
        said = (f"{answer.text('stronger')} with {name} read first" for name, answer in names)
        return f"The stronger was {', and '.join(said)}." * _is_split(answers)


def _is_split(answers: Sequence[Answer]) -> bool:
    return answers[0].text("stronger") != answers[1].text("stronger")


def _agreed(answers: Sequence[Answer]) -> str | None:
    """The team that is stronger whichever is read first."""
    first = answers[0].text("stronger")
    return None if first == NEITHER or _is_split(answers) else first


def _both_deny(answers: Sequence[Answer], name: str) -> list[int]:
    return [team for team in (0, 1) if all(each.text(name, team) == "NO" for each in answers)]


def _mean(answers: Sequence[Answer], name: str, team: int) -> Decimal:
    return (answers[0].score(name, team) + answers[1].score(name, team)) / 2


def _position(answers: Sequence[Answer], team: int, is_silent: bool) -> str:
    """Each team is summed up from the reading in which it came first."""
    readings = () if is_silent else (answers[team], answers[1 - team])
    said = (fields({k: one.text(name, team) for k, name in _POSITION.items()}) for one in readings)
    return next(filter(None, said), "- Thesis: Its report does not answer this question.")


def _actions(answer: Answer) -> str:
    items = []
    for place, (action, number) in enumerate(answer.series("action").items(), 1):
        details = {name.title(): answer.text(f"{name}_{number}") for name in ("owner", "timeline")}
        items.append(f"{place}. {escape_markdown(action)}\n{fields(details, '   ')}".rstrip())
    return "\n".join(items)
