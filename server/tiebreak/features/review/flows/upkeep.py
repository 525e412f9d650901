"""Brings a dossier's stored review up to date with a reading."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from tiebreak.documents.grouping import Layout
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.review.coverage import accounts_in, unread_in
from tiebreak.features.review.findings import covers, overlap
from tiebreak.features.review.flows.reading import Reading, Result, today
from tiebreak.features.review.flows.second_reading import Verdicts
from tiebreak.features.review.flows.verification import requoted
from tiebreak.features.review.parser import (
    FOLDER,
    VERSION,
    Receipt,
    Reported,
    Review,
    path_of,
    written,
)
from tiebreak.features.review.pins import pinned, places_of
from tiebreak.features.review.receipts import Account, abridged, receipt_after
from tiebreak.features.review.store import stored
from tiebreak.findings import Finding, Location
from tiebreak.outcome import ActionError
from tiebreak.workspace import writer
from tiebreak.workspace.workspace import Workspace


def stored_review(workspace: Workspace, layout: Layout) -> Review:
    return review_in(workspace.snapshot(layout))


def review_in(snapshot: Snapshot) -> Review:
    review = stored.of(snapshot)
    if isinstance(review, str):
        raise ActionError(f"{review}.")
    return review


def refuse_if_it_cannot_be_kept(workspace: Workspace) -> None:
    """A reading costs money, so this is learnt first."""
    writer.writable(workspace.root, FOLDER)


def keep(workspace: Workspace, result: Result) -> None:
    if result.findings or result.comparison or result.newly_read:
        _save(workspace, result, {})


def keep_verdicts(workspace: Workspace, reading: Reading, verdicts: Verdicts) -> None:
    if verdicts:
        _save(workspace, Result(reading), verdicts)


def review_after(workspace: Workspace, result: Result) -> Review:
    """A finding stays while its words do, so a model's second thoughts undo no dismissal.

    The receipts are for the text that was read, which the author may have changed since.
    """
    reading, now = result.reading, workspace.snapshot(result.reading.layout)
    before = review_in(now)
    accounts = accounts_in(reading.dossier, before, reading.withheld)
    seen = {id(account.receipt) for account in accounts}
    aside = [each for each in before.sections if id(each) not in seen and not each.is_standing]
    hidden = _hidden(workspace, reading, before)

    receipts, homes, loose = list[Receipt](), dict[object, int](), [*before.findings]
    for account, receipt in zip(accounts, _receipts_after(accounts, result), strict=True):
        found = account.receipt.findings if account.receipt else ()
        if account.lines and not receipt.is_standing:
            homes[account.lines[0].section.home] = len(receipts)
            receipts.append(replace(receipt, findings=(*_lasting(found, result, now, hidden),)))
        else:
            loose += found
            receipts.append(receipt)
    receipts += aside
    loose = [*_lasting(loose, result, now, hidden)]
    loose += _new(result, [*(each for receipt in receipts for each in receipt.findings), *loose])

    unfiled = []
    for report in loose:
        if (at := _receipt_for(report, homes, result)) is None:
            unfiled.append(report)
        else:
            receipts[at] = replace(receipts[at], findings=(*receipts[at].findings, report))
    compared = (x for x in before.read if x.text == reading.digests[0] and x.sent != "all")
    return Review(
        version=VERSION,
        dossier=reading.layout.name,
        findings=(*unfiled,),
        read=(*compared, *filter(None, [result.comparison])),
        sections=tuple(each for each in receipts if each.lines or each.findings),
    )


def _receipts_after(accounts: Sequence[Account], result: Result) -> Iterator[Receipt]:
    """One for each account, without findings."""
    reading, read = result.reading, result.newly_read
    if reading.is_whole:
        missed = {each.content for each in reading.unread} - read
    else:
        missed = unread_in(reading.dossier, accounts).keys() - read
    for account in accounts:
        if account.path in reading.dossier.standing.documents:
            # Only what bears on the dossier is sent, and the rest is then settled.
            settled = account.changes.keys() - missed if read else ()
            sent = (each.content for each in result.read)
            yield abridged(receipt_after(account, settled, "", ""), account.receipt, sent)
        else:
            yield receipt_after(account, read, result.model, today())


def _hidden(workspace: Workspace, reading: Reading, review: Review) -> set[str]:
    """Files that are unreadable for now, and other dossiers' that may only have been moved."""
    unreadable = {*reading.layout.paths} - reading.dossier.by_path.keys()
    others = {side.path for each in review.reports for side in each.sides} - review.files
    return unreadable | {path for path in others if not workspace.exists(path)}


