"""Two reviewers recommend fixes that cannot both be made.

One adds or keeps the very thing that the other removes, raises what the other lowers, or merges
what the other splits. It is a warning when their findings are about one place, and info otherwise.

    **Fix:** Add a cache for signed links.
    **Fix:** Remove the cache.

Request a tiebreaker, or decide and record it. Once the synthesis has an entry for it under
Conflicts, `synthesis/unsettled` reports that entry instead.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.lines import inside, shown, trimmed
from tiebreak.documents.section import Form
from tiebreak.documents.spans import Span
from tiebreak.engine.dispute import Dispute
from tiebreak.engine.rule import Rule
from tiebreak.features.synthesis.parser.details import Detail
from tiebreak.features.synthesis.parser.disagreements import disagreements_in
from tiebreak.features.synthesis.parser.report import findings_in, may_be_one_place
from tiebreak.features.synthesis.parser.rounds import rounds_of
from tiebreak.features.synthesis.rules.sides import between_reviewers, side_of
from tiebreak.findings import Finding, Severity
from tiebreak.language.words import COMMON, Words, spelled, stems, words
from tiebreak.text.patterns import regex

# Any verb of one side undoes any verb of the other.
_AXES = (
    (
        "add introduce keep retain preserve use adopt enable require allow include restore",
        "remove drop delete eliminate avoid disable skip omit forbid disallow abandon",
    ),
    ("increase raise extend lengthen widen bump", "decrease reduce lower shorten narrow shrink"),
    ("merge combine unify collapse consolidate inline fold", "split separate extract decouple"),
    ("tighten", "loosen relax"),
)
_VERBS = {
    verb: (axis, is_for)
    for axis, sides in enumerate(_AXES)
    for is_for, side in zip((True, False), sides, strict=True)
    for verb in side.split()
}
_ENDS = r"[,;:(—–]|\.(?:\s|$)| - | (?:and|but|so|because|since|rather|instead|which|as|then)\b|$"
_JOINS = r" (?:to|from|in|into|on|for|with|at|by|of|around|before|after|until|when|that)\b"
_ORDER = regex(
    r"(?:^|[;:—–.|] +|, +(?:and |then )?| and |\b(?:should|must|please) ) *+"
    r"(?P<order>(?P<not>(?:do not|don't|never|not) +)?"
    rf"(?P<verb>{'|'.join(_VERBS)}) (?P<target>.{{2,80}}?)(?={_ENDS}|{_JOINS})"
    rf"(?P<scope>.{{0,120}}?))"
    rf"(?={_ENDS})",
    re.IGNORECASE,
)
_LEAVES_ROOM = regex(r"(?i)\b(?:if|unless|either|alternatively|option [a-d1-4])\b")
_NOT_THE_POINT = COMMON - stems("user test") | stems("entirely completely altogether layer instead")


class Order(Struct, frozen=True):
    """What a fix tells the author to do to something."""

    finding: Detail
    span: Span
    axis: int
    is_for: bool
    names: str  # the thing acted on, as written
    target: Words
    scope: Words  # where, or for what


def check(dossier: Dossier) -> Iterator[Finding]:
    rounds = [each for each in rounds_of(dossier) if not each.is_too_large]
    syntheses = (each.synthesis for each in rounds if each.synthesis)
    listed = [
        words(" ".join([entry.span.words, *(view.span.words for view in entry.views)]))
        for document in syntheses
        for entry in document.collect(disagreements_in)
    ]
    for reports in dict.fromkeys((*each.reports,) for each in rounds):
        orders = [order for each in reports for order in _orders(dossier.by_path[each.path])]
        for dispute in _disputes(orders):
            if not any(words(dispute.subject) <= entry for entry in listed):
                yield between_reviewers(RULE, dossier, dispute)


def _disputes(orders: Sequence[Order]) -> Iterator[Dispute]:
    earlier, seen = defaultdict[object, list[Order]](list), set()
    for other in orders:
        for one in earlier[other.target, other.axis, not other.is_for]:
            pair = one.finding, other.finding
            places = [each.entry.place or each.place for each in pair]
            is_here = all(places) and may_be_one_place(*places)
            is_related = is_here or bool(one.scope & other.scope)
            is_apart = one.scope and other.scope and not one.scope & other.scope and not one.axis
            is_new = one.span.section.path != other.span.section.path and pair not in seen
            if is_new and (is_related or len(one.target) > 1):
                seen.add(pair)
                subject = " ".join(spelled(one.names, one.target))
                severity = Severity.WARNING if is_related and not is_apart else Severity.INFO
                sides = side_of([one.span]), side_of([other.span])
                yield Dispute(subject, sides, severity, about=f"The advice on {subject}")
                break
        earlier[other.target, other.axis, other.is_for].append(other)


@derived
def _orders(document: Document) -> list[Order]:
    orders = []
    for finding in findings_in(document):
        # A title may be the fix itself.
        spans = [finding.entry.span, *(x.span for x in finding.fix if x.form is not Form.CODE)]
        for span in (each for each in spans if each.section in document.first_line_of):
            text = shown(span).replace("\n", " ")
            for found in () if _LEAVES_ROOM.search(text) else _ORDER.finditer(text):
                axis, is_for = _VERBS.get(found["verb"].lower(), (0, True))
                target, scope = (
                    words(found[part]) - _NOT_THE_POINT for part in ("target", "scope")
                )
                said = trimmed(inside(span, found, "order"))
                if target and said.statements and not (found["not"] and axis):
                    is_for = is_for != bool(found["not"])
                    order = Order(finding, said, axis, is_for, found["target"], target, scope)
                    orders.append(order)
    return orders


RULE = Rule("synthesis/opposite-fixes", Severity.WARNING, __doc__, check)
