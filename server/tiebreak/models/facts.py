"""Keeps a model from adding a figure, id, file or address of its own to what it sums up."""

from decimal import Decimal

from tiebreak.text.patterns import regex

_FACT = regex(
    r"https?://[^\s)\]>]*[\w/]|\b[A-Z]+\d*-\d+\b|(?<![\w/-])[\w/-]{2,}+\.[a-z]{2,4}\b"
    r"|(?P<number>[$€£]?(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?%?)"
)
_NUMBER = regex(r"\d+(?:,\d{3})*(?:\.\d+)?")
_SENTENCES = regex(r"(?<=[.!?])\s+(?=[^a-z])")
_COUNTED = 10  # up to here, a bare number may be the model's count of what it read


class Facts:
    def __init__(self, *given: str) -> None:
        self._text = "\n".join(given)
        self._numbers = {*map(_value, _NUMBER.findall(self._text))}

    def checked(self, text: str) -> tuple[str, list[str]]:
        """The text without the sentences that add a fact, and the first such fact of each."""
        sentences = [(each, self._new_in(each)) for each in _SENTENCES.split(text)]
        kept = " ".join(sentence for sentence, new in sentences if not new)
        return kept, [new for _, new in sentences if new]

    def _new_in(self, sentence: str) -> str:
        for found in _FACT.finditer(sentence):
            fact = found[0]
            if not found["number"]:
                is_known = fact.rstrip("/") in self._text
            else:
                is_count = fact.isdecimal() and _value(fact) <= _COUNTED
                is_known = is_count or _value(fact) in self._numbers
            if not is_known:
                return fact
        return ""


def _value(number: str) -> Decimal:
    return Decimal(number.strip("$€£%").replace(",", ""))
