"""Rival options, and where a text names them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from tiebreak.documents.dossier import OwnRivals
from tiebreak.language.data import table
from tiebreak.language.words import Words, words
from tiebreak.text.patterns import regex

_FIRST_WORD = regex(r"(?<![\w@$.-])[A-Za-z\d]+")
_RUN = regex(r"[a-z\d]+")
_CONTINUES = regex(r"\w|-(?!based|backed|powered|managed|only|style|first|\s)|\.\w")


class Job(Struct, frozen=True, eq=False):
    """Something that one of several options is chosen for, such as password hashing."""

    name: str
    about: Words
    single: bool = False
    several: bool = False


class Option(Struct, frozen=True, eq=False):
    name: str
    jobs: list[Job]


class Vocabulary:
    def __init__(self, extra: OwnRivals) -> None:
        self._spellings: dict[str, list[tuple[str, Option]]] = defaultdict(list)
        self._options: dict[str, Option] = {}
        for name, row in table("rivals").items():
            about = words(f"{name} {row.get('about', '')}")
            job = Job(name, about, row.get("single", False), row.get("several", False))
            for spellings in row["options"]:
                self._add(job, spellings.split("|"))
        for name, options in extra:
            job = Job(name, words(name), single=True)
            for option in options:
                self._add(job, [spelling.lower() for spelling in option])

    def _add(self, job: Job, spellings: list[str]) -> None:
        known = (self._options.get(spelling.lower()) for spelling in spellings)
        option = next(filter(None, known), None) or Option(next(iter(spellings), ""), [])
        option.jobs.append(job)
        for spelling in spellings:
            self._options[spelling.lower()] = option
            if first := _FIRST_WORD.match(spelling):
                entries = self._spellings[first[0].lower()]
                entries.append((spelling, option))
                entries.sort(key=lambda entry: -len(entry[0]))

    def rivals_of(self, option: Option) -> list[str]:
        """Every spelling of the options for its jobs, its own among them."""
        jobs = set(option.jobs)
        return [name for name, each in self._options.items() if not jobs.isdisjoint(each.jobs)]

    def find(self, text: str) -> Iterator[tuple[int, int, Option]]:
        lower = text.lower()
        met = map(self._spellings.__getitem__, self._spellings.keys() & _RUN.findall(lower))
        if not any(spelling.lower() in lower for each in met for spelling, _ in each):
            return
        done = 0
        for first in _FIRST_WORD.finditer(text):
            start = first.start()
            if start < done or first[0].lower() not in self._spellings:
                continue
            for spelling, option in self._spellings[first[0].lower()]:
                end = start + len(spelling)
                if spelling in (text[start:end], text[start:end].lower()) and not _CONTINUES.match(
                    text, end
                ):
                    done = end
                    yield start, end, option
                    break


@lru_cache(maxsize=8)
def vocabulary_with(extra: OwnRivals) -> Vocabulary:
    return Vocabulary(extra)
