"""Names from code, and the spellings that one name has: `scan_log`, `ScanLog` and `SCAN_LOG`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tiebreak.documents.section import Form, Statement
from tiebreak.language.claim import Claim
from tiebreak.text.patterns import regex

_NAME = regex(r"(?:--|~?/\.?|\.{1,2}/|[.@])?\w+(?:(?:[./-]|/[._{:]|::|\}/)\w+)*(?:\}|/(?!\S\w))?")
_LOOKS_LIKE_CODE = regex(
    r"^--|^[./~]|\w_\w|[a-z\d][A-Z][a-z]|[A-Z]{2}[a-z]{2}|[a-z]{3}[A-Z]{2}"
    r"|\w\w\.[a-z]{2}|/.*[/.-]|[.-].*/|[a-z]-v\d"
)
_NUMBERED = regex(r"[A-Za-z]{0,5}-?\d[\d._\-/]*[a-z]{0,3}")  # an id, amount, version or date
_ENCLOSED = regex(r'`([^`]{1,100})`|(?<!\w)"([^"`]{2,100})"')
_CODE_SPAN = regex(r"`[^`]+`")
_COMMENT = regex(r"(?:^| )(?:#|//|--|/\*+|///) |^\* ")
_WORD = regex(r"[A-Z]{2,}s?(?![a-z])\d*|[A-Z]?[a-z]+\d*|[A-Z]\d*|\d+")
_PLAIN = regex(r"(?:--)?[A-Za-z][A-Za-z\d]*(?:[ _-][A-Za-z\d]+)*")
_OUTSIDE = regex(
    r"(?i)(?:\b[a-z]+://(?!localhost|127\.0|0\.0\.0\.0|\[::1|[${<])|\bwww\.|\bgit@"
    r"|\b[a-z\d-]+\.(?:com|org|net|io|dev|in)/)[^\s`\"')>]*"
)
_REST_OF_A_LINK = regex(r"[^\[\]\n]*\]\(<?([^()\s]+)")
_MAX_LINK = 300
_JOINTS = regex(r"(?<=\w)(?:/|::)|(?<=[\w)])\.(?=\w{5}|\w*[A-Z_])")


class Name(Claim):
    """A path, route, flag or identifier, or what stands in backticks or quotation marks."""


def looks_like_code(name: str) -> bool:
    return bool(_LOOKS_LIKE_CODE.search(name))


def is_one_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text))


def is_in_code(claim: Claim) -> bool:
    """In backticks, or in a fence and not in a comment there."""
    statement = claim.statement
    if statement.form is Form.CODE and statement.block.language not in ("markdown", "md"):
        return not _COMMENT.search(statement.text, 0, claim.start)
    return any(
        each.start() < claim.start < each.end() for each in _CODE_SPAN.finditer(statement.text)
    )


def is_enclosed(claim: Claim) -> bool:
    """It fills its backticks or quotation marks, or is called there."""
    mark, text = claim.before[-1:], claim.statement.text
    return bool(mark) and mark in "`\"'" and text.startswith((mark, "("), claim.end)


def is_outside(claim: Claim) -> bool:
    """Part of an address that is somebody else's, or of the title of a link to one."""
    if _OUTSIDE.match(link_after(claim)):
        return True
    addresses = _OUTSIDE.finditer(claim.statement.text) if "/" in claim.statement.text else ()
    return any(each.start() < claim.start < each.end() for each in addresses)


def link_after(claim: Claim) -> str:
    """Where the link leads, if it is in the text of one."""
    statement = claim.statement
    start = statement.start + claim.end
    link = _REST_OF_A_LINK.match(statement.section.text, start, start + _MAX_LINK)
    return link[1] if link and statement.form is not Form.CODE else ""


def names_in(statement: Statement) -> list[Name]:
    """Single names first, and then the commands and messages of several words."""
    single = (Name(statement, *found.span()) for found in _NAME.finditer(statement.text))
    names = [
        name
        for name in single
        if not _NUMBERED.fullmatch(written := name.written)
        if looks_like_code(written) or is_enclosed(name) or _is_a_compound(name)
    ]
    spans = {(name.start, name.end) for name in names}
    enclosed = (found.span(found.lastindex or 0) for found in _ENCLOSED.finditer(statement.text))
    return [*names, *(Name(statement, *span) for span in enclosed if span not in spans)]


