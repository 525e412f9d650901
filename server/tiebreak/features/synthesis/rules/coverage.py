"""Which of each report's findings a synthesis has."""

import posixpath
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product
from urllib.parse import unquote

from msgspec import Struct

from tiebreak.documents.caches import derived
from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.lines import words_of
from tiebreak.documents.quotes import essence
from tiebreak.documents.section import Form, Section
from tiebreak.documents.spans import Span
from tiebreak.features.synthesis.parser.companions import Companion, Listed
from tiebreak.features.synthesis.parser.entries import entries_of
from tiebreak.features.synthesis.parser.report import Issue, Report, agent_of, place_key
from tiebreak.features.synthesis.parser.rounds import Round
from tiebreak.features.synthesis.parser.shape import is_ours
from tiebreak.language.pairing import HALF, shares
from tiebreak.language.words import COMMON, Words, stems, words
from tiebreak.text.patterns import regex

# Every reviewer says these of everything.
_VAGUE = COMMON | stems("missing lack issue problem risk plan fix md py ts js sh section step")
_CITATION = regex(r"\]\(([^()#\s]+)#L(\d{1,7})\)")
_DETAIL = regex(r" [—–] | --? |; ")
_LISTS_NONE = ((), ("Verdict Summary",), ("Conflicts",), ("Files",))  # of Tiebreak's own sections


class Passage(Struct, frozen=True, eq=False):
    """A paragraph, a row, or an item with the lines below it."""

    titles: tuple[str, ...]
    id: str
    text: str
    cites: dict[str, int]  # the line of each file that it links to


class Coverage(Struct, frozen=True):
    missed: list[Report]  # the synthesis takes no account of these
    lost: dict[Issue, bool]  # from the others; True where some passage may be it in other words


def coverage_of(dossier: Dossier, within: Round) -> Coverage:
    if within.synthesis is None or not within.reports or within.is_too_large:
        return Coverage([], {})
    return dossier.memo(_coverage, within.synthesis, within.findings, (*within.reports,))


def _coverage(synthesis: Document, data: Companion | None, reports: Sequence[Report]) -> Coverage:
    lost, missed = _lost(synthesis, data.findings if data else (), reports), []
    named = named_in(synthesis, [report.path for report in reports])
    for report in (each for each in reports if each.path not in named):
        gone = lost.keys() & report.issues
        kept = len(report.issues) - len(gone)
        # A synthesis that names nobody need not mention a reviewer who found nothing.
        if kept <= len(gone) and (named or (gone and not kept)):
            missed.append(report)
            lost = {issue: is_echoed for issue, is_echoed in lost.items() if issue not in gone}
    return Coverage(missed, lost)


def _lost(
    synthesis: Document, listed: Sequence[Listed], reports: Sequence[Report]
) -> dict[Issue, bool]:
    skipped = _LISTS_NONE if is_ours(synthesis) else ()
    passages = [each for each in synthesis.collect(_passages) if each.titles not in skipped]
    lines = {source: line for each in listed for source, line in each.sources.items()}
    cited = {issue: at for each in reports for issue, at in _cited(each, passages, lines).items()}
    spent = {*cited.values()}
    # The text may give a finding as its fix, under an id that findings.json has a title for.
    titles = {each.id: each.title for each in listed if each.id and not each.sources}
    offered = [_telling(f"{p.text} {titles.get(p.id, '')}") for p in passages if p not in spent]
    wordings = [(i, w) for r in reports for i in r.issues if i not in cited for w in _wordings(i)]
    fits = zip(wordings, shares([each for _, each in wordings], offered), strict=True)
    matches = [(issue, at, share) for (issue, _), fit in fits for at, share in fit.items()]
    kept = {issue for issue, _, share in matches if share >= HALF}
    claimed = {at for _, at, share in matches if share >= HALF}
    # A passage that stands for another finding may well share this one's subject.
    echoed = {issue for issue, at, share in matches if at not in claimed or share >= 0.3}
    return {issue: issue in echoed for issue, _ in wordings if issue not in kept}


def _cited(
    report: Report, passages: Sequence[Passage], recorded: Mapping[tuple[str, str], object]
) -> dict[Issue, Passage]:
    """A link to the report stands for one finding: by its title and line, else by either.

    So a report's lines may move, and a title may be reworded in the synthesis.
    """
    name = posixpath.basename(report.path)
    free = {each: essence(each.text) for each in passages if name in each.cites}
    cited: dict[Issue, Passage] = {}
    for (by_title, by_line), issue in product(((1, 1), (1, 0), (0, 1)), report.issues):
        title, is_as_recorded = essence(issue.title), recorded and not by_title
        line = recorded.get((issue.agent, issue.title)) if is_as_recorded else issue.at.line
        fitting = (p for p in free if not by_line or p.cites[name] == line)
        found = (p for p in fitting if not by_title or title in free[p])
        if issue not in cited and (passage := next(found, None)):
            cited[issue] = passage
            del free[passage]
    return cited


def _wordings(issue: Issue) -> list[Words]:
    """Its title, that title's first half, and the opening of its fix."""
    fix = issue.fix[0].text.partition(". ")[0] if issue.fix else ""
    others = map(_telling, (_DETAIL.split(issue.title)[0], fix))
    return [*dict.fromkeys([_telling(issue.title), *(each for each in others if len(each) > 1)])]


def _telling(text: str) -> Words:
    return words(text) - _VAGUE or words(text) or Words([essence(text)])


@derived
def _passages(section: Section) -> list[Passage]:
    runs: list[tuple[str, list[Span]]] = []
    for line, entry in entries_of(section).items():
        if line.form is not Form.CODE:
            if not line.depth or not runs:
                runs.append((entry.id, []))
            runs[-1][1].append(line.span)
    passages = []
    for name, spans in runs:
        # A link's address is not among the visible words, and may lie just past them.
        end = section.text.find("\n", spans[-1].end) % (len(section.text) + 1)
        links = reversed(_CITATION.findall(section.text, spans[0].start, end))
        cites = {posixpath.basename(unquote(file)): int(line) for file, line in links}
        passages.append(Passage(section.titles, name, " ".join(map(words_of, spans)), cites))
    return passages


def named_in(synthesis: Document, paths: Sequence[str]) -> frozenset[str]:
    """By the file's name; or, if none is named so, by the part of it that the others lack."""
    names = {path: place_key(agent_of(path)).split() for path in paths}
    uses = Counter(part for name in names.values() for part in set(name))
    short = {path: [part for part in name if uses[part] == 1] for path, name in names.items()}
    text = _plain_words(synthesis)
    in_full = frozenset(path for path, name in names.items() if f" {' '.join(name)} " in text)
    return in_full or frozenset(p for p, name in short.items() if f" {' '.join(name)} " in text)


@derived
def _plain_words(document: Document) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", document.source.text.lower()), ""])
