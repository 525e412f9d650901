"""Where a dossier says a value again, and whether it surely says it of the same subject."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tiebreak.documents.roles import BINDING, HISTORY, Role
from tiebreak.documents.section import Form, Statement
from tiebreak.language.claim import Claim
from tiebreak.language.clauses import clauses_of
from tiebreak.language.corpus import Corpus
from tiebreak.language.owners import owner_words, owners_of
from tiebreak.language.polarity import Polarity, polarities
from tiebreak.language.quantities import Quantity
from tiebreak.language.setting import all_words, role_at
from tiebreak.language.spellings import (
    Name,
    is_enclosed,
    is_in_code,
    is_outside,
    looks_like_code,
    occurrences,
    respellings,
    short_forms,
    words_of,
)
from tiebreak.language.ties import Tie, Ties, stand_together
from tiebreak.language.values import (
    Chain,
    Literal,
    Pick,
    Release,
    amounts_in,
    amounts_skimmed,
    chains_in,
    is_same_amount,
    picks_in,
    releases_in,
)
from tiebreak.language.vocabulary import Option, Vocabulary
from tiebreak.language.words import Words
from tiebreak.text.patterns import regex

MAX_COMPARED = 200
_HOLDING = BINDING | {Role.QUESTION, Role.PITFALL, Role.EXAMPLE}
_FORMERLY = regex(
    r"(?i)\b(?:was|were|previously|formerly|instead of|(?:[a-z]+ed|up|down) from)\W*$"
)
_FOLDER = regex(r"(\w[\w.-]*)/$")
_LEADS_ON = regex(r"/\w")
_DIGITS = regex(r"(?<![\w.#-])\d+(?:\.\d+)*(?![\w%]|[.-]\d)")


class Restatement(NamedTuple):
    value: Claim
    tie: Tie


def restatements(value: Claim, corpus: Corpus, vocabulary: Vocabulary) -> list[Restatement]:
    """The surest first. History and other people's addresses are left out."""
    if isinstance(value, Name) and is_distinctive(value):
        return _uses(value, corpus)
    alike = (each for each in _alike(value, corpus, vocabulary) if _holds(each, value))
    others = list(islice(alike, MAX_COMPARED))
    ties = Ties(value, others, corpus)
    own = {each: ties.tie(each) for each in others}
    if isinstance(value, Name) and _is_declared_twice([value, *others]):
        own |= {e: min(own[e], Tie.MAYBE) for e in others if not _is_beside(e, value)}
    strong, found = [each for each in others if own[each] >= Tie.LIKELY], []
    for each in others:
        # Only what is written together shares a proof. Likeness to a third line merely lights.
        tie = max(own[other] for other in others if other is each or stand_together(other, each))
        if tie or any(ties.resemblance(other, each) is Tie.LIKELY for other in strong):
            found.append(Restatement(each, tie or Tie.MAYBE))
    return sorted(found, key=lambda each: -each.tie)


def support_for(was: Claim, now: Claim, corpus: Corpus, origin: Corpus, known: Vocabulary) -> Tie:
    """How surely another line gave the subject of `was` the value `now` all along."""
    alike = (each for each in _alike(now, corpus, known) if each.statement.role in BINDING)
    others = [each for each in islice(alike, MAX_COMPARED) if each.statement is not was.statement]
    others = [each for each in others if origin.has(each.statement)]
    return max(map(Ties(was, others, corpus).tie, others), default=Tie.NONE)


def is_distinctive(name: Claim) -> bool:
    """`scan_log` names one thing wherever it stands, as `status` does not."""
    return looks_like_code(name.written) or not name.written.isalnum()


def _holds(other: Claim, value: Claim) -> bool:
    if other.statement is value.statement and other.overlaps(value):
        return False
    role = role_at(other.statement, other.start)
    is_live = role not in HISTORY if isinstance(other, Name) else role in _HOLDING
    return is_live and not is_outside(other) and not _is_left_behind(other)


def _is_left_behind(value: Claim) -> bool:
    """`Raised from 30 s`, and `not Redis`. A name is the thing's own, whatever is said of it."""
    if isinstance(value, Name) or value.statement.form is Form.CODE:
        return False
    said = (
        pair
        for c in clauses_of(value.statement)
        for pair in zip(c.tokens, polarities(c), strict=True)
    )
    own = next((each for token, each in said if token.start <= value.start < token.end), None)
    if isinstance(value, Pick):
        return own in (Polarity.LEFT, Polarity.DENIED)
    return bool(_FORMERLY.search(value.before[-40:]))


def _alike(value: Claim, corpus: Corpus, vocabulary: Vocabulary) -> Iterable[Claim]:
    written = value.written
    if isinstance(value, Quantity):
        near = (x for some in corpus(_amounts) if is_same_amount(some[0], value) for x in some)
        read = (each for s in dict.fromkeys(x.statement for x in near) for each in amounts_in(s))
        return (each for each in read if is_same_amount(each, value))
    if isinstance(value, Pick):
        return corpus(_picks, vocabulary).get(value.option, ())
    if isinstance(value, Release):
        statements = corpus.containing(written.partition(".")[0])
        return (each for statement in statements for each in _releases_like(value, statement))
    if isinstance(value, Chain):
        statements = corpus.containing(value.order[0])
        return (each for s in statements for each in chains_in(s) if each.order == value.order)
    uses = (use for s in corpus.containing(written) for use in occurrences(written, s))
    if isinstance(value, Literal):
        forms = {written.lower(), written.capitalize()}
        uses = (
            use
            for s in corpus.containing(written)
            for f in sorted(forms)
            for use in occurrences(f, s)
        )
        return (Literal(each.statement, each.start, each.end) for each in uses)
    return (each for each in uses if is_enclosed(each) or is_in_code(each))


