"""Hides who wrote which report from the model, and keeps its own data out of the answer."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from tiebreak.features.mediation.flows.inputs import Inputs
from tiebreak.text.escaping import one_line
from tiebreak.text.patterns import regex

Order = tuple[int, ...]  # the teams, as the model is shown them

_LABEL = regex(r"\b(?:[Rr]eport[ _]([12])|[Tt]he (first|second) report)\b")
_DATUM = regex(r"https?://[^\s)\]>]*[\w/]|[$€£]?(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?%?")
_SENTENCES = regex(r"(?<=[.!?])\s+(?=[^a-z])")
_COUNTED = 10  # up to here, a bare number may be the model's count of what it read


def label(place: int) -> str:
    return f"Report {place + 1}"


def hidden(text: str, inputs: Inputs, order: Order) -> str:
    patterns = (f"({'|'.join(_aliases(inputs, team))})" for team in order)
    pattern = rf"(?<![\w-])(?:{'|'.join(patterns)})(?!\w)"
    return re.sub(pattern, lambda found: label((found.lastindex or 1) - 1), text)


def _aliases(inputs: Inputs, team: int) -> list[str]:
    name, path = inputs.names[team], inputs.reports[team].path
    file = posixpath.basename(path)
    stem = file.rpartition(".")[0]
    is_shared = sum(posixpath.basename(report.path) == file for report in inputs.reports) > 1
    # Reports cite each other as `api-researcher`. A one-word name, such as plan, is just a word.
    files = [path] if is_shared else [path, file, *([stem] if re.search("[-_]", stem) else [])]
    own = re.escape(name)
    called = [
        rf"(?i:team {own}|{own} team)",
        rf"(?:{own}|{own.upper()})(?! (?:release|test|version))",
    ]
    # A team called A is not every sentence's first word.
    return [*map(re.escape, files), *called[: 1 + bool(name[1:])]]


def revealed(text: str, names: Sequence[str], order: Order) -> str:
    def name(found: re.Match[str]) -> str:
        place = int(found[1]) - 1 if found[1] else int(found[2] == "second")
        return names[order[place]] if place < len(order) else found[0]

    return _LABEL.sub(name, one_line(text))


def data_in(texts: Iterable[str]) -> set[str]:
    return {_essence(datum) for text in texts for datum in _DATUM.findall(text)}


def without_new_data(text: str, known: set[str]) -> tuple[str, int]:
    """Leaves out, and counts, the sentences with a figure or address that no input has."""
    sentences = _SENTENCES.split(text)
    kept = [
        sentence
        for sentence in sentences
        if all(_is_count(datum) or _essence(datum) in known for datum in _DATUM.findall(sentence))
    ]
    return " ".join(kept), len(sentences) - len(kept)


def _is_count(datum: str) -> bool:
    return datum.isdecimal() and len(datum) < 3 and int(datum) <= _COUNTED


def _essence(datum: str) -> str:
    if datum.startswith("http"):
        return datum.rstrip("/")
    return str(Decimal(datum.strip("$€£%").replace(",", "")[:25]).normalize())
