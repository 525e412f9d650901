"""Joins each rejection to the adoptions that go against it."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.dossier import Dossier, Standing
from tiebreak.documents.replacements import still_binding
from tiebreak.documents.roles import Role
from tiebreak.documents.section import Section
from tiebreak.documents.shelves import ADR, series_of
from tiebreak.engine.dispute import Dispute, Side, shortened
from tiebreak.features.conflicts.adoptions import Search, Use, Wanted
from tiebreak.findings import Severity
from tiebreak.language.binding import is_excused, matter_of
from tiebreak.language.index import Ambience, ambience_of
from tiebreak.language.owners import form_of, owner_words
from tiebreak.language.rejections import Rejection, Wording, rejections
from tiebreak.language.setting import all_words
from tiebreak.language.subjects import LIGHT
from tiebreak.language.vocabulary import Option, Vocabulary, vocabulary_with
from tiebreak.language.words import Words, words
from tiebreak.text.phrases import set_off

_MAX_PLACES = 50
_OUT_OF_SCOPE = "out of scope"
# A file that uses a thing this often has not turned it down, but only one use of it.
_HABIT = 3


def reversals(dossier: Dossier, *, of_scope: bool) -> list[Dispute]:
    return [each for each in _all(dossier) if (each.sides[0].reads == _OUT_OF_SCOPE) == of_scope]


@derived
def _all(dossier: Dossier) -> list[Dispute]:
    vocabulary, ambience = vocabulary_with(dossier.vocabulary), ambience_of(dossier)
    bans = dossier.memo(_bans, dossier.standing, vocabulary)
    if not (by_thing := dossier.memo(_by_thing, dossier.collect(_wanted_by(vocabulary)) + bans)):
        return []
    search = dossier.memo(Search, frozenset(by_thing), vocabulary)
    used = dossier.index(search.keyed).groups.items()
    found = (
        dossier.memo(_dispute, thing, rejected, uses, ambience)
        for thing, uses in used
        if (rejected := tuple(x for x in by_thing[thing] if _binds(x, uses, dossier)))
    )
    return [*filter(None, found)]


class _Turned(Struct, eq=False):
    wanted: Wanted
    rejection: Rejection


@lru_cache(maxsize=8)
def _wanted_by(vocabulary: Vocabulary) -> Callable[[Section], list[_Turned]]:
    @derived
    def read(section: Section) -> list[_Turned]:
        return [_Turned(it, x) for x in rejections(section) if (it := _wanted(x, vocabulary))]

    return read


def _bans(standing: Standing, vocabulary: Vocabulary) -> tuple[_Turned, ...]:
    """Orders against a known technology, which no standing document adopts."""
    sections = [section for each in standing.parts.values() for section in each]
    bans = [
        each
        for section in sections
        for each in _wanted_by(vocabulary)(section)
        if each.wanted.option and each.rejection.wording is Wording.ORDER
    ]
    search = Search(frozenset(each.wanted for each in bans), vocabulary)
    adopted = {it for x in sections if bans for it, use in search.keyed(x) if use.is_adoption}
    return tuple(each for each in bans if each.wanted not in adopted)


def _binds(no: Rejection, uses: tuple[Use, ...], dossier: Dossier) -> bool:
    if no.path not in dossier.standing.parts:
        return True
    matter = matter_of(dossier.standing.documents[no.path]) - no.thing
    return no.statement.section in still_binding(dossier, [no.path]).get(no.path, ()) and any(
        (not matter or matter & yes.known) and not is_excused(yes, no.path, no.written, dossier)
        for yes in uses
        if yes.is_adoption
    )


def _by_thing(every: tuple[_Turned, ...]) -> dict[Wanted, tuple[Rejection, ...]]:
    found: dict[Wanted, list[Rejection]] = {}
    for each in every:
        found.setdefault(each.wanted, []).append(each.rejection)
    return {wanted: tuple(each[:_MAX_PLACES]) for wanted, each in found.items()}


def _wanted(rejection: Rejection, vocabulary: Vocabulary) -> Wanted | None:
    """None where the words are too few, or too weak, to name one thing."""
    written = rejection.written.replace("`", "")
    is_code = rejection.statement.text[: rejection.start].endswith("`")  # a package, not an idea
    if not (is_code and written.islower()) and (option := _option(written, vocabulary)):
        return Wanted(Words(), "", option)
    if rejection.is_a_name:
        return Wanted(rejection.thing, written, None)
    if rejection.wording is Wording.ABSENCE and rejection.statement.role is Role.STATED:
        return None
    is_an_act = rejection.wording is Wording.ACT
    is_enough = len(rejection.thing) > 1 or rejection.wording in (Wording.VERDICT, Wording.ORDER)
    return Wanted(rejection.thing, "", None, is_an_act) if is_enough else None


@lru_cache(maxsize=1024)
def _option(written: str, vocabulary: Vocabulary) -> Option | None:
    """`A Redis cache` is Redis. `Redis Cluster` is not, nor are `Express frameworks` Express."""
    for start, end, option in vocabulary.find(written):
        rest = words(written) - words(written[start:end])
        is_a_class = bool(rest) and written.endswith("s")
        if not is_a_class and not rest.difference(*(job.about for job in option.jobs)):
            return option
    return None


def _dispute(
    wanted: Wanted, rejected: tuple[Rejection, ...], uses: tuple[Use, ...], ambience: Ambience
) -> Dispute | None:
    adopted = [each for each in uses if each.is_adoption][:_MAX_PLACES]
    if not adopted or (
        not wanted.option and wanted.thing <= ambience.around(rejected[0], adopted[0])
    ):
        return None
    # One that is weighed among the alternatives and decided on beside them was the one chosen.
    homes, often = {use.statement.section.home for use in uses}, Counter(use.path for use in uses)
    standing = [
        each
        for each in rejected
        if each.statement.role is not Role.OPTION or each.statement.section.home not in homes
        if often[each.path] < _HABIT
    ]
    pairs = [(no, yes) for no in standing for yes in adopted if _reverses(yes, no, ambience)]
    if not pairs:
        return None
    against = tuple(dict.fromkeys(no for no, _ in pairs))
    using = tuple(dict.fromkeys(yes for _, yes in pairs))
    name = shortened(against[0].written)
    reads = (_OUT_OF_SCOPE, "planned") if against[0].is_scope else ("rejected", "adopted")
    sides = Side(f"not {name}", against, reads[0]), Side(name, using, reads[1])
    label = next((each.statement.label for each in using if _is_labelled(each)), "")
    about = set_off(name) if name[:1].islower() else name
    return Dispute(label or name, sides, Severity.WARNING, about=about)


def _is_labelled(use: Use) -> bool:
    return use.statement.body == use.start and bool(owner_words(use.statement.label))


def _reverses(yes: Use, no: Rejection, ambience: Ambience) -> bool:
    ambient = ambience.around(yes, no)
    unsaid = Words() if yes.purpose - no.thing else ambient
    if yes.statement is no.statement or no.purpose - yes.known - unsaid:
        return False
    if no.wording is Wording.ABSENCE and yes.path == no.path and yes.statement.checked is None:
        return False  # it may describe another part
    if no.wording is Wording.ACT and yes.statement.section is no.statement.section:
        return False  # one procedure may forbid at one step what it asks for at another
    said = all_words(no.statement) | no.topic
    if yes.cases - said:
        return False
    form = form_of(no.path)
    if (
        yes.path != no.path
        and form in ("numbered", form_of(yes.path))
        and series_of(no.path) != ADR
    ):
        return False  # what one story or plan leaves out is another's work
    is_for_another = no.topic - ambient and not no.purpose and (yes.known - no.thing) - LIGHT
    return not is_for_another or not yes.purpose or bool((said & is_for_another) - ambient)
