"""Compares the paired papers with the bibliography."""

from collections.abc import Iterator
from functools import lru_cache

from tiebreak.documents.document import Document
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tensions.parser.bibliography import Bibliography
from tiebreak.features.tensions.parser.inventories import inventories, pairs
from tiebreak.features.tensions.parser.pairs import PAPERS, brief
from tiebreak.features.tensions.rules.faults import Fault, Remedy, on_reports
from tiebreak.features.tensions.store import shelves
from tiebreak.findings import Severity

_ALIKE = 85


@on_reports("tension/unknown-paper", Severity.HINT)
def unknown_paper(report: Document, snapshot: Snapshot) -> Iterator[Fault]:
    """A paired paper's key is not in the bibliography.

    This is checked only where there is a bibliography: the files that `bibliography:` names in the
    front matter, or else BibTeX and CSL JSON files near the report. One that cannot be read is
    reported here too.

        paper_a: north2002   # the bibliography has north2020

    Correct the key, or add the paper to the bibliography.
    """
    shelf, inventory = shelves.of(snapshot)[report], report.collect(inventories)[0]
    for each in (each for each in shelf if each.problem):
        at = report.locate(inventory.section, *inventory.key)
        yield Fault(f"The bibliography {each.path} {each.problem}", at)
    names = ", ".join(each.path.rpartition("/")[2] for each in shelf if each.works)
    for pair in report.collect(pairs) if names else ():
        for field, paper in zip(PAPERS, pair.entry.papers, strict=True):
            if paper and not any(paper.casefold() in each.works for each in shelf):
                message, fixes = f"The key {brief(paper)} is not in {brief(names)}", []
                if meant := _meant(paper.casefold(), shelf):
                    message += f". Did you mean {meant}?"
                    fixes = [Remedy(f"Change to {meant}", field, meant).fix(report, pair)]
                yield Fault(message, pair.place(report, pair.entry.span(field)), fixes)


@lru_cache(maxsize=1024)
def _meant(key: str, shelf: tuple[Bibliography, ...]) -> str:
    from rapidfuzz import fuzz, process

    works = {name: work for each in shelf for name, work in each.works.items()}
    close = process.extract(key, list(works), scorer=fuzz.ratio, limit=2, score_cutoff=_ALIKE)
    is_clear = len(close) == 1 or (close and close[0][1] > close[1][1])
    return works[close[0][0]].key if is_clear else ""


RULE = unknown_paper