def _is_a_compound(name: Name) -> bool:
    """`keep-cold` is one in code, and `sony/gobreaker` or `RETRIES` too."""
    is_plain = name.written.isalnum() and not (
        name.written.isupper() and name.after.startswith(("=", " ="))
    )
    return not is_plain and is_in_code(name)


def occurrences(text: str, statement: Statement) -> list[Name]:
    """Where it stands whole. A path may follow its folders, and a folder lead on."""
    found = _whole(re.escape(text), text[:1], text[-1:]).finditer(statement.text)
    return [Name(statement, *each.span()) for each in found]


@lru_cache(maxsize=256)
def _whole(pattern: str, first: str, last: str) -> re.Pattern[str]:
    # A route may follow its host.
    before = (
        r"(?:(?<![\w/-])|(?<=:\d{4})|(?<=localhost))" if first == "/" else r"(?<![\w-])(?<!\d[.,])"
    )
    return re.compile(before + pattern + ("" if last == "/" else r"(?!\w|-\w|(?<=\d)[.,]\d)"))


def short_forms(name: str) -> list[str]:
    """`auth/login.py` and `login.py` for `src/auth/login.py`, and `post` for `Ledger.post`."""
    if " " in name:
        return []
    joints = [each for each in _JOINTS.finditer(name) if each[0] == "/" or "/" not in name]
    inner = name.removeprefix("./").strip("/")
    forms = [
        inner if "/" in inner or name.startswith("./") else name,
        *(name[each.end() :] for each in joints),
    ]
    return [
        each for each in dict.fromkeys(forms) if each != name and each[:1] not in ("", ":", "{")
    ]


def words_of(name: str) -> list[str]:
    """Nothing for a name that has no other spellings, such as a path."""
    return _WORD.findall(name) if _PLAIN.fullmatch(name) else []


def respellings(name: str, statement: Statement) -> Iterator[Name]:
    """Its words in another case, or joined in another way."""
    if len(parts := words_of(name)) > 1:
        pattern = f"(?:--)?(?i:{'[ _-]?'.join(parts)})"
        for found in _whole(pattern, "", "").finditer(statement.text):
            spelling = Name(statement, *found.span())
            is_run_together = found[0].isalpha() and found[0].islower() and is_in_code(spelling)
            if found[0] != name and (is_run_together or len(words_of(found[0])) == len(parts)):
                yield spelling


def respelled(new: str, like: str, old: str) -> str | None:
    """`new` in the spelling that `like` gives to `old`."""
    if like == old:
        return new
    if like in short_forms(old):
        if like in short_forms(new):
            return like  # it was only moved
        if not old.endswith(like):
            return new.removeprefix("./").strip("/")
        kept = old.removesuffix(like)
        if new.startswith(kept):
            return new.removeprefix(kept)
        depth = len(short_forms(like))
        return next((each for each in short_forms(new) if len(short_forms(each)) == depth), None)
    if forms := short_forms(old):
        return respelled([new, *short_forms(new)][-1], like, forms[-1])
    theirs, parts = words_of(like), words_of(new)
    if parts and like == "".join(words_of(old)).lower():
        return "".join(parts).lower()
    joints = set(re.findall(r"(?<=[^-])[ _-]", like))
    if not parts or len(theirs) < 2 or len(joints) > 1:
        return None
    if [each.lower() for each in parts] == [each.lower() for each in theirs]:
        return like  # only the spelling was changed, and this one has its own
    joint = "".join(joints)
    spelled = [_cased(part, theirs, index, joint, new) for index, part in enumerate(parts)]
    return "--" * like.startswith("--") + joint.join(spelled)


def _cased(word: str, theirs: list[str], index: int, joint: str, whole: str) -> str:
    if all(each.isupper() or each.isdigit() for each in theirs):
        return word.upper()
    same = next((each for each in theirs[1:] if each.lower() == word.lower()), None)
    if same and index:
        return same
    models = [each for each in theirs[1:] if not each.isupper()] if index else theirs[:1]
    is_acronym = word.isupper() and not whole.isupper()
    if joint == " " and is_acronym:
        return word
    is_capital = models[0][0].isupper() if models else not joint
    return (word if is_acronym else word.capitalize()) if is_capital else word.lower()
