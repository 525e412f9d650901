"""The index of subjects: every mention in a dossier, and the pairs of them that disagree."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from tiebreak.documents.caches import derived
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Form, Section, Statement, statements_where
from tiebreak.language.choices import choices_by
from tiebreak.language.claim import Claim
from tiebreak.language.measures import measures, measures_in
from tiebreak.language.mentions import Mention, names_a_thing
from tiebreak.language.names import namings, namings_in
from tiebreak.language.owners import CASES, are_parallel, form_of, owner_words
from tiebreak.language.setting import only_surveys
from tiebreak.language.subjects import LIGHT, Likeness, Subject, label_phrase
from tiebreak.language.tokens import tokens
from tiebreak.language.versions import versions
from tiebreak.language.vocabulary import Vocabulary, vocabulary_with
from tiebreak.language.words import Words, words

_MAX_NAME = 6  # words: a longer clause says more than what its value belongs to
_CONDITIONS = ("if", "when", "unless", "only")
# A word that more mentions share is the dossier's topic. Among those, only labels are compared.
_MAX_COMPARED = 60
_MAX_KEPT = 2000
_data_rows = statements_where(lambda each: each.is_data)


# For each subject of a group that has been compared, the earlier ones that are its rivals.
_Rivals = dict[Subject, list[Subject]]


class _Verdict(NamedTuple):
    pair: tuple[Mention, Mention]
    is_clear: bool


def mentions_in(section: Section, vocabulary: Vocabulary) -> list[Mention]:
    chosen = choices_by(vocabulary)(section)
    return [*measures(section), *versions(section), *chosen, *namings(section)]


class Ambience(NamedTuple):
    """What goes without saying: the words of the dossier's name, and of a file's own title."""

    name: Words
    titles: tuple[tuple[str, str], ...]  # by path

    def title_of(self, claim: Claim) -> str:
        return next((title for path, title in self.titles if path == claim.path), "")

    def around(self, one: Claim, other: Claim) -> Words:
        return self.name | words(self.title_of(one)) | words(self.title_of(other))


@derived
def ambience_of(dossier: Dossier) -> Ambience:
    titles = tuple((each.path, each.title.text) for each in dossier.documents if each.title)
    return Ambience(words(dossier.name.rpartition("/")[2]), titles)


@derived
def disagreements(dossier: Dossier) -> list[tuple[Mention, Mention]]:
    """Pairs of mentions that give one subject two values, each pair in the dossier's order."""
    vocabulary = vocabulary_with(dossier.vocabulary)
    reader = dossier.memo(_Reader, vocabulary, ambience_of(dossier), _named_rows(dossier))
    verdicts = dossier.index(reader.keyed).judged(reader.judge)
    unclear = {each.pair for each in verdicts if not each.is_clear}
    return [pair for pair in dict.fromkeys(each.pair for each in verdicts) if pair not in unclear]


def _named_rows(dossier: Dossier) -> frozenset[Statement]:
    """The rows of data whose name is said again. A row's values belong to its name."""
    if not (rows := dossier.collect(_data_rows)):
        return frozenset()
    vocabulary = vocabulary_with(dossier.vocabulary)
    mentions = (x for section in dossier.sections for x in mentions_in(section, vocabulary))
    said = Words().union(*(each.subject.known for each in mentions))
    times = Counter(row.label.lower() for row in rows)
    return frozenset(
        row
        for row in rows
        if times[row.label.lower()] > 1 or label_phrase(row.label, LIGHT).words <= said
    )