def _amounts(corpus: Corpus) -> list[list[Quantity]]:
    """Those that are equal stand together."""
    found = defaultdict(list)
    for section in (each for document in corpus.documents for each in document.sections):
        for each in amounts_skimmed(section):
            found[each.low, each.high, each.unit, bool(each.name)].append(each)
    return list(found.values())


def _picks(corpus: Corpus, vocabulary: Vocabulary) -> dict[Option, list[Pick]]:
    found = defaultdict(list)
    for statement in corpus.statements():
        for each in picks_in(statement, vocabulary):
            found[each.option].append(each)
    return found


def _releases_like(value: Release, statement: Statement) -> Iterator[Release]:
    read = list(releases_in(statement))
    counted = [each for each in amounts_in(statement) if each.end > each.digits[1]]
    bare = (Release(statement, *found.span(), "") for found in _DIGITS.finditer(statement.text))
    for each in (*read, *(b for b in bare if not any(map(b.overlaps, (*read, *counted))))):
        short, long = sorted((each.written, value.written), key=len)
        is_named = bool(each.product and value.product)
        if is_named and each.product != value.product:
            continue
        if long.removeprefix(short) in ("", ".0", ".0.0") or (
            is_named and long.startswith(f"{short}.")
        ):
            yield each


def _uses(name: Name, corpus: Corpus) -> list[Restatement]:
    written = name.written
    is_a_phrase = " " in written and not is_enclosed(name)
    exact = _whole_uses(written.removeprefix("./"), corpus)
    if " " in written and not is_a_phrase:
        exact = [each for each in exact if is_enclosed(each) or is_in_code(each)]
    # Where `index.ts` is in two folders, or two tables declare `created_at`, it names two things.
    folders = {_folder_of(each) for each in (name, *exact)} - {""}
    is_shared = len(folders) > 1 or _is_declared_twice(exact)
    found = {each: not is_shared or _is_beside(each, name) for each in exact}
    for form in short_forms(written):
        uses = _whole_uses(form, corpus)
        longer = [each for each in uses if each.before.endswith(("/", "."))]
        is_only = all(_lies_in(each, exact) or _is_tail_of(each, written) for each in longer)
        alone = (each for each in uses if each not in longer and not _lies_in(each, exact))
        for each in alone:
            is_known = is_distinctive(each) or (each.after.startswith("/") and is_in_code(each))
            found |= {each: is_only and is_known} if is_known or is_enclosed(each) else {}
    last = [written, *short_forms(written)][-1]
    is_sure = not is_shared and (
        last == written or any(found.get(each) for each in found if each.written == last)
    )
    if len(parts := words_of(last)) > 1:
        for statement in corpus.containing(max(parts, key=len)):
            for each in respellings(last, statement):
                if is_a_phrase or " " not in each.written:
                    # `Read-only` is English too, even in a fence.
                    is_code = is_enclosed(each) if "-" in each.written else is_in_code(each)
                    is_a_name = is_a_phrase or looks_like_code(each.written) or is_code
                    found[each] = is_a_name and is_sure
    # `/orders/export` is a route of its own, as a file in a renamed folder is not.
    found |= {each: False for each in exact if written[0] == "/" and _LEADS_ON.match(each.after)}
    held = (Restatement(e, Tie.PROVED if found[e] else Tie.MAYBE) for e in found if _holds(e, name))
    return sorted(held, key=lambda each: -each.tie)


def _folder_of(name: Claim) -> str:
    found = _FOLDER.search(name.before[-60:])
    return found[1] if found else ""


def _is_declared_twice(uses: Sequence[Claim]) -> bool:
    """As the first word of an entry, under two sibling headings that each name something."""
    entries = [each.statement for each in uses if _declares(each)]
    sections = {each.section.trail: each.section for each in entries if each.section.trail}
    parents = [
        (s.path, trail[:-1]) for trail, s in sections.items() if owner_words(trail[-1].title)
    ]
    return len(parents) > len(set(parents))


def _declares(name: Claim) -> bool:
    is_entry = name.statement.form in (Form.ROW, Form.ITEM) and name.statement.checked is None
    is_a_field = bool(words_of(name.written)) and name.written[0].islower()
    return (
        is_entry and is_a_field and not name.before.strip("`| ") and name.end < name.statement.body
    )


def _is_beside(use: Claim, name: Claim) -> bool:
    if _folder_of(use):
        return _folder_of(use) == _folder_of(name)
    owner = next((named for _, named in owners_of(name.statement)), Words())
    is_here = use.statement.section.home == name.statement.section.home
    return is_here or (bool(owner) and owner <= all_words(use.statement))


def _whole_uses(name: str, corpus: Corpus) -> list[Name]:
    return [use for statement in corpus.containing(name) for use in occurrences(name, statement)]


def _lies_in(part: Claim, wholes: Sequence[Claim]) -> bool:
    return any(each.statement is part.statement and each.overlaps(part) for each in wholes)


def _is_tail_of(part: Claim, whole: str) -> bool:
    return any(
        part.statement.text.endswith(form, 0, part.end)
        for form in short_forms(whole)
        if len(form) > len(part.written)
    )
