"""Writes one value in the form of another, or says that it cannot be done exactly."""

import re
from collections.abc import Sequence

from tiebreak.documents.section import Form
from tiebreak.language.amount_forms import Pieces, amount_rewritten
from tiebreak.language.claim import Claim
from tiebreak.language.quantities import Quantity
from tiebreak.language.spellings import Name, is_in_code, is_outside, link_after, respelled
from tiebreak.language.tokens import Sort, tokens
from tiebreak.language.values import Chain, Literal, Pick, Release, amounts_in, in_terms_of
from tiebreak.text.patterns import regex
from tiebreak.text.source import plain

_VERSION_AFTER = regex(r" +(?:v|>= ?|≥ ?)?\d+(?:\.[\dx]+)*\+?(?![\w%-])")
_ARTICLE = regex(r"(?<![\w/-])([Aa]n?) +[`\"(]?$")
_VOWEL_SOUND = regex(
    r"(?i:[aio]|e(?!u)|up|un(?!i)|hour)|8|1[18](?:,?\d{3})*(?!,?\d)|[FHLMNRSX][A-Z\d]{1,2}(?![A-Za-z])"
)
_UNCLEAR_SOUND = regex(r"[FHLMNRSX][A-Z]{3}(?![A-Z_])|(?i:one|x|[fhlmnrs][^aeiouyrlhtcpkmnw])")
_MARKUP = regex(r"[*<>\[\]`|\\~&]|(?<![^\W_])_|_(?![^\W_])")
_OPERATORS = ("=", "×", "x", "*", "+", "≈", "<<")


def rewritten(target: Claim, source: Claim, was: Claim | None = None) -> Pieces | None:
    """What to replace so that `target` says what `source` does. Empty if it says so already.

    `was` is the value that `source` took the place of, and that `target` restates.
    """
    pieces: Pieces | None = None
    if isinstance(target, Quantity) and isinstance(source, Quantity):
        wanted = in_terms_of(target, was, source) if isinstance(was, Quantity) else source
        pieces = amount_rewritten(target, wanted)
    elif isinstance(target, Release) and isinstance(source, Release):
        pieces = _release(target, source, was)
    elif isinstance(target, Chain) and isinstance(source, Chain):
        pieces = _reordered(target, source)
    elif isinstance(target, Pick):
        pieces = _option(target, source, was)
    elif isinstance(target, Literal):
        pieces = [(target, _in_case_of(target.written, source.written))]
    elif isinstance(target, Name) and not isinstance(source, Quantity | Release | Chain):
        name = respelled(source.written, target.written, (was or target).written)
        pieces = None if name is None else [(target, name)]
    if pieces is None or not (pieces := [(at, new) for at, new in pieces if at.written != new]):
        return pieces
    is_exact = all(_can_stand(*each) for each in pieces) and not is_outside(target)
    return _with_article(pieces) if is_exact and not _names_its_link(target) else None


def leaves_a_rest(value: Claim, changing: Sequence[Claim]) -> bool:
    """Whether words beside it follow from its old value, and would be wrong with a new one."""
    statement = value.statement
    if isinstance(value, Pick):  # `Moshi's @JsonClass`
        others = (
            each for each in tokens(statement.text) if not each.start <= value.start < each.end
        )
        return any(each.sort is Sort.NAME and "/" not in each.text for each in others)
    if not isinstance(value, Quantity):
        return False
    staying = [each for each in amounts_in(statement) if not any(map(each.overlaps, changing))]
    if statement.form is Form.CODE and not is_in_code(value):  # `10 << 20  // 10 MB`
        return any(map(is_in_code, staying)) and not any(map(is_in_code, changing))
    for each in staying:  # `16 ms (60 fps)`, and `3 x 30 s = 90 s`
        first, last = sorted((value, each), key=lambda one: one.start)
        between = statement.text[first.end : last.start].strip(" `")
        if between in _OPERATORS or (
            between in ("(", "(~") and last.after.lstrip("`").startswith(")")
        ):
            return True
    return False


