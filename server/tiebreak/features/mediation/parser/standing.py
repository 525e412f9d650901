"""Words that claim parity or an advantage."""

import re
from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct

from tiebreak.documents.lines import inside, lines_of, shown
from tiebreak.documents.spans import Span
from tiebreak.features.mediation.parser.arithmetic import Standing, standing_of
from tiebreak.features.mediation.parser.scoring import Table
from tiebreak.text.patterns import regex

_HEDGE = r"(?:no|not|near|nearly|almost|close to|short of|than|rather than|beyond|above|outside)"
_CLAIM = regex(
    rf"(?P<hedge>\b{_HEDGE}[ -](?:an? |at |quite |yet )?)?\b(?:(?P<PARITY>parity|паритет)"
    r"|(?P<SIGNIFICANT>significant (?:advantage|lead)|(?:значительное|существенное) преимущество)"
    r"|(?P<ADVANTAGE>(?:(?:slight|small|moderate|narrow) )?advantage|преимущество))\b",
    re.IGNORECASE,
)
_THRESHOLD = regex(r"\(?\W*(?:delta|δ|дельта)\W*[<>≤≥=]\s*[\d.,]+\)?", re.IGNORECASE)
_FILLER = regex(r"\b(?:team|for|to|of|has|an?)\b|\W", re.IGNORECASE)


class Claimed(Struct, frozen=True):
    standing: Standing
    team: int | None
    span: Span  # the claim, with the team and the threshold where they stand beside it
    is_all: bool  # its cell says nothing else

    def fits(self, delta: Decimal) -> bool:
        actual = standing_of(delta)
        if Standing.PARITY in (actual, self.standing):
            return actual is self.standing
        is_big_enough = self.standing is Standing.ADVANTAGE or actual is Standing.SIGNIFICANT
        return is_big_enough and self.team in (None, int(delta < 0))


def claim_in(span: Span, teams: tuple[str, ...]) -> Claimed | None:
    """What its first sentence claims. `An advantage in risk` is not about the whole."""
    text = re.split(r"[.;](?=\s)", shown(span))[0]
    found = _CLAIM.search(text)
    if not found or found["hedge"] or re.match(r" (?:\w+ ){0,3}(?:in|on) ", text[found.end() :]):
        return None
    names = "|".join(rf"\b({re.escape(name)})\b" for name in teams)
    named = {each.lastindex for each in re.finditer(names, text)}
    team = (named.pop() or 1) - 1 if len(named) == 1 else None
    rest = re.sub(names, "", _THRESHOLD.sub("", shown(span).replace(found[0], "", 1)))
    is_all = not _FILLER.sub("", rest)
    place = span if is_all else inside(span, found)
    return Claimed(Standing[found.lastgroup or ""], team, place, is_all)


def claims_about(table: Table) -> Iterator[Claimed]:
    """About the totals: in their row, or in a line below that speaks of their numbers."""
    total = table.total
    cells = [*total.notes, *([total.delta.span] if total.delta else [])] if total else []
    yield from filter(None, (claim_in(cell, table.teams) for cell in cells))
    for line in lines_of(table.header.label.section):
        if line.span.start > table.header.label.start and not line.cells:
            claim = claim_in(line.value if line.label else line.span, table.teams)
            is_legend = len(_CLAIM.findall(line.text)) > 1
            is_numeric = claim and claim.standing is Standing.SIGNIFICANT
            if claim and not is_legend and (is_numeric or _THRESHOLD.search(line.text)):
                yield claim
