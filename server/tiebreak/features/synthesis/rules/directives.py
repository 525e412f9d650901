"""What a recommended fix tells the author to do to something, and which two cannot both be done."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from tiebreak.documents.lines import trimmed
from tiebreak.documents.spans import Span
from tiebreak.features.synthesis.parser.report import Issue, Report
from tiebreak.features.synthesis.rules.likeness import likeness, may_be_one_place, place_key
from tiebreak.language.words import COMMON, Words, contrasted, spelled, stems, words
from tiebreak.text.patterns import regex

MAX_COMPARED = 40  # directives on one word
# Each pair is an axis: any verb of one side undoes any verb of the other.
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
    verb: (axis, sign)
    for axis, sides in enumerate(_AXES)
    for sign, side in zip((True, False), sides, strict=True)
    for verb in side.split()
}
_OPPOSITE_WAYS = (
    ("synchronous synchronously sync inline", "asynchronous asynchronously async background"),
    ("required mandatory", "optional"),
    ("open", "closed"),
    ("eager eagerly", "lazy lazily"),
    ("parallel concurrently", "sequential sequentially serially"),
    ("public", "private"),
    ("before", "after"),
)
_OTHER_VERBS = (
    "make set run send load fail move process validate cache retry log store write expose"
)
_ANY_VERB = "|".join([*_VERBS, *_OTHER_VERBS.split()])
_ENDS = r"[,;:(—–]|\.(?:\s|$)| - | (?:and|but|so|because|since|rather|instead|which|as|then)\b|$"
_JOINS = r" (?:to|from|in|into|on|for|with|at|by|of|around|before|after|until|when|that)\b"
_DIRECTIVE = regex(
    r"(?:^|[;:—–.] +|, +(?:and |then )?| and |\b(?:should|must|please) )\s*"
    r"(?P<order>(?P<not>(?:do not|don't|never|not) +)?"
    rf"(?P<verb>{_ANY_VERB}) (?P<target>.{{2,80}}?)(?={_ENDS}|{_JOINS})(?P<scope>.{{0,120}}?))"
    rf"(?={_ENDS})",
    re.IGNORECASE,
)
_NOT_THE_POINT = COMMON - stems("user test") | stems("entirely completely altogether layer instead")


class Directive(Struct, frozen=True):
    span: Span
    verb: str
    is_negated: bool
    target: Words  # the thing acted on
    scope: Words  # where, or for what
    names: str  # the target as written


class Opposition(Struct, frozen=True):
    subject: str
    sides: tuple[tuple[Issue, Span], ...]
    is_firm: bool


def oppositions_in(reports: Sequence[Report]) -> list[Opposition]:
    by_word: dict[str, list[tuple[Issue, Directive]]] = defaultdict(list)
    for report in reports:
        for issue, entry in report.entries.items():
            for span in (*report.fixes[issue], *_title_spans(entry.span, issue.title)):
                for directive in _directives(span):
                    for word in directive.target:
                        by_word[word].append((issue, directive))
    found: dict[tuple[Issue, Issue], Opposition] = {}
    for _, group in sorted(by_word.items()):
        for index, one in enumerate(group[:MAX_COMPARED]):
            for other in group[index + 1 : MAX_COMPARED]:
                if one[0].agent != other[0].agent and (opposition := _opposition(one, other)):
                    found.setdefault((one[0], other[0]), opposition)
    return [found[key] for key in sorted(found)]


def _opposition(one: tuple[Issue, Directive], other: tuple[Issue, Directive]) -> Opposition | None:
    (first, a), (second, b) = one, other
    ways = _ways_between(a, b)
    if not ways and not _verbs_are_opposed(a, b):
        return None
    mine, theirs = a.target - ways, b.target - ways
    shared = mine & theirs
    # `Add a cache key` and `remove the cache lock` each have a word that the other lacks.
    if not shared or (mine - theirs - b.scope and theirs - mine - a.scope):
        return None
    if contrasted(mine | a.scope - ways, theirs | b.scope - ways):
        return None
    is_here = bool(place_key(first.place) and place_key(second.place)) and may_be_one_place(
        first.place, second.place
    )
    is_related = is_here or bool(a.scope & b.scope) or likeness(first, second) > 0
    is_exact = mine <= theirs | b.scope and theirs <= mine | a.scope
    if not is_related and (len(shared) < 2 or not is_exact):
        return None
    if not is_exact and 2 * len(shared) < len(mine | theirs):
        return None
    subject = " ".join(spelled(a.names, shared))
    is_apart = bool(a.scope and b.scope) and not a.scope & b.scope and _verb_axis(a) == 0
    return Opposition(subject, ((first, a.span), (second, b.span)), is_related and not is_apart)


def _verb_axis(directive: Directive) -> int | None:
    return _VERBS[directive.verb][0] if directive.verb in _VERBS else None


def _verbs_are_opposed(a: Directive, b: Directive) -> bool:
    if a.verb == b.verb:
        return a.is_negated != b.is_negated
    if _verb_axis(a) is None or _verb_axis(a) != _verb_axis(b):
        return False
    is_same_way = _VERBS[a.verb][1] == _VERBS[b.verb][1]
    if a.is_negated or b.is_negated:
        return is_same_way and a.is_negated != b.is_negated
    return not is_same_way


def _ways_between(a: Directive, b: Directive) -> Words:
    """The words by which one thing is to be done in opposite ways."""
    if a.is_negated or b.is_negated or _verbs_are_opposed(a, b):
        return Words()
    mine, theirs = (set(re.findall(r"[a-z]+", each.span.words.lower())) for each in (a, b))
    for pair in _OPPOSITE_WAYS:
        for this, that in (pair, pair[::-1]):
            ours, others = set(this.split()), set(that.split())
            if mine & ours and theirs & others and not (mine & others or theirs & ours):
                return stems(f"{this} {that}")
    return Words()


def _title_spans(line: Span, title: str) -> Iterator[Span]:
    """A title may be the fix itself."""
    start = line.section.parsed.visible.find(title[:20], line.start, line.end)
    if start >= 0 and line.statements:
        yield Span(line.section, start, line.end)


def _directives(sentence: Span) -> Iterator[Directive]:
    text = sentence.section.parsed.visible[sentence.start : sentence.end].replace("\n", " ")
    for start, end, *parts in _read(text):
        span = trimmed(Span(sentence.section, sentence.start + start, sentence.start + end))
        yield Directive(span, *parts)  # type: ignore[arg-type]


@lru_cache(maxsize=4096)
def _read(text: str) -> tuple[tuple[int, int, str, bool, Words, Words, str], ...]:
    if re.search(r"(?i)\b(?:if|unless|either|alternatively|option [a-d1-4])\b", text):
        return ()  # a fix with a condition or a choice leaves room for the other
    return tuple(
        (
            found.start("order"),
            found.end(),
            found["verb"].lower(),
            bool(found["not"]),
            target,
            words(found["scope"]) - _NOT_THE_POINT,
            found["target"],
        )
        for found in _DIRECTIVE.finditer(text)
        if (target := words(found["target"]) - _NOT_THE_POINT)
    )
