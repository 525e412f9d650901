"""Which words of a clause it stands behind, which it denies, and which it only leaves behind."""

from enum import Enum, auto

from tiebreak.language.clauses import Clause
from tiebreak.language.negation import NEGATIONS, is_a_limit
from tiebreak.language.words import plain_words
from tiebreak.text.patterns import regex


class Polarity(Enum):
    AFFIRMED = auto()
    DENIED = auto()
    LEFT = auto()  # replaced, removed or compared with


_DENIES = NEGATIONS | plain_words("avoid avoids avoiding against")
_LEAVES = plain_words(
    "instead rather replace replaces replacing remove removes removing drop drops dropping"
    " rename deprecate retire decommission uninstall except excluding former"
)
_MOVES = regex(
    r"(?:migrat|mov|switch|chang|upgrad|rais|lower|increas|reduc|bump|renam|chos|prefer)\w*"
)
_MOVES_AWAY = plain_words("from off over")
_ARRIVES = plain_words("to with by")
_STARTS_ANEW = plain_words("use uses we it they must will should just only")
_AUXILIARIES = plain_words("is are can must shall will may")
# What is said of the words before it.
_VERDICT = regex(
    r"(?:(?:is|are|was|were|remains?|stays?|has been|have been|will be) )?(?:\w+ly )?"
    r"(?:(?P<scope>out[ -]of[ -]scope|outside (?:the |of )?scope|cut from|deferred|postponed"
    r"|excluded|a non-goal|descoped"
    r"|not (?:in scope|part of|included|planned|supported|in this))"
    r"|rejected|forbidden|prohibited|banned|ruled out|disallowed|off[ -]limits|dropped|overkill"
    r"|not (?:used|allowed|permitted|needed|worth|an option|recommended|acceptable|to be used))\b"
    r"|(?:(?:must|will|shall|should|may) (?:not|never)|won't|cannot) be"
    r" (?:used|added|introduced|adopted|allowed"
    r"|(?P<unbuilt>supported|built|implemented|offered|included|part of"
    r"|in(?= (?:v1|this|the mvp))))\b"
)
_MAY_JUDGE = plain_words(
    "out outside cut out-of-scope deferred postponed excluded non-goal descoped not never"
    " won't cannot"
    " rejected forbidden prohibited banned disallowed off off-limits dropped overkill"
)
_MAY_TURN = _MAY_JUDGE | _DENIES | _LEAVES | _MOVES_AWAY


def verdict_in(clause: Clause) -> tuple[int, int, bool] | None:
    """The first and last token of `is ruled out` or the like, and whether it is about scope."""
    if _MAY_JUDGE.isdisjoint(lowers := clause.lowers):
        return None
    lowers = [word or "_" for word in lowers]
    for index in range(len(lowers)):
        if found := _VERDICT.match(" ".join(lowers[index : index + 7])):
            return index, index + found[0].count(" "), bool(found["scope"] or found["unbuilt"])
    return None


def polarities(clause: Clause) -> list[Polarity]:
    """One for each token."""
    lowers = clause.lowers
    if verdict_in(clause):
        return [Polarity.DENIED] * len(lowers)
    found, state, has_moved, negations = [], Polarity.AFFIRMED, False, set[str]()
    for index, word in enumerate(lowers):
        following = lowers[index + 1 : index + 3]
        if word in _DENIES and not is_a_limit(following):
            is_refusal = word != "against" or lowers[max(0, index - 1)].startswith("decid")
            state = Polarity.DENIED if is_refusal else state
        elif state is Polarity.DENIED:
            if word in _AUXILIARIES and negations == {"without"}:
                state = Polarity.AFFIRMED
            if word in (",", "and", ")") and (word == ")" or _STARTS_ANEW & set(following[:1])):
                state = Polarity.AFFIRMED
        elif word in _LEAVES or (has_moved and word in _MOVES_AWAY):
            state = Polarity.LEFT
        elif state is Polarity.LEFT and (word in _ARRIVES or word in (",", ")")):
            state = Polarity.AFFIRMED
        has_moved = has_moved or bool(_MOVES.fullmatch(word))
        if word in NEGATIONS:
            negations.add(word)
        found.append(state)
    return found


def is_affirmed(clause: Clause, offset: int) -> bool:
    """Whether the clause surely and presently stands behind what is at `offset`."""
    if clause.is_unsure or clause.is_past:
        return False
    if _MAY_TURN.isdisjoint(clause.lowers):
        return bool(clause.tokens) and offset < clause.tokens[-1].end
    pairs = zip(clause.tokens, polarities(clause), strict=True)
    return next((each for token, each in pairs if offset < token.end), None) is Polarity.AFFIRMED
