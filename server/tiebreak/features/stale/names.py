"""Something was renamed in one statement, and others keep its old name."""

from collections.abc import Iterator

from msgspec.structs import replace

from tiebreak.documents.section import Form, Statement
from tiebreak.features.stale.leftover import HOLDING_ROLES, Evidence, Leftover
from tiebreak.features.stale.revision import Revision, occurrences
from tiebreak.features.stale.subject import changes_the_subject
from tiebreak.language.claim import Claim
from tiebreak.language.corpus import Corpus
from tiebreak.language.setting import SHELLS, all_words, role_at
from tiebreak.language.words import words
from tiebreak.text.patterns import regex

MAX_HUNK_WORDS = 12
MAX_RANKED = 60
MAX_SEARCHED = 500

_NAME = regex(r"(?:--|~?/\.?|\.{1,2}/|[.@])?\w+(?:(?:[./-]|/[._{:]|::|\}/)\w+)*(?:\}|/(?!\S\w))?")
_LOOKS_LIKE_CODE = regex(
    r"^--|^[./~]|\w_\w|[a-z\d][A-Z][a-z]|\w\w\.[a-z]{2}|/.*[/.-]|[.-].*/|[a-z]-v\d"
)
_CODE_SPAN = regex(r"`([^`]+)`")
_NUMBERED = regex(r"[A-Za-z]{0,5}-?\d[\d.\-/]*[a-z]?")  # an id, version or date


def stale_names(revision: Revision, corpus: Corpus, origin: Corpus) -> Iterator[Leftover]:
    def closeness(use: Claim) -> float:
        return corpus.weight(all_words(use.statement) & revision.kept) + 9 * _is_a_name(use)

    renamed = list(_renamed(revision)) or list(_retyped_spans(revision))
    # The last part of a path, or of `Object.member`, is also used alone.
    parts = [pair for was, now in renamed for pair in _last_parts(was, now)]
    old_words = words(" ".join(was.written for was, _ in renamed))
    if not renamed or changes_the_subject(revision, old_words, corpus):
        return
    for was, now in renamed + parts:
        is_part = (was, now) in parts and not was.statement.text.endswith("./", 0, was.start)
        holders = corpus(_holders, was.written, _before(was) if is_part else "")
        # A name that has been there all along is another thing's, not a new one.
        if holders and not all(any(_uses(now.written, c, MAX_SEARCHED)) for c in (origin, corpus)):
            if len(holders) <= MAX_RANKED:
                holders = tuple(sorted(holders, key=closeness, reverse=True))
            is_all_that_changed = revision.removed <= old_words
            # A hyphened word, such as a branch, is as often another thing as a new name.
            is_plain = "-" in now.written and not _LOOKS_LIKE_CODE.search(now.written)
            is_code = bool(_LOOKS_LIKE_CODE.search(was.written))
            is_sure = is_all_that_changed and is_code and not is_plain
            if any(use.statement is not revision.old for use in holders):
                yield Leftover(Evidence.NAME, f"the name of {was.written}", now, holders, is_sure)


def only_renames(revision: Revision) -> bool:
    names = " ".join(f"{was.written} {now.written}" for was, now in _renamed(revision))
    return bool(names) and revision.removed | revision.added <= words(names)


def _holders(corpus: Corpus, name: str, joint: str) -> tuple[Claim, ...]:
    """`joint` is given for the last part of a name. After it, the part belongs to a whole."""
    return tuple(
        use
        for use in _uses(name, corpus)
        if role_at(use.statement, use.start) in HOLDING_ROLES
        if not joint or _before(use) != joint
    )


def _uses(name: str, corpus: Corpus, limit: int | None = None) -> Iterator[Claim]:
    uses = (use for each in corpus.containing(name, limit) for use in occurrences(name, each))
    # Once it is known for a name, a hyphened one needs no marks.
    return uses if "-" in name else filter(_is_a_name, uses)


def _before(claim: Claim) -> str:
    return claim.statement.text[claim.start - 1 : claim.start]


def _is_a_name(claim: Claim) -> bool:
    """A plain word is one only where it fills its backticks or a string in code, or is called.

    A hyphened one may also be a word of a command.
    """
    statement, mark = claim.statement, _before(claim)
    is_string = mark in ('"', "'") and statement.form is Form.CODE and "-" in claim.written
    is_marked = (mark == "`" or is_string) and statement.text.startswith((mark, "("), claim.end)
    is_command = statement.form is Form.CODE and statement.block.language in SHELLS
    if "-" in claim.written and (is_command or _span_around(claim)):
        return True
    return is_marked or bool(_LOOKS_LIKE_CODE.search(claim.written))


def _renamed(revision: Revision) -> Iterator[tuple[Claim, Claim]]:
    for hunk in revision.hunks:
        old = _names_only_in(hunk.old, revision.new)
        new = _names_only_in(hunk.new, revision.old) if old else []
        if not old or not new or max(len(words(side.written)) for side in hunk) > MAX_HUNK_WORDS:
            continue
        both_lead = old[0].start <= hunk.old.start and new[0].start <= hunk.new.start
        if len(old) == len(new) or both_lead:
            pairs = zip(old, new, strict=False)
            yield from (pair for pair in pairs if not _is_cut_short(*pair))


def _last_parts(was: Claim, now: Claim) -> Iterator[tuple[Claim, Claim]]:
    joint = "/" if "/" in was.written else "."
    (whole, _, old), (new_whole, _, new) = (each.written.rpartition(joint) for each in (was, now))
    if whole and whole == new_whole and old and new:
        yield replace(was, start=was.end - len(old)), replace(now, start=now.end - len(new))


def _retyped_spans(revision: Revision) -> Iterator[tuple[Claim, Claim]]:
    """Code of several words, such as a command, in which all of the edit lies."""
    if len(revision.hunks) == 1 and (hunk := revision.hunks[0]).is_exchange:
        was, now = map(_span_around, hunk)
        if was and now and not _is_cut_short(was, now):
            yield was, now


def _span_around(claim: Claim) -> Claim | None:
    spans = (found.span(1) for found in _CODE_SPAN.finditer(claim.statement.text))
    around = (span for span in spans if span[0] <= claim.start and claim.end <= span[1])
    span = next((Claim(claim.statement, *each) for each in around), None)
    return span if span and len(span.written.split()) > 1 else None


def _names_only_in(changed: Claim, other: Statement) -> list[Claim]:
    statement = changed.statement
    return [
        name
        for found in _NAME.finditer(statement.text)
        if found.start() < changed.end and changed.start < found.end()
        for name in [Claim(statement, *found.span())]
        if _is_a_name(name)
        and not _NUMBERED.fullmatch(name.written)
        and not occurrences(name.written, other)
    ]


def _is_cut_short(was: Claim, now: Claim) -> bool:
    """A name that is being deleted, or a path that only lost or gained its folders."""
    old, new = was.written, now.written
    return old.startswith(new) or old.endswith(new) or new.endswith(f"/{old}")