def _lasting(
    reports: Iterable[Reported], result: Result, now: Snapshot, hidden: Collection[str]
) -> Iterator[Reported]:
    """Those whose words were there, or are now. What is read anew as a whole is judged anew."""
    reading = result.reading
    for report in reports:
        is_hidden = any(side.path in hidden for side in report.sides)
        if is_hidden or pinned(report, reading.dossier) or pinned(report, now):
            is_due = result.newly_read and reading.is_whole and report.due == "no"
            yield replace(report, due="dossier") if is_due and not report.is_refuted else report
        elif not report.is_refuted:
            # Of three sides or more, those that are left may still disagree.
            left = [x for x in report.sides if pinned(replace(report, sides=(x,)), reading.dossier)]
            if len(left) > 1 and any(side.path in reading.layout.own for side in left):
                yield replace(report, sides=(*left,), due="passages", second=None)


def _new(result: Result, known: Sequence[Reported]) -> list[Reported]:
    reading, new = result.reading, list[Reported]()
    for each in result.findings:
        places = places_of(each, reading.dossier)
        is_known = any(_meet(places, places_of(old, reading.dossier)) for old in (*known, *new))
        if not (is_known or any(covers(other, places) for other in reading.elsewhere)):
            new.append(replace(each, due="dossier" if reading.is_whole else "passages"))
    return new


def _receipt_for(report: Reported, homes: Mapping[object, int], result: Result) -> int | None:
    """That of the section that was edited, which another branch is least likely to change too."""
    pins = pinned(report, result.reading.dossier)
    sections = [pin.span.section.home for own in pins.sides for pin in own] if pins else []
    edited = {line.section.home for line in result.newly_read}
    fitting = sorted(filter(homes.__contains__, sections), key=lambda home: home not in edited)
    return homes[fitting[0]] if fitting else None


def _judged(workspace: Workspace, review: Review, reading: Reading, verdicts: Verdicts) -> Review:
    by_sides = {report.sides: verdict for report, verdict in verdicts.items()}
    # Two dossiers that are read at once may both find it. The first to be judged keeps it.
    taken = [each for each in findings_of_others(workspace, reading.layout) if each.verdict]

    def judged(reports: Sequence[Reported]) -> Iterator[Reported]:
        for each in reports:
            if (second := by_sides.get(each.sides)) is None:
                yield each
            elif each.second or not any(covers(x, places_of(each, reading.dossier)) for x in taken):
                yield replace(requoted(each, reading.dossier), due="no", second=second)

    return review.with_reports(judged)


def _meet(places: Sequence[Location], others: Sequence[Location]) -> bool:
    return sum(any(overlap(at, other) for other in others) for at in places) >= 2


def findings_of_others(workspace: Workspace, layout: Layout) -> list[Finding]:
    """Of the dossiers whose reviews have a side in this one."""
    others = dict.fromkeys(each for path in layout.own for each in workspace.visitors_of(path))
    return [finding for each in others for finding in workspace.analyse(each).findings]


def _save(workspace: Workspace, result: Result, verdicts: Verdicts) -> None:
    path = path_of(result.reading.layout.name)
    with writer.locked(workspace.root):
        review = review_after(workspace, result)
        if verdicts:
            review = _judged(workspace, review, result.reading, verdicts)
        save = writer.replace if (workspace.root / path).exists() else writer.create
        save(workspace.root, path, written(review))
    workspace.forget_recalled()  # the next dossier may report a conflict that this one now has
