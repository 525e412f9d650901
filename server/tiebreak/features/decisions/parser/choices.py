"""What a person's words choose. Every clause but a reason must be understood, or it is none."""

import re
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_lowercase

from msgspec.structs import replace

from tiebreak.documents.dossier import OwnRivals
from tiebreak.documents.markers import Key
from tiebreak.features.decisions.parser.choice_names import (
    OTHER,
    SYNTHESIS,
    choice_named,
    choices_on,
    index_of,
    worded,
)
from tiebreak.features.decisions.parser.record import Record
from tiebreak.language.sameness import (
    amounts,
    is_negative,
    same_value,
    stems,
)
from tiebreak.language.tokens import Sort, Token, tokens
from tiebreak.language.words import plain_words
from tiebreak.text.patterns import regex

_PRAISE = plain_words(
    "right correct good fine ok okay better best safer safest simpler simplest cheaper faster"
    " clearer easier stronger preferable preferred winner enough secure reliable robust sensible"
    " practical sense"
)
_NOUNS = plain_words("choice answer option one way call")
_LINKING = plain_words("is are was it's that's seems looks sounds")
_CHOOSING = plain_words(
    "accept accepted adopt adopted agree agreed approve approved choose chose chosen decide decided"
    " decision favor favour follow go going keep pick picked prefer select selected set settle"
    " settled stands stay stays stick sticking take use using vote want win wins works makes"
)
_SMALL = plain_words(
    "i i'll i'm we we'll we're we've let's lets our my team it this the a an will shall should must"
    " be have to with on yes final finally clearly definitely much here please position"
    " i'd we'd would think"
)
_KNOWN = _PRAISE | _NOUNS | _LINKING | _CHOOSING | _SMALL
_OTHERWISE = {
    SYNTHESIS: regex(r"synthesis|compromise"),
    OTHER: regex(r"other|(?:provide )?(?:alternative|another|other|different|new) direction"),
}

