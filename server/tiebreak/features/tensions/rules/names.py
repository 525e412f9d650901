"""What a pair names: its own id, its papers and its record."""

from functools import lru_cache

from tiebreak.documents.document import Document
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tensions.parser.bibliography import Bibliography
from tiebreak.features.tensions.parser.flaws import Flaw, Origin, Remedy
from tiebreak.features.tensions.parser.inventories import free_ids, inventories, pairs
from tiebreak.features.tensions.parser.pair_edits import removing, setting
from tiebreak.features.tensions.parser.pairs import ID, PAPERS, RECORD, TOPIC, Pair, brief
from tiebreak.features.tensions.rules.faults import Faults, on_reports
from tiebreak.features.tensions.store import borrowed_links, shelves
from tiebreak.findings import Severity

_ALIKE = 85


@on_reports("tension/duplicate-id", Severity.ERROR)
def duplicate_id(report: Document, _snapshot: Snapshot) -> Faults:
    """Two pairs in one report have the same id.

    The prose and the scholar name a pair by its id, so it must name one.

        - pair_id: CP-002
        - pair_id: CP-002

    The fix gives the later pair the next free id. Check which pair each mention of the old one
    meant.
    """
    seen: dict[str, Pair] = {}
    free = free_ids(report)
    for pair in report.collect(pairs):
        first = seen.setdefault(pair.entry.id.casefold(), pair)
        if first is not pair and pair.entry.id:
            name, line = next(free), first.at(report).line
            remedy = Remedy(f"Renumber as {name}", [setting(pair.entry, ID, name)])
            message = f"{pair.entry.name} is already the id of the pair on line {line}"
            yield pair, Flaw(message, pair.entry.span(ID), remedy)


@on_reports("tension/duplicate-pair", Severity.WARNING)
def duplicate_pair(report: Document, _snapshot: Snapshot) -> Faults:
    """The same two papers are compared on the same topic twice, in either order.

    Two entries for one comparison can come to differ, and count twice in the Coverage Note. The
    same papers on another topic are another pair.

        - {pair_id: CP-001, paper_a: north2020, paper_b: south2022, overlap_topic: Recall}
        - {pair_id: CP-004, paper_a: south2022, paper_b: north2020, overlap_topic: recall}

    Merge the two, or say how their topics differ.
    """
    seen: dict[object, Pair] = {}
    for pair in report.collect(pairs):
        entry = pair.entry
        first = seen.setdefault((entry.couple, entry.topic), pair)
        if first is not pair and entry.topic and all(entry.couple):
            papers, line = " and ".join(map(brief, entry.papers)), first.at(report).line
            message = f"The pair on line {line} already compares {papers} on this topic"
            yield pair, Flaw(message, entry.span(TOPIC))


@on_reports("tension/copied-record", Severity.WARNING)
def copied_record(report: Document, snapshot: Snapshot) -> Faults:
    """A pair links to the record of another pair.

    A record is about one pair. A copy of an escalated pair keeps the link, but nobody has been
    asked about the copy, so it does not show the record's decision and still waits.

        - pair_id: CP-003
          escalated_as: CON-001   # written for CP-002

    The fix removes the link. Escalate the pair if it needs a record of its own.
    """
    for pair, owner in borrowed_links.of(snapshot)[report].items():
        entry = pair.entry
        message = f"{brief(entry.text(RECORD))} is the record of {brief(owner)}, not of this pair"
        remedy = Remedy("Remove the link", [removing(entry, RECORD)])
        yield pair, Flaw(message, entry.span(RECORD), remedy)


@on_reports("tension/unknown-paper", Severity.HINT)
def unknown_paper(report: Document, snapshot: Snapshot) -> Faults:
    """A paired paper's key is not in the bibliography.

    This is checked only where there is a bibliography: the files that `bibliography:` names in the
    front matter, or else BibTeX and CSL JSON files near the report. One that cannot be read is
    reported here too.

        paper_a: north2002   # the bibliography has north2020

    Correct the key, or add the paper to the bibliography.
    """
    shelf, inventory = shelves.of(snapshot)[report], report.collect(inventories)[0]
    for each in (each for each in shelf if each.problem):
        message = f"The bibliography {each.path} {each.problem}"
        yield Origin(inventory.section, 0), Flaw(message, inventory.key)
    names = ", ".join(each.path.rpartition("/")[2] for each in shelf if each.works)
    for pair in report.collect(pairs) if names else ():
        for field, paper in zip(PAPERS, pair.entry.papers, strict=True):
            if paper and not any(paper.casefold() in each.works for each in shelf):
                message, remedy = f"The key {brief(paper)} is not in {brief(names)}", None
                if meant := _meant(paper.casefold(), shelf):
                    message += f". Did you mean {meant}?"
                    remedy = Remedy(f"Change to {meant}", [setting(pair.entry, field, meant)])
                yield pair, Flaw(message, pair.entry.span(field), remedy)


@lru_cache(maxsize=1024)
def _meant(key: str, shelf: tuple[Bibliography, ...]) -> str:
    from rapidfuzz import fuzz, process

    works = {name: work for each in shelf for name, work in each.works.items()}
    close = process.extract(key, list(works), scorer=fuzz.ratio, limit=2, score_cutoff=_ALIKE)
    is_clear = len(close) == 1 or (close and close[0][1] > close[1][1])
    return works[close[0][0]].key if is_clear else ""


RULES = duplicate_id, duplicate_pair, copied_record, unknown_paper
