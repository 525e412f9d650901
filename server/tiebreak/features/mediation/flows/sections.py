"""The pieces of a conclusion that can be redone on their own, and the user's names for them."""

import re
from collections.abc import Sequence

from msgspec import Struct

from tiebreak.features.mediation.parser.analysis import questions_in
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.coverage import coverage_of
from tiebreak.features.mediation.parser.outcome import Approval, approval_of
from tiebreak.features.mediation.parser.outline import NUMBERED, Part, part_named
from tiebreak.outcome import BadSettings


class Piece(Struct, frozen=True):
    part: Part
    index: int | None = None  # of a key question, or of a row of the scoring table
    wording: str = ""

    @property
    def title(self) -> str:
        if self.index is None:
            return self.part
        return f"Key Question {self.index + 1}" if self.part is Part.ANALYSIS else self.wording

    @property
    def described(self) -> str:
        if self.part is Part.SCORES:
            return f"The scores for {self.wording}"
        return f"{self.title}: {self.wording}" if self.wording else self.title


def pieces_of(conclusion: Conclusion) -> list[Piece]:
    """With the brief's questions that were left out, and the parts that are missing."""
    pieces = []
    for part in Part:
        if part is Part.ANALYSIS and part in conclusion.parts:
            coverage = coverage_of(conclusion)
            asked = [question.wording for question in questions_in(conclusion)]
            asked += [question.wording for question in coverage.left_out] if coverage else []
            pieces += [Piece(part, index, wording) for index, wording in enumerate(asked)]
        elif part is Part.SCORES and conclusion.table:
            pieces += [Piece(part, at, r.label.words) for at, r in enumerate(conclusion.table.rows)]
        elif part is Part.APPENDIX:
            pieces += [Piece(part)] * (approval_of(conclusion) is Approval.APPROVED)
        elif part in conclusion.needs and part not in (Part.PARAMETERS, Part.ANALYSIS, Part.SCORES):
            pieces.append(Piece(part))
    return pieces


def pieces_named(conclusion: Conclusion, names: Sequence[str]) -> list[Piece]:
    pieces, chosen = pieces_of(conclusion), set()
    for name in names:
        meant = _meant(name.strip().lower(), pieces)
        if not meant:
            titles = ", ".join(piece.title for piece in pieces)
            raise BadSettings(
                f"“{name}” is not a section that can be revised here. Choose from: {titles}."
            )
        chosen |= {*meant}
    return [piece for piece in pieces if piece in chosen]


def _meant(name: str, pieces: Sequence[Piece]) -> list[Piece]:
    if titled := [piece for piece in pieces if piece.title.lower() == name]:
        return titled
    if found := re.fullmatch(r"(?:q|(?:key )?question) ?(\d{1,3})", name):
        return [p for p in pieces if p.part is Part.ANALYSIS and p.index == int(found[1]) - 1]
    part = NUMBERED[int(name)] if re.fullmatch("[0-9]", name) else part_named(name)
    if part:
        return [piece for piece in pieces if piece.part is part]
    words = {*name.split()}
    fitting = [piece for piece in pieces if words and words <= {*piece.title.lower().split()}]
    return fitting if len(fitting) == 1 else []