_FLAGS = re.IGNORECASE
_SIGNED = regex(r"\bDecided(?: by .*)? on (?:\d{4}-\d\d-\d\d|\S.*, in CON-\d+)\.$")
_REPEATED = regex(r", in CON-\d+\.$")
_PLACEHOLDER = regex(r"\s*\[pending: a position's letter[^]]*\]")
_STAMP = regex(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")
_AS_WORDED = regex(r"(?:Accept )?Position ([A-Z])\b")
_FOR_SOMETHING = regex(rf"\b({'|'.join(sorted(_CHOOSING))}) for\b", _FLAGS)
_CONTRAST = "but|though|although|however|yet|unless|until|except|provided|assuming|subject to|so"
_STOP = r"[.:;!](?!\w)|[—–]| --? "
_BREAK = regex(rf"{_STOP}|,(?!\d)|[()]|\bso\b", _FLAGS)
# It may hold any words, but it ends where the text could take another turn.
_REASON = regex(
    r"(?:\b(?:because|since|due to|given the|per)|, as (?:it|we|they|the|this|position_.))\b"
    rf"(?:, and\b|(?!{_STOP}|,(?!\d)|[()]|\b(?:{_CONTRAST})\b).)*",
    _FLAGS,
)
_PREMISE = regex(rf"(?:(?!{_STOP}).)*[,;.] (?:so|therefore)\b,?", _FLAGS)
_ASIDE = regex(r"\([^()]*\)")
_IDLE = regex(r"\b(?:for (?:now|us)|no doubt)\b", _FLAGS)
_ASSENT = regex(r"\s*(?:yes|agreed|approved|accepted|decided|final)?\s*", _FLAGS)
_OBJECTION = r"(?:no|never|rejected|wrong|too \w+)"
_RIVAL = r"(?:over|(?:rather )?than|instead of|(?:and )?not)"
_AGAINST = regex(rf"(?:^| ){_RIVAL} ", _FLAGS)
_RULED_OUT = regex(rf"(.+) (?:is|was|are) {_OBJECTION}", _FLAGS)
_OBJECTS = regex(rf"\b{_OBJECTION}\b", _FLAGS)
_BECAUSE = regex(r"\b(?:because|since|but)\b", _FLAGS)
_ODD_MARK = regex(r"[^\w\s'\"‘’“”*`✓✔✅]")
_REFUSAL = regex(r"^(?:do not use|don't use|no|drop|avoid|reject|without) ", _FLAGS)
_DOUBT = regex(
    r"\?|…|\.\.|\b(?:(?:not|n't) (?:yet|sure|certain|decided|final)|unsure|undecided|maybe|perhaps"
    r"|possibly|probably|tentative\w*|pending|tb[acd]|ask|(?:check|confirm|discuss) with"
    r"|to be \w+ed|sign-off|approval|awaiting|guess"
    r"|(?:will|must|should|to|let's|we'll) (?:be )?(?:vote|decide|approve|agree)d?)\b",
    _FLAGS,
)
_CONDITION = regex(
    r"\b(?:if|unless|once|when|after|assuming|provided|depending|subject to|or|otherwise)\b", _FLAGS
)
_LETTERED = regex(r"\b(?:position|option) ([a-z]|[1-9])\b", _FLAGS)
_STAND_IN = regex(r"position_([a-z])")  # one token, whatever words and marks the value has


@lru_cache(maxsize=1024)
def choice_in(words: str, key: Key, extra: OwnRivals = ()) -> str:
    """A position's letter, `SYNTHESIS` or `OTHER`. Empty unless the words clearly pick one."""
    if choice := _as_tiebreak_words_it(words, key):
        return choice
    words = _PLACEHOLDER.sub("", words)
    text = _with_stand_ins(words[1:-1] if _ASIDE.fullmatch(words) else words, key)
    text = _REASON.sub(" ", text)
    if "?" in words or _DOUBT.search(text):
        return ""
    if choice := _direction(text, key, extra) or _sole_choice(text, key, extra):
        return choice
    premise = _PREMISE.match(text)
    if premise and not _CONDITION.search(premise[0]):
        return _sole_choice(text[premise.end() :], key, extra)
    return ""


def chosen(words: str, key: Key, extra: OwnRivals = ()) -> int | None:
    """The position that the words pick, as an index in the key's values."""
    return index_of(choice_in(words, key, extra))


def clauses_in(reason: str) -> list[tuple[str, bool]]:
    """Each with whether it speaks against what it names."""
    return [
        (part.strip(), index > 0 or is_negative(part) or bool(_OBJECTS.search(part)))
        for clause in _BREAK.split(_BECAUSE.sub(",", reason))
        for index, part in enumerate(_AGAINST.split(clause))
    ]


def with_choice(record: Record, extra: OwnRivals = ()) -> Record:
    """A ticked box wins. Words that go with the box for a new direction say what it is."""
    derived = record.document.derived
    if (with_choice, extra) not in derived:
        said = choice_in(record.words, record.key, extra) or _signed_direction(record)
        ticked = {box.choice for box in record.ticked}
        choice = ticked.pop() if len(ticked) == 1 else said
        if record.words and not said and choice in (SYNTHESIS, OTHER):
            said = choice
        decision = choice and (record.words if said == choice else worded(choice, record.key))
        derived[with_choice, extra] = replace(record, choice=choice, said=said, decision=decision)
    return derived[with_choice, extra]  # type: ignore[no-any-return]


def _signed_direction(record: Record) -> str:
    """A resolved record with no position to pick, or one that a tool closed with no box to tick."""
    is_stamped = not record.boxes and _STAMP.fullmatch(record.filled("date"))
    is_closed = record.says_resolved and (is_stamped or not any(record.key.values))
    return OTHER if is_closed and record.words and not _DOUBT.search(record.words) else ""


def _as_tiebreak_words_it(words: str, key: Key) -> str:
    """Whatever follows these is a reason, which may hold any words."""
    choices = choices_on(key)
    for choice in choices:
        name = choice_named(choice, key)
        rest = words.removeprefix("Accept ") if index_of(choice) is not None else words
        endings = [".", *":" * (index_of(choice) is None), *[", on "] * bool(_SIGNED.search(words))]
        if rest == name or rest.startswith(tuple(name + ending for ending in endings)):
            return choice
    found = _AS_WORDED.match(words)
    if found and _SIGNED.search(words) and found[1].lower() in choices:
        return found[1].lower()
    return OTHER if _SIGNED.search(words) and _REPEATED.search(words) and not found else ""


def _with_stand_ins(words: str, key: Key) -> str:
    def lettered(found: re.Match[str]) -> str:
        name = found[1].lower()
        return f"position_{ascii_lowercase[int(name) - 1] if name.isdigit() else name}"

    text = _LETTERED.sub(lettered, _FOR_SOMETHING.sub(r"\1", words))
    values = zip(ascii_lowercase, key.values, strict=False)
    for letter, value in sorted(values, key=lambda each: -len(each[1])):
        if len(value) > 1:
            written = rf"(?<![\w.,/-]){re.escape(value)}(?![\w/+#-]|[.,]\w)"
            text = re.sub(written, f"position_{letter}", text, flags=_FLAGS)
    return text


def _direction(text: str, key: Key, extra: OwnRivals) -> str:
    """`Synthesis: …` goes on to say what it is, in one sentence."""
    name, colon, rest = text.partition(":")
    choice = _picked(name, key, extra) if colon else ""
    if choice not in _OTHERWISE or re.search(_STOP, rest.rstrip(" .!")):
        return ""
    is_refused = any(re.fullmatch(_OBJECTION, each.strip(), _FLAGS) for each in _BREAK.split(rest))
    return "" if is_refused else choice


def _sole_choice(text: str, key: Key, extra: OwnRivals) -> str:
    """Each clause picks it, rules out a rival, or assents."""
    picked, refused = set[str](), set[str]()
    text = "".join([_ASIDE.sub("", text), *_ASIDE.findall(text)])
    for clause in map(str.strip, _BREAK.split(_IDLE.sub("", text))):
        # `Our decision:` may come first.
        if _ASSENT.fullmatch(clause) or not (picked or _core(clause, key)):
            continue
        if choice := _picked(clause, key, extra):
            picked.add(choice)
        elif ruled_out := _RULED_OUT.fullmatch(clause):
            refused.add(_picked(ruled_out[1], key, extra))
        else:
            first, *rivals = _AGAINST.split(clause, 1)
            picked.update([_picked(first, key, extra)] if first else ())
            refused.update(_picked(rival, key, extra) for rival in rivals)
    is_clear = len(picked) == 1 and "" not in refused and picked.isdisjoint(refused)
    return picked.pop() if is_clear else ""


def _core(clause: str, key: Key) -> Sequence[Token]:
    """What is left between the known words at either end."""
    said = [token for token in tokens(clause) if token.sort is not Sort.MARK]
    subject = set(stems(key.subject))

    def is_known(index: int) -> bool:
        token, following = said[index], said[index + 1 : index + 2]
        if token.lower == "a":  # the article has its noun after it
            return bool(following) and following[0].lower not in _LINKING | _CHOOSING | {"it"}
        if token.lower in ("more", "most"):
            return bool(following) and following[0].lower in _PRAISE
        is_subject = token.sort is Sort.WORD and token.stems and subject.issuperset(token.stems)
        return token.lower in _KNOWN or bool(is_subject)

    unknown = [index for index in range(len(said)) if not is_known(index)]
    return said[unknown[0] : unknown[-1] + 1] if unknown else ()


def _picked(clause: str, key: Key, extra: OwnRivals) -> str:
    clause = _REFUSAL.sub("not ", clause.strip())
    if not (core := _core(clause, key)):
        return ""
    named, said = clause[core[0].start : core[-1].end], {token.lower for token in tokens(clause)}
    if _ODD_MARK.search(clause[: core[0].start] + clause[core[-1].end :]):
        return ""  # struck out, or with a cross beside it
    if said & _LINKING and said & _NOUNS and not said & {*_PRAISE, "the", "our", "my", "it"}:
        return ""  # `B is an option`
    letters = ascii_lowercase[: len(key.values)]
    letter = _STAND_IN.sub(r"\1", named).lower()
    if len(letter) == 1 and letter in letters:
        return letter
    for choice, pattern in _OTHERWISE.items():
        if pattern.fullmatch(named.lower()):
            return choice
    values = dict(zip(letters, key.values, strict=False))
    named = _STAND_IN.sub(lambda found: values.get(found[1], found[0]), named)
    if any(each.written != named for each in amounts(named)):
        return ""  # `30 seconds is too long` holds the amount too
    found = [each for each, value in values.items() if value and same_value(value, named, extra)]
    return found[0] if len(found) == 1 else ""
