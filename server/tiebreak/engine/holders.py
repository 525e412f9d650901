"""Every place that holds a position which lost. It costs too much to ask at each keystroke."""

from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Statement
from tiebreak.engine.dismissed_lines import is_line_dismissed
from tiebreak.engine.updates import LEAVES, Holder, fix_of, update_of
from tiebreak.findings import Finding, Fix, Location, Passage, State
from tiebreak.language.claim import Claim
from tiebreak.language.corpus import Corpus
from tiebreak.language.negation import is_negative
from tiebreak.language.quantities import Quantity
from tiebreak.language.restatements import restatements
from tiebreak.language.setting import is_research
from tiebreak.language.spellings import Name, occurrences
from tiebreak.language.ties import Tie
from tiebreak.language.values import Pick, is_same_value, values_in
from tiebreak.language.vocabulary import Vocabulary, vocabulary_with
from tiebreak.language.words import words
from tiebreak.text.patterns import regex

_MAX_FOLLOWED = 12
_A_NAME = regex(r"[\w@./+#{}:-]+|[A-Z][\w.+#-]*(?: [A-Z][\w.+#-]*){1,2}|[A-Z]+ /\S+")


def statement_at(at: Location, dossier: Dossier) -> Statement | None:
    on_line = dossier.by_path[at.path].statements_at(at.line) if at.path in dossier.by_path else []
    return next((s for s in on_line if dossier.locate(s).contains(at.line, at.column)), None)


def completed(fix: Fix, finding: Finding, dossier: Dossier) -> Fix:
    """With the further places of the values that it replaces, so that one action finishes."""
    if not fix.wins:
        return fix
    update = update_of(dossier, holders_against(fix.wins, finding, dossier))
    whole = fix_of(dossier, fix.title.partition(LEAVES)[0], update)
    return (
        replace(fix, title=whole.title, edits=whole.edits, doubtful=whole.doubtful)
        if whole.edits
        else fix
    )


def losing(winner: str, finding: Finding) -> list[tuple[str, Passage]]:
    """The passages that the finding shows against this value, each with its own."""
    positions = finding.conflict.positions if finding.conflict else ()
    held = [
        (position.value, passage)
        for position in positions
        if position.value != winner
        for passage in position.passages
        if not passage.is_history and passage.at in finding.locations
    ]
    # A decision also shows lines that no rule set against the others.
    known = {passage.at for _, passage in held}
    return held + [
        (at.quote, Passage(at, at.quote, ""))
        for at in finding.locations
        if finding.winner and at not in known
    ]


def holders_against(winner: str, finding: Finding, dossier: Dossier) -> list[Holder]:
    """The values in those passages, and the dossier's restatements of them."""
    if finding.model and winner.isalpha() and winner.islower():
        return []  # a word of prose, such as `kept`, which no sentence takes in place of another
    vocabulary, corpus = vocabulary_with(dossier.vocabulary), Corpus(dossier.documents)
    own = [
        h for value, p in losing(winner, finding) for h in holders_at(dossier, p.at, value, winner)
    ]
    found, live = {(h.value.statement, h.value.start): h for h in own}, set(dossier.sections)
    is_decided = finding.state is State.DECIDED
    for holder in (each for each in own[:_MAX_FOLLOWED] if each.is_sure):
        is_a_name = isinstance(holder.value, Name | Pick)
        for each in restatements(holder.value, corpus, vocabulary):
            statement, place = each.value.statement, (each.value.statement, each.value.start)
            is_past = is_decided and is_research(statement.section.path)
            if (
                statement.section not in live
                or is_past
                or (place in found and found[place].is_sure)
            ):
                continue
            at = dossier.locate(statement, each.value.start, each.value.end)
            has_both = is_a_name and holder.source.written in statement.text
            if not has_both and not is_line_dismissed(at, winner, dossier):
                found[place] = Holder(each.value, holder.source, holder.value, each.tie)
    return list(found.values())


def holders_at(dossier: Dossier, at: Location, value: str, winner: str) -> list[Holder]:
    """Nothing unless the two differ in one value and in nothing else."""
    vocabulary = vocabulary_with(dossier.vocabulary)
    was, now = (value_named(each, vocabulary) for each in (value, winner))
    if not (was and now) or is_negative(value) or is_negative(winner):
        return []
    rests = [words(f"{each.before} {each.after}") - words("Value") for each in (was, now)]
    if all(rests) and rests[0] != rests[1]:
        return []
    if isinstance(was, Quantity) != isinstance(now, Quantity):
        return []
    lines = range(at.line, at.end_line + 1) if at.path in dossier.by_path else ()
    statements = dict.fromkeys(s for n in lines for s in dossier.by_path[at.path].statements_at(n))
    found: list[Claim] = []
    for statement in statements:
        every = (
            occurrences(was.written, statement)
            if isinstance(was, Name)
            else values_in(statement, vocabulary)
        )
        found += (each for each in every if is_same_value(each, was))
    places = ((each, dossier.locate(each.statement, each.start, each.end)) for each in found)
    inside = [each for each, place in places if at.contains(place.line, place.column)]
    is_alone = len(inside) == 1 and (not any(rests) or not isinstance(was, Name))
    return [Holder(each, now, tie=Tie.PROVED if is_alone else Tie.MAYBE) for each in inside]


def value_named(text: str, vocabulary: Vocabulary) -> Claim | None:
    """The one value in a position's words."""
    statements = [s for x in Document("value.md", f"Value: {text}").sections for s in x.statements]
    values = values_in(statements[0], vocabulary) if len(statements) == 1 else []
    named = [each for each in values if not isinstance(each, Name)]
    if named and (" " in text or named[0].written == text):
        return named[0] if sum(type(each) is type(named[0]) for each in named) == 1 else None
    if _A_NAME.fullmatch(text):
        return name_of(text)
    return values[0] if len(values) == 1 else None


def name_of(text: str) -> Name:
    """`text` is one line, with no backtick."""
    statement = Document("value.md", f"`{text}`").sections[0].statements[0]
    return Name(statement, 1, len(text) + 1)