def _release(target: Release, source: Release, was: Claim | None) -> Pieces | None:
    """`115.0` becomes `128.0`. What `3.11.4` becomes in Python 3.12, nobody has said."""
    if was is None:
        return [(target, source.written)]
    mine, new, old = (each.written.split(".") for each in (target, source, was))
    if any(part != "0" for part in mine[len(old) :]):
        return None
    if len(mine) < len(old):
        new = new[: len(mine)]
    elif len(mine) > len(old):
        new += ["0"] * (len(mine) - len(new))
    return [(target, ".".join(new))]


def _reordered(target: Chain, source: Chain) -> Pieces | None:
    if sorted(target.order) != sorted(source.order):
        return None
    places = [Claim(target.statement, *each) for each in target.steps]
    written = dict(zip(target.order, (each.written for each in places), strict=True))
    first = places[0].written
    # A capital that only opens the list stays at its front.
    opens = (
        first[0].isupper() and first[1:].islower() and all(p.written.islower() for p in places[1:])
    )
    if opens:
        written[target.order[0]] = first.lower()
    steps = [written[step] for step in source.order]
    steps[0] = steps[0].capitalize() if opens else steps[0]
    return list(zip(places, steps, strict=True))


def _option(target: Pick, source: Claim, was: Claim | None) -> Pieces | None:
    """A package, a call or a path in code is no name of the technology, and has none to take."""
    is_alone = target.before.endswith("`") and target.after.startswith("`")
    if is_in_code(target) and not is_alone:
        return None
    if was:  # `Kahn's algorithm` became `depth-first search`, and not `depth-first's algorithm`
        sides = zip(*map(_neighbours, (target, was, source)), strict=True)
        if any(mine == old != new for mine, old, new in sides if mine and not mine[0].isdigit()):
            return None
    name = source.written.lower() if is_alone and target.written.islower() else source.written
    if old := _VERSION_AFTER.match(target.after):  # `JUnit 5` is no `Kotest 5`
        new = _VERSION_AFTER.match(source.after)
        whole = Claim(target.statement, target.start, target.end + old.end())
        return [(whole, name + (new[0] if new else ""))]
    return [(target, name)]


def _neighbours(value: Claim) -> tuple[str, str]:
    before, after = (
        re.search(r"\w*[ /]?$", value.before[-40:]),
        re.match(r"[ /']?(\w*)", value.after),
    )
    return before[0].strip() if before else "", after[1] if after else ""


def _in_case_of(old: str, new: str) -> str:
    if old.lower() not in ("true", "false"):
        return new
    return new.upper() if old.isupper() else new.capitalize() if old.istitle() else new.lower()


def _can_stand(place: Claim, text: str) -> bool:
    """No markup or line break is lost, and the new text brings none."""
    statement = place.statement
    raw = statement.section.text[statement.start + place.start : statement.start + place.end]
    if plain(raw) != statement.text[place.start : place.end] or "\n" in text:
        return False
    brought = set(_MARKUP.findall(text)) - set(_MARKUP.findall(raw))
    if statement.form is Form.CODE:
        return True
    if is_in_code(place):
        return brought.isdisjoint("`|" if statement.cells else "`")
    return not brought or bool(re.fullmatch(r"`[^`|]+`", text))


def _names_its_link(target: Claim) -> bool:
    """In `[old.md](old.md)`, other words would lead to the same old place.

    An anchor in a plan follows its heading.
    """
    link = link_after(target).lower()
    file = link.partition("#")[0]
    return target.written.lower() in (file if not file or file.endswith(".md") else link)


def _with_article(pieces: Pieces) -> Pieces | None:
    """`A 6-digit code` becomes `an 8-digit code`."""
    place, text = pieces[0]
    article = _ARTICLE.search(place.before[-8:]) if place.before.strip() else None
    old, new = (each.lstrip("-/._@`") for each in (place.written, text))
    if not article or (old[:2].lower() == new[:2].lower() and not new[:1].isdigit()):
        return pieces
    start = place.start - len(article[0])
    at = Claim(place.statement, start, start + len(article[1]))
    if is_in_code(at) or (article[1] == "A" and at.before.strip()[-1:].isalpha()):
        return pieces  # a variable, or `option A`
    if _UNCLEAR_SOUND.match(new):
        return None
    wanted = article[1][0] + "n" * bool(_VOWEL_SOUND.match(new))
    return pieces if wanted == article[1] else [(at, wanted), *pieces]
