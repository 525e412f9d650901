"""A stated number differs from what is listed.

This covers a count that introduces a list, a table or a run of subheadings, a count followed by
its own items, the number of tasks or phases that a task list says it has, and totals that do not
add up. It is only an info where the list may not be meant to be whole. That is so for things
named in brackets, and for the tasks of a phase, of a range of ids, or with the mark `[P]`.

    The service gains five endpoints:

    (a table with six rows)

Usually an item was added or removed and the number was forgotten. Sometimes an item is missing.

Correct the number, or the list.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.dispute import Dispute, Side, finding_from, place_of, shortened
from tiebreak.engine.rule import Rule
from tiebreak.features.conflicts.counts.runs import miscounted_runs
from tiebreak.features.conflicts.counts.stated import Tally
from tiebreak.features.conflicts.counts.tallies import (
    against_subsections,
    closing_counts,
    miscounts,
)
from tiebreak.features.conflicts.counts.task_counts import task_miscounts
from tiebreak.features.conflicts.counts.totals import WrongTotal, wrong_totals
from tiebreak.findings import Edit, Finding, Fix, Severity
from tiebreak.language.claim import Claim
from tiebreak.language.numbers import as_written


def check(dossier: Dossier) -> list[Finding]:
    # Of two readings of one count, the later here is the surer.
    tallies = [
        *(tally for tally in dossier.collect(miscounts) if not _may_go_on(dossier, tally)),
        *dossier.collect(miscounted_runs),
        *_over_subsections(dossier),
        *task_miscounts(dossier),
    ]
    tallies = list({(t.count.statement, t.count.start): t for t in tallies}.values())
    return [
        *(_miscount(dossier, tally) for tally in tallies),
        *(_wrong_total(dossier, total) for total in dossier.collect(wrong_totals)),
    ]


def _may_go_on(dossier: Dossier, tally: Tally) -> bool:
    """A long run of steps or units is cut into sections, and each sees only its own."""
    last = tally.listed.statement
    following = next(dossier.by_path[last.section.path].sections_after(last.section), None)
    opening = following.statements[:1] if following and not following.heading else []
    return any(each.text[0] == last.text[0] and each.form is last.form for each in opening)


def _over_subsections(dossier: Dossier) -> Iterator[Tally]:
    for count in dossier.collect(closing_counts):
        following = dossier.by_path[count.path].sections_after(count.statement.section)
        if tally := against_subsections(count, following):
            yield tally


def _miscount(dossier: Dossier, tally: Tally) -> Finding:
    count = tally.count
    digits = Claim(count.statement, count.start, count.digits)
    things = shortened(count.things) or "items"
    sides = Side(digits.written, (count,)), Side(str(tally.size), (tally.listed,))
    severity = Severity.WARNING if tally.is_certain else Severity.INFO
    dispute = Dispute(f"number of {things}", sides, severity)
    stated = f"{digits.written} {things}"
    listed = f"{tally.size} {'is' if tally.size == 1 else 'are'} listed"
    messages = (
        f'This says "{stated}" but {listed}',
        f'Here {listed}, but {place_of(dossier, count).brief} says "{stated}"',
    )
    return _finding(dossier, dispute, messages, digits, as_written(tally.size, digits.written))


def _wrong_total(dossier: Dossier, total: WrongTotal) -> Finding:
    stated, subject = total.digits.written, shortened(total.subject)
    sides = Side(stated, (total.stated,)), Side(total.actual, (total.parts,))
    where = place_of(dossier, total.stated).brief
    messages = (
        f"{subject} is {stated} but the parts add up to {total.actual}",
        f"The parts add up to {total.actual} but {where} says {stated}",
    )
    dispute = Dispute(subject, sides, Severity.WARNING)
    return _finding(dossier, dispute, messages, total.digits, total.actual)


def _finding(
    dossier: Dossier, dispute: Dispute, messages: tuple[str, str], digits: Claim, actual: str
) -> Finding:
    finding = finding_from(RULE, dossier, dispute)
    stated_first = finding.locations[0] == place_of(dossier, dispute.sides[0].claims[0])
    in_order = messages if stated_first else messages[::-1]
    fix = Fix(f"Change {digits.written} to {actual}", (Edit(place_of(dossier, digits), actual),))
    return replace(finding, message=in_order[0], side_messages=in_order, fixes=(fix,))


RULE = Rule("conflict/count", Severity.WARNING, __doc__, check)
