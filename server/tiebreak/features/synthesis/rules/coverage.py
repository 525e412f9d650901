"""How much of each report a synthesis takes up."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain

from msgspec import Struct

from tiebreak.documents.document import Document, per_document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.lines import lines_of
from tiebreak.documents.section import Section, per_section
from tiebreak.features.synthesis.parser.companions import Companion
from tiebreak.features.synthesis.parser.report import Issue, Report, agent_of
from tiebreak.features.synthesis.parser.rounds import Round
from tiebreak.features.synthesis.rules.likeness import place_key, telling_words
from tiebreak.findings import Location
from tiebreak.language.words import Words, word_list
from tiebreak.text.patterns import regex

COVERED = 0.5  # of a title's words
ABSENT = 0.3
_ENOUGH_WORDS = 8  # of a long title, whose rest is detail
_MAX_PASSAGES = 200
_DETAIL = regex(r" [—–] | --? |; ")


class Coverage(Struct, frozen=True):
    is_named: bool
    shares: dict[Issue, float]  # how much of each title the best passage has
    # Those whose subject is in a passage that stands for no other finding, so perhaps for them.
    echoed: frozenset[Issue]

    @property
    def is_taken_up(self) -> bool:
        covered = sum(share >= COVERED for share in self.shares.values())
        return 2 * covered > len(self.shares)


def coverages_of(dossier: Dossier, within: Round) -> dict[Report, Coverage]:
    if within.synthesis is None or not within.reports:
        return {}
    return dossier.memo(_coverages, within.synthesis, within.findings, (*within.reports,))


def _coverages(
    synthesis: Document, data: Companion | None, reports: Sequence[Report]
) -> dict[Report, Coverage]:
    passages = [*synthesis.collect(_passages)]
    # The text may give a finding as its fix, under an id that findings.json has a title for.
    passages += [
        telling_words(each.title)
        for each in (data.findings if data else ())
        if each.id and f" {' '.join(place_key(each.id))} " in _plain_words(synthesis)
    ]
    having: dict[str, list[int]] = defaultdict(list)
    for number, passage in enumerate(passages):
        for word in passage:
            having[word].append(number)
    named = named_in(synthesis, [report.path for report in reports])
    shares, claimed = {}, set[int]()
    for issue in (issue for report in reports for issue in report.issues):
        shares[issue], keeping = _matched(issue, having)
        claimed.update(keeping)
    spare = {word for word, numbers in having.items() if not claimed.issuperset(numbers)}
    return {
        report: Coverage(
            report.path in named,
            {issue: shares[issue] for issue in report.issues},
            frozenset(issue for issue in report.issues if _first_word(issue.title) in spare),
        )
        for report in reports
    }


def named_in(synthesis: Document, paths: Sequence[str]) -> frozenset[str]:
    """By the file's name; or, if none is named so, by the part of it that the others lack."""
    names = {path: place_key(agent_of(path)) for path in paths}
    uses = Counter(part for name in names.values() for part in set(name))
    short = {path: [part for part in name if uses[part] == 1] for path, name in names.items()}
    text = _plain_words(synthesis)
    in_full = frozenset(path for path, name in names.items() if f" {' '.join(name)} " in text)
    return in_full or frozenset(p for p, name in short.items() if f" {' '.join(name)} " in text)


def heading_for_findings(synthesis: Document) -> Location:
    """Where a finding about something missing goes."""
    sections = (s for s in synthesis.sections if s.heading and s.statements)
    listing = (
        s.statements[0]
        for s in sections
        if re.match(r"(?i)\W*(findings|issues)\b", s.titles[-1] if s.titles else "")
    )
    heading = next(listing, synthesis.title)
    if heading is None:
        return Location(synthesis.path, 1, 1, 1, 1)
    return synthesis.locate(heading.section, heading.start, heading.start + len(heading.text))


def _matched(issue: Issue, having: Mapping[str, Sequence[int]]) -> tuple[float, list[int]]:
    """The best share, and the passages that keep its title, that title's first half, or its fix."""
    texts = {issue.title, _DETAIL.split(issue.title)[0], issue.fix.partition(". ")[0]}
    wanted = [each for each in map(telling_words, texts) if len(each) > 1]
    best, keeping = 0.0, []
    for words in wanted or [telling_words(issue.title)]:
        # Words that stand all over a long synthesis point to no passage, but count in each.
        telling = [at for word in words if len(at := having.get(word, ())) <= _MAX_PASSAGES]
        counts, everywhere = Counter(chain(*telling)), len(words) - len(telling)
        enough = min(len(words), _ENOUGH_WORDS)
        best = max(best, (max(counts.values(), default=0) + everywhere) / enough if words else 1)
        least = COVERED * enough - everywhere
        keeping += [number for number, count in counts.items() if count >= least]
    return best, keeping


def _first_word(title: str) -> str:
    return next((word for word in word_list(title) if word in telling_words(title)), "")


@per_section
def _passages(section: Section) -> list[Words]:
    """Each line, and each item with the lines below it."""
    passages: list[Words] = []
    whole = Words()
    for line in lines_of(section):
        own = telling_words(line.text)
        whole = whole | own if line.depth else own
        passages.append(whole)
    return passages


@per_document
def _plain_words(document: Document) -> str:
    return f" {' '.join(document.collect(_section_words))} "


@per_section
def _section_words(section: Section) -> tuple[str]:
    return (" ".join(re.findall(r"[^\W_]+", section.text.lower())),)
