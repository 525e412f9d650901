"""Brings a dossier's stored review up to date with a reading."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from tiebreak.documents.grouping import Layout
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.review.coverage import accounts_in, is_refuted, unread_in
from tiebreak.features.review.findings import covers, overlap
from tiebreak.features.review.flows.reading import Reading, Result, today
from tiebreak.features.review.flows.verification import requoted
from tiebreak.features.review.parser import (
    FOLDER,
    VERSION,
    Due,
    Receipt,
    Reported,
    Review,
    SecondReading,
    path_of,
    written,
)
from tiebreak.features.review.pins import pinned, places_of
from tiebreak.features.review.receipts import abridged, receipt_after
from tiebreak.features.review.store import stored
from tiebreak.findings import Finding
from tiebreak.outcome import ActionError, failing_on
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
    with failing_on(writer.WriteError):
        writer.writable(workspace.root, FOLDER)


def keep(workspace: Workspace, result: Result) -> None:
    if result.findings or result.comparison or not result.reading.unread.isdisjoint(result.read):
        _save(workspace, result.reading, lambda: review_after(workspace, result))


def keep_verdicts(
    workspace: Workspace, reading: Reading, verdicts: Mapping[Reported, SecondReading]
) -> None:
    by_sides = {report.sides: verdict for report, verdict in verdicts.items()}

    def judged(report: Reported) -> Reported:
        if report.sides not in by_sides:
            return report
        return replace(requoted(report, reading.dossier), due="no", second=by_sides[report.sides])

    def review() -> Review:
        now = review_after(workspace, Result(reading))
        # Two dossiers that are read at once may both find it. The first to be judged keeps it.
        taken = [each for each in findings_of_others(workspace, reading.layout) if each.verdict]

        def after(reports: Sequence[Reported]) -> tuple[Reported, ...]:
            twins = [x for x in reports if x.sides in by_sides and not x.second]
            twins = [x for x in twins if _is_among(taken, x, reading)]
            return tuple(judged(each) for each in reports if each not in twins)

        sections = (replace(each, findings=after(each.findings)) for each in now.sections)
        return replace(now, sections=(*sections,), findings=after(now.findings))

    if verdicts:
        _save(workspace, reading, review)


def review_after(workspace: Workspace, result: Result) -> Review:
    """A finding stays while its words do, so a model's second thoughts undo no dismissal.

    The receipts are for the text that was read, which the author may have changed since.
    """
    reading = result.reading
    dossier, now = reading.dossier, workspace.snapshot(reading.layout)
    before = review_in(now)
    read = {each.content for each in reading.unread.intersection(result.read)}
    due: Due = "dossier" if reading.is_whole else "passages"

    def lasts(report: Reported) -> bool:
        paths = {side.path for side in report.sides}
        is_hidden = paths & {*reading.layout.paths} - dossier.by_path.keys()  # unreadable for now
        return bool(is_hidden or pinned(report, dossier) or pinned(report, now))

    def refreshed(report: Reported) -> Reported:
        """What is read anew as a whole is judged anew."""
        is_judged = report.due == "no" and not is_refuted(report)
        return replace(report, due=due) if read and reading.is_whole and is_judged else report

    accounts = accounts_in(dossier, before, reading.withheld)
    edited = {line.section.home for line in read}
    receipts, homes, loose = list[Receipt](), dict[object, int](), [*before.findings]
    # Of a standing document only what bears on the dossier is sent, and the rest is then settled.
    sent = {each.content for each in result.read}
    waiting = (
        {x.content for x in reading.unread} if reading.is_whole else unread_in(dossier, accounts)
    )
    for account in accounts:
        if account.path in dossier.standing.documents:
            settled = account.changes.keys() - (
                {*waiting} - read if read else account.changes.keys()
            )
            receipts.append(
                abridged(receipt_after(account, settled, "", ""), account.receipt, sent)
            )
            continue
        found = account.receipt.findings if account.receipt else ()
        receipt = receipt_after(account, read, result.model, today())
        if account.lines:
            homes[account.lines[0].section.home] = len(receipts)
            receipts.append(replace(receipt, findings=(*map(refreshed, filter(lasts, found)),)))
        else:
            loose += found
            receipts += [receipt] * bool(receipt.lines)
    seen = {id(account.receipt) for account in accounts}
    receipts += (each for each in before.sections if id(each) not in seen and not each.is_standing)

    loose = [*map(refreshed, filter(lasts, loose))]
    for new in result.findings:
        known = [*(each for receipt in receipts for each in receipt.findings), *loose]
        if not (_repeats(new, known, reading) or _is_among(reading.elsewhere, new, reading)):
            loose.append(replace(new, due=due))
    unfiled = []
    for report in loose:
        pins = pinned(report, dossier)
        sections = [pin.span.section.home for own in pins.sides for pin in own] if pins else []
        # Under the section that was edited, which another branch is least likely to change too.
        fitting = sorted(filter(homes.__contains__, sections), key=lambda home: home not in edited)
        if fitting:
            receipt = receipts[homes[fitting[0]]]
            receipts[homes[fitting[0]]] = replace(receipt, findings=(*receipt.findings, report))
        else:
            unfiled.append(report)
    compared = (x for x in before.read if x.text == reading.digests[0] and x.sent != "all")
    return Review(
        version=VERSION,
        dossier=reading.layout.name,
        findings=(*unfiled,),
        read=(*compared, *filter(None, [result.comparison])),
        sections=tuple(each for each in receipts if each.lines or each.findings),
    )


def _repeats(new: Reported, known: Sequence[Reported], reading: Reading) -> bool:
    places = places_of(new, reading.dossier)
    theirs = (places_of(old, reading.dossier) for old in known)
    return any(sum(any(overlap(at, x) for x in own) for at in places) >= 2 for own in theirs)


def findings_of_others(workspace: Workspace, layout: Layout) -> list[Finding]:
    """Of the dossiers whose reviews have a side in this one."""
    others = dict.fromkeys(each for path in layout.own for each in workspace.visitors_of(path))
    return [finding for each in others for finding in workspace.analyse(each).findings]


def _is_among(findings: Sequence[Finding], report: Reported, reading: Reading) -> bool:
    places = places_of(report, reading.dossier) if findings else []
    return any(covers(each, places) for each in findings)


def _save(workspace: Workspace, reading: Reading, review: Callable[[], Review]) -> None:
    path = path_of(reading.layout.name)
    with failing_on(writer.WriteError), writer.locked(workspace.root):
        save = writer.replace if (workspace.root / path).exists() else writer.create
        save(workspace.root, path, written(review()))
    workspace.forget_recalled()  # the next dossier may report a conflict that this one now has
