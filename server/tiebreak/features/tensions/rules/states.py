"""What waits for the scholar."""

from collections.abc import Iterator

from tiebreak.documents.document import Document
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.tensions.parser import pairs as fields
from tiebreak.features.tensions.parser.flaws import Flaw, Remedy
from tiebreak.features.tensions.parser.pair_edits import setting
from tiebreak.features.tensions.parser.pairs import CONFIRMATION, PairText, brief
from tiebreak.features.tensions.rules.earlier import Version, by_id, pasts
from tiebreak.features.tensions.rules.faults import Faults, on_pairs, on_reports
from tiebreak.findings import Severity


@on_pairs("tension/unresolved", Severity.INFO)
def unresolved(entry: PairText) -> Iterator[Flaw]:
    """A pair of papers is flagged as unresolved.

    That is a state and not a fault: it is shown so that the scholar does not overlook it. Tiebreak
    does not judge whether the papers conflict, or which is right.

        - pair_id: CP-002
          pair_assessment: contradiction
          resolution_status: flagged_unresolved

    Leave it if the tension is to stay open. If the report settles it, use the code action on the
    paragraph that does.
    """
    if entry.state == "unresolved":
        first, second, topic = map(brief, (*entry.papers, entry.text(fields.TOPIC)))
        papers = f": {first} and {second}" if first and second else ""
        message = f"{entry.name} is flagged as unresolved{papers}{topic and f' ({topic})'}"
        yield Flaw(message, entry.span(fields.ID))


@on_pairs("tension/unconfirmed", Severity.HINT)
def unconfirmed(entry: PairText) -> Iterator[Flaw]:
    """A tension awaits the scholar's confirmation.

    This is a state and not a fault. A pair that was checked and found clear is no tension, and is
    not reported.

        pair_assessment: contradiction
        scholar_confirmation: pending

    Read both findings, then confirm or dispute the pair with a code action. `check --fix` never
    does.
    """
    if entry.confirmation == fields.PENDING and entry.assessment in fields.TENSIONS:
        yield Flaw(f"{entry.name} awaits the scholar's confirmation", entry.span(CONFIRMATION))


@on_pairs("tension/disputed", Severity.INFO)
def disputed(entry: PairText) -> Iterator[Flaw]:
    """The scholar disputes a pair's record.

    This is a state and not a fault. The reason, if one was given, is in `dispute_reason`.

        scholar_confirmation: disputed
        dispute_reason: "The two studies measured different things."

    Correct the pair and confirm it, or leave the dispute on record.
    """
    if entry.confirmation == fields.DISPUTED:
        reason = brief(entry.text(fields.REASON))
        why = f": {reason}" if reason else f", and no {fields.REASON} is given"
        yield Flaw(f"{entry.name} is disputed{why}", entry.span(CONFIRMATION))


@on_reports("tension/stale-confirmation", Severity.WARNING)
def stale_confirmation(report: Document, snapshot: Snapshot) -> Faults:
    """A pair's papers, findings or assessment were rewritten after the scholar confirmed it.

    The confirmation was given for other words. The editor compares with the moment at which the
    pair was confirmed, or with the branch's commits and the file as it was opened. `check` needs
    `--since`.

        a_finding: "Recall fell after a nap."   # was: rose
        scholar_confirmation: confirmed

    Confirm the pair again with the code action, which adds `reconfirmed_at`, or set it back to
    pending.
    """
    past = pasts.of(snapshot)[report]
    for pair in by_id(report).values() if past.baselines else ():
        entry = pair.entry
        if entry.confirmation == fields.CONFIRMED:
            versions = past.marked(entry, CONFIRMATION)
            versions = versions or past.saved(entry.id, CONFIRMATION, entry.marks[CONFIRMATION])
            for name, was in rewritten(entry, versions).items():
                change = setting(entry, CONFIRMATION, fields.PENDING)
                remedy = Remedy(f"Set {entry.name} back to pending", [change])
                message = f"{entry.name} was confirmed when {name} read “{brief(was)}”"
                yield pair, Flaw(message, entry.span(name), remedy)


def rewritten(entry: PairText, versions: list[Version]) -> dict[str, str]:
    """The fields that differ from the oldest version, each with its words then."""
    then = versions[0][1].entry if versions else entry
    # With two other papers, the pairs were renumbered, and this is not the one that was confirmed.
    if then is entry or not set(then.couple) & set(entry.couple):
        return {}
    names = () if _sides(then) == _sides(entry) else (*fields.PAPERS, *fields.FINDINGS)
    changed = [name for name in names if _said(then, name) != _said(entry, name)]
    if len({then.assessment, entry.assessment} & {*fields.VALUES[fields.ASSESSMENT]}) > 1:
        changed.append(fields.ASSESSMENT)
    return {name: then.text(name) for name in changed if entry.text(name) and then.text(name)}


def _sides(entry: PairText) -> set[tuple[str, str]]:
    return {(_said(entry, f"paper_{side}"), _said(entry, f"{side}_finding")) for side in "ab"}


def _said(entry: PairText, name: str) -> str:
    return entry.text(name).casefold().rstrip(".。")


RULES = unresolved, unconfirmed, disputed, stale_confirmation
