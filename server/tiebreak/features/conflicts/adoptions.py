"""Where a plan decides on, or builds, the things that it rejects somewhere."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from msgspec import Struct

from tiebreak.documents.roles import BINDING, Role
from tiebreak.documents.section import Section, Statement
from tiebreak.language.choices import choices_by
from tiebreak.language.claim import Claim
from tiebreak.language.clauses import Clause, clauses_of, coordinated
from tiebreak.language.mentions import Offsets, is_a_step, states_values
from tiebreak.language.negation import has_negation
from tiebreak.language.owners import CASES, owners_of
from tiebreak.language.polarity import is_affirmed, verdict_in
from tiebreak.language.rejections import UNSAID, purpose_in
from tiebreak.language.setting import all_words, only_surveys, role_at
from tiebreak.language.tokens import Sort, Token, tokens
from tiebreak.language.vocabulary import Option, Vocabulary
from tiebreak.language.words import Words, plain_words, stems
from tiebreak.text.patterns import regex

_LONGEST_TITLE = 5  # tokens, of a task that has no verb
_ADOPTS = plain_words(
    "use uses using adopt adopts choose chose recommend recommends add adds implement implements"
    " build builds create install provision configure set integrate introduce enable support"
    " supports provide provides offer offers ship ships deliver delivers deploy wire write"
)
_MODALS = plain_words("must shall will we can")
_LINKS = plain_words("in on with via to from as into through over is")
_ARTICLES = plain_words("a an the our all any its their for up")
_LEADS_TO_OBJECT = _ADOPTS | _MODALS
_BEFORE_OBJECT = _LEADS_TO_OBJECT | _ARTICLES
_SERVES = regex(r" (?:(?:is|will be) (?:used|our|the)|will|(?!has|was)[a-z]{3,}s (?:the|all))\b")
_LATER_RELEASE = regex(r"\bv[2-9]\b")
_CONDITIONS = plain_words("when if unless while")
_FINITE = plain_words("is are was has would")
# What is built against a thing, or said about it, does not adopt it.
_OPPOSES = stems(
    "test guard prevent reject block forbid disable hide detect warn error document note stub"
    " placeholder lint ban explain mention future later optional deferred"
)


class Wanted(Struct, frozen=True):
    thing: Words
    name: str  # as it is written, where only that spelling will do
    option: Option | None
    is_an_act: bool = False


class Use(Claim):
    """A statement that speaks of the thing, and not against it."""

    is_adoption: bool
    purpose: Words
    cases: Words  # such as staging, or tests
    known: Words


class Search:
    """Finds all that is rejected at once, so that a section is read once."""

    def __init__(self, wanted: frozenset[Wanted], vocabulary: Vocabulary) -> None:
        self._choices = choices_by(vocabulary)
        self._by_option = {each.option: each for each in wanted if each.option}
        self._by_word: dict[str, list[Wanted]] = {}
        for each in wanted:
            if each.thing:
                self._by_word.setdefault(max(each.thing), []).append(each)

    def keyed(self, section: Section) -> Iterator[tuple[Wanted, Use]]:
        for choice in self._choices(section):
            if choice.option and (wanted := self._by_option.get(choice.option)):
                clauses = (c for c in clauses_of(choice.statement) if c.holds(choice.start))
                span = choice.start, choice.end
                yield from ((wanted, _use(clause, span, wanted)) for clause in clauses)
        for statement in section.statements if self._by_word else ():
            if statement.role in BINDING and (met := self._by_word.keys() & all_words(statement)):
                every = (each for word in met for each in self._by_word[word])
                for wanted in (each for each in every if each.thing <= all_words(statement)):
                    yield from ((wanted, each) for each in islice(_uses(wanted, statement), 1))


def _uses(wanted: Wanted, statement: Statement) -> Iterator[Use]:
    for clause in clauses_of(statement):
        if (span := _span_of(wanted, clause.tokens)) and is_affirmed(clause, span[0]):
            yield _use(clause, span, wanted)


def _use(clause: Clause, span: Offsets, wanted: Wanted) -> Use:
    statement = clause.statement
    purpose = purpose_in(clause.tokens, [span])
    known = all_words(statement).union(*(named for _, named in owners_of(statement)))
    return Use(statement, *span, _adopts(clause, span, wanted), purpose, _cases(clause), known)


def _cases(clause: Clause) -> Words:
    said = [token for token in clause.tokens if token.lower not in _ARTICLES - {"for"}]
    after = (b for a, b in pairwise(said) if a.lower in ("for", "in", "on", "during"))
    around = " ".join((clause.statement.text, *clause.statement.section.titles)).lower()
    named = CASES.intersection(stem for token in after for stem in token.stems)
    return named.union(_LATER_RELEASE.findall(around))


def _span_of(wanted: Wanted, said: Sequence[Token]) -> Offsets | None:
    """The thing's words with no other word among them."""
    run: list[Token] = []
    unsaid = UNSAID - wanted.thing
    for token in said:
        own = set(token.stems) - unsaid
        if own and own <= wanted.thing and _is_spelled_so(token, wanted):
            run.append(token)
            if wanted.thing.issubset(stem for each in run for stem in each.stems):
                return run[0].start, token.end
        elif (own and not token.lower.endswith("'s")) or token.sort is Sort.MARK:
            run = []
    return None


