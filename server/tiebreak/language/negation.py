"""The one reading of negation."""

from collections.abc import Iterable, Sequence

from tiebreak.language.tokens import Sort, Token, tokens

_NEGATIONS = (
    "not no never none nothing without cannot neither nor don't doesn't didn't isn't aren't wasn't"
    " weren't won't can't mustn't shouldn't wouldn't couldn't needn't dont"
)
NEGATIONS = frozenset(_NEGATIONS.split())
# The same for a pattern, with every contraction.
NEGATION = rf"\b(?:{'|'.join(word for word in _NEGATIONS.split() if word.isalpha())})\b|n't\b"
_LIMITS = frozenset(("more", "less", "longer", "larger", "bigger", "fewer", "later", "exceed"))


def is_negation(token: Token) -> bool:
    return token.sort is Sort.WORD and token.lower in NEGATIONS


def has_negation(said: Iterable[Token]) -> bool:
    return any(map(is_negation, said))


def is_a_limit(following: Sequence[str]) -> bool:
    """Whether a negation before these words sets a limit, as `no more than` does."""
    return not _LIMITS.isdisjoint(following[:2])


def is_negative(text: str) -> bool:
    """`Avoid Redis` says what `no Redis` does."""
    return any(is_negation(token) or token.lower == "avoid" for token in tokens(text))