class _Reader:
    def __init__(
        self, vocabulary: Vocabulary, ambience: Ambience, rows: frozenset[Statement]
    ) -> None:
        self._vocabulary, self._ambience, self._rows = vocabulary, ambience, rows
        self._likenesses: dict[tuple[Subject, Subject], Likeness] = {}

    def keyed(self, section: Section) -> Iterator[tuple[Hashable, Mention]]:
        every = mentions_in(section, self._vocabulary)
        for row in filter(self._rows.__contains__, _data_rows(section) if self._rows else ()):
            every += (*measures_in(row), *namings_in(row))
        return (((type(each), key), each) for each in every for key in filter(None, each.keys()))

    def judge(self, group: Sequence[Mention], known: _Rivals) -> Iterator[_Verdict]:
        if len(group) > _MAX_COMPARED:
            yield from self._judge_by_label(group)
            return
        for one, other in self._rivals(group, known):
            if not self._have_two_owners(one, other):
                is_unclear = self._may_mean_another(one, other, group)
                is_unclear = is_unclear or self._may_mean_another(other, one, group)
                yield _Verdict((one, other), not (is_unclear or _are_both_meant(one, other, group)))

    def _rivals(self, group: Sequence[Mention], known: _Rivals) -> list[tuple[Mention, Mention]]:
        """A mention that an edit only moved keeps its subject, and is not compared again."""
        places = {mention.subject: place for place, mention in enumerate(group)}
        for gone in known.keys() - places:
            del known[gone]
        met = [mention for mention in group if mention.subject in known]
        for new in [mention for mention in group if mention.subject not in known]:
            pairs = ((each, sorted((each, new), key=lambda m: places[m.subject])) for each in met)
            rivals = [each.subject for each, pair in pairs if self._are_rivals(*pair)]
            known.setdefault(new.subject, []).extend(rivals)
            met.append(new)
        in_order = sorted(
            {
                (*sorted((places[one], places[other])),)
                for one, rivals in known.items()
                for other in rivals
                if other in places
            }
        )
        return [(group[first], group[second]) for first, second in in_order]

    def _judge_by_label(self, group: Sequence[Mention]) -> Iterator[_Verdict]:
        firsts: dict[tuple[Words, Words], Mention] = {}
        for other in (each for each in group if each.subject.is_label):
            one = firsts.setdefault((other.subject.name, other.subject.owner), other)
            if self._are_rivals(one, other) and not self._have_two_owners(one, other):
                yield _Verdict((one, other), is_clear=True)

    def _are_rivals(self, one: Mention, other: Mention) -> bool:
        """One name with two values, whoever owns them."""
        if one.statement is other.statement or not one.differs_from(other):
            return False
        if not (likeness := self._likeness(one, other)):
            return False
        is_survey = only_surveys(one.statement) or only_surveys(other.statement)
        is_long = max(len(one.subject.name), len(other.subject.name)) > _MAX_NAME
        if (is_survey or is_long) and likeness is not Likeness.SAME:
            return False
        return one.is_proved(other, likeness)

    def _likeness(self, one: Mention, other: Mention) -> Likeness:
        """An edit to a group has most of its subjects compared again."""
        if (pair := (one.subject, other.subject)) not in self._likenesses:
            if len(self._likenesses) >= _MAX_KEPT:
                self._likenesses.clear()
            self._likenesses[pair] = one.likeness_to(other, self._ambience.around(one, other))
        return self._likenesses[pair]

    def _have_two_owners(self, one: Mention, other: Mention) -> bool:
        if one.statement.form is Form.CODE and one.statement.block is other.statement.block:
            return True
        is_elsewhere = one.statement.section is not other.statement.section
        is_declared = is_elsewhere or Form.CODE in (one.statement.form, other.statement.form)
        if one.subject.is_constant and other.subject.is_constant and is_declared:
            return False
        # Within one file, every heading was put there to tell its text from the rest.
        ambient = self._ambience.around(one, other) if one.path != other.path else Words()
        mine = one.subject.owner - other.subject.known - ambient
        theirs = other.subject.owner - one.subject.known - ambient
        if (mine and theirs) or not CASES.isdisjoint(mine | theirs):
            return True
        is_repeated = one.has_one_value and other.has_one_value and _is_repeated(one, other)
        if one.path != other.path:
            if not (one.subject.things or other.subject.things) and self._differ_in_title(
                one, other
            ):
                return True
            is_named = is_repeated and one.subject.is_label and bool(one.subject.things)
            is_one_form = form_of(one.path) == form_of(other.path)
            return is_one_form and bool(mine or theirs or not is_named)
        # What stands under no owner is said of all that bears its name.
        is_general = not (one.subject.owner and other.subject.owner)
        is_whole = is_repeated or self._likeness(one, other) is Likeness.SAME
        is_named = is_whole and len(one.subject.things & other.subject.things) > 1
        if (mine or theirs) and not (is_general and is_named):
            return True
        return are_parallel(one.statement, other.statement, not_neighbours=is_repeated)

    def _differ_in_title(self, one: Mention, other: Mention) -> bool:
        mine, theirs = (owner_words(self._ambience.title_of(each)) for each in (one, other))
        return bool(mine and theirs) and mine.isdisjoint(theirs)

    def _may_mean_another(self, one: Mention, rival: Mention, group: Sequence[Mention]) -> bool:
        """`The timeout` is no rival to `the upload timeout` where there is a read timeout too."""
        return any(
            self._likeness(one, each) and self._is_another(each, one, rival)
            for each in group
            if each is not one and each is not rival
        )

    def _is_another(self, each: Mention, one: Mention, rival: Mention) -> bool:
        if each.statement is one.statement:
            return each.value != one.value
        is_rival = self._likeness(each, rival) and not self._have_two_owners(each, rival)
        return not is_rival and each.differs_from(rival)


def _are_both_meant(one: Mention, other: Mention, group: Sequence[Mention]) -> bool:
    """Where one statement has both values, as `pay with A or B` does, they are no rivals."""
    mine, theirs = (
        {each.statement for each in group if each.value.lower() == mention.value.lower()}
        for mention in (one, other)
    )
    return not mine.isdisjoint(theirs)


def _is_repeated(one: Mention, other: Mention) -> bool:
    """True where nothing at all tells the two names apart."""
    labels = {
        s.label.lower() if names_a_thing(s.label) else "" for s in (one.statement, other.statement)
    }
    if one.subject.is_label and other.subject.is_label:
        return len(labels) == 1 and (any(labels) or _wording(one) == _wording(other))
    if one.subject.is_label or other.subject.is_label:
        return one.subject.name == other.subject.name
    if len(labels) > 1 or _marks(one) != _marks(other):
        return False
    mine, theirs = one.subject, other.subject
    return mine.name <= theirs.known and theirs.name <= mine.known


def _wording(mention: Mention) -> Words:
    return words(mention.statement.text[: mention.start] + mention.statement.text[mention.end :])


def _marks(mention: Mention) -> list[str]:
    """Ids, other numbers and conditions, which no name holds."""
    said = (t for t in tokens(mention.statement.text) if t.start >= mention.statement.body)
    around = (t.lower for t in said if not mention.start <= t.start < mention.end)
    return [word for word in around if word in _CONDITIONS or any(map(str.isdigit, word))]