def _is_spelled_so(token: Token, wanted: Wanted) -> bool:
    return token.text in wanted.name.split() if wanted.name else token.sort is not Sort.NAME


def _adopts(clause: Clause, span: Offsets, wanted: Wanted) -> bool:
    statement = clause.statement
    if (
        not states_values(statement)
        or only_surveys(statement)
        or clause.is_aside
        or is_a_step(statement)
    ):
        return False
    every = tokens(statement.text)
    others = (stem for t in every if not span[0] <= t.start < span[1] for stem in t.stems)
    if not _OPPOSES.isdisjoint(others) or role_at(statement, span[0]) not in BINDING:
        return False
    if any(map(verdict_in, clauses_of(statement))) or "post-mvp" in statement.text.lower():
        return False
    before = [token for token in clause.tokens if token.end <= span[0]]
    after = [token for token in clause.tokens if token.start >= span[1]]
    if wanted.option:
        is_used = statement.checked is not None or _is_built_on(before) or _serves(clause, span)
        return is_used or _is_ordered(clause, before, 2) or _is_a_value(clause, span)
    if has_negation(t for t in every if t.lower != "without") or not clause.is_first:
        return False
    if wanted.is_an_act:
        is_stated = len(wanted.thing) > 2 and len(_named(before)) == 1
        return is_stated or (not _named(before) and _is_an_order(clause, span[0]))
    is_the_object = len(before) > 1 and all(token.lower in _ARTICLES for token in before[1:])
    if len(wanted.thing) > 1 and is_the_object and _is_an_order(clause, before[0].start):
        return bool(before[0].stems) and not statement.label
    if len(statement.cells) > 2 or not _CONDITIONS.isdisjoint(token.lower for token in before):
        return False
    is_one_word = len(wanted.thing) == 1 and not wanted.name
    if is_one_word and after and not UNSAID.issuperset(after[0].stems):
        return False  # it only qualifies another word
    is_decided = statement.role is Role.DECIDED or wanted.name
    return _is_ordered(clause, before, not is_one_word) or bool(
        is_decided and _is_a_value(clause, span)
    )


def _is_an_order(clause: Clause, start: int) -> bool:
    """`Log the password`, and not `Logging passwords is unsafe`."""
    verb = next(token for token in clause.tokens if token.start == start)
    return not verb.lower.endswith(("ing", "s", "ed")) and _FINITE.isdisjoint(clause.lowers)


def _is_built_on(before: Sequence[Token]) -> bool:
    """`Pages are cached in Redis`."""
    said = [token.lower for token in before if token.lower not in _ARTICLES]
    return bool(said) and said[-1] in _LINKS


def _serves(clause: Clause, span: Offsets) -> bool:
    """`Redis holds the sessions`, and `Redis is used for sessions`."""
    return clause.tokens[0].start == span[0] and bool(_SERVES.match(clause.statement.text, span[1]))


def _is_a_value(clause: Clause, span: Offsets) -> bool:
    """It stands alone after a label, or among a few others."""
    statement = clause.statement
    parts = coordinated(clause) if clause.is_first and statement.label else []
    opens_one = span[0] >= statement.body and any(p.tokens[0].start == span[0] for p in parts)
    longest = 2 if clause.column else 5  # tokens; a cell may describe as well as name
    are_short = all(len(part.tokens) <= longest for part in parts)
    return opens_one and are_short and _FINITE.isdisjoint(clause.lowers)


def _is_ordered(clause: Clause, before: Sequence[Token], modifiers: int) -> bool:
    """`Add offline editing`, `Users can edit offline`, or a task that names it and no more."""
    verb = next((i for i, t in enumerate(before) if t.lower in _LEADS_TO_OBJECT), None)
    if verb is None or (verb == 0 and before[0].lower in ("using", "uses")):
        is_a_task, said = clause.statement.checked is not None, tokens(clause.statement.text)
        return is_a_task and not _named(before) and len(said) <= _LONGEST_TITLE
    # What another team will deliver is not built here.
    if _named(before[:verb]) and before[verb].lower not in ("can", "must", "shall", "uses"):
        return False
    objects: list[list[Token]] = [[]]
    for token in before[verb + 1 :]:
        if token.lower in (",", "and"):
            objects.append([])
        elif token.stems or token.lower in _BEFORE_OBJECT:
            objects[-1].append(token)
        else:
            return False
    *others, own = map(_named, objects)
    is_plain = modifiers or not others or before[verb].lower not in _MODALS - {"we", "will"}
    return bool(is_plain) and len(own) <= modifiers and all(len(each) <= 2 for each in others)


def _named(said: Sequence[Token]) -> list[Token]:
    return [t for t in said if not UNSAID.issuperset(t.stems) and t.lower not in _ADOPTS]
