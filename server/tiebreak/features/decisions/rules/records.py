"""The rules that read one record, and nothing else. A function's docstring documents its rule."""

from collections.abc import Callable, Iterator
from inspect import cleandoc

from tiebreak.documents.markers import Key
from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.decisions.parser.choice_names import (
    choice_named,
    choices_on,
    in_a_sentence,
    index_of,
)
from tiebreak.features.decisions.parser.record import Record, number_of
from tiebreak.features.decisions.store import own_ledger
from tiebreak.findings import Edit, Finding, Fix, Location, Severity
from tiebreak.text.escaping import escape_markdown, shortened

MAX_VALUE = 60  # characters, in the title of an action
_Check = Callable[[Record], Iterator[Finding]]


def _on_each_record(name: str, severity: Severity) -> Callable[[_Check], Rule]:
    def rule_for(findings_in: _Check) -> Rule:
        def check(snapshot: Snapshot) -> Iterator[Finding]:
            for record in own_ledger.of(snapshot).records:
                yield from findings_in(record)

        return Rule(name, severity, cleandoc(findings_in.__doc__ or ""), check)

    return rule_for


@_on_each_record("record/id", Severity.ERROR)
def wrong_id(record: Record) -> Iterator[Finding]:
    """A record's title has another id than its file name.

        CON-007.md:  # CON-006: Upload timeout

    This happens when a record is copied to start a new one. Plans and the state file go by the file
    name, so a reader who trusts the title is misled.

    Change the title, or rename the file.
    """
    for at in record.titled[:1]:
        if number_of(at.quote) != record.number:
            fix = Fix(f"Change the title to {record.id}", (Edit(at, record.id),), safe=True)
            message = f"The title says {at.quote}, but the file name says {record.id}"
            yield wrong_id.finding(message, at, fixes=[fix])


@_on_each_record("record/open", Severity.INFO)
def waiting(record: Record) -> Iterator[Finding]:
    """A record is waiting for a decision.

    Work that depends on it should wait too. To make CI fail until someone decides, raise this rule
    in `tiebreak.toml`:

        [severity]
        "record/open" = "error"

    Decide from the record's or the conflict's quick fixes, or with `tiebreak decide`.
    """
    if not record.is_decided:
        about = f": {record.title}" if record.title else ""
        yield waiting.finding(f"{record.id} is waiting for a decision{about}", record.status_at)


@_on_each_record("record/reason", Severity.HINT)
def no_reason(record: Record) -> Iterator[Finding]:
    """A decision or a dismissal gives no reason.

    The next reader will want to know why. An editor that cannot ask you for a reason leaves a blank
    for it, and this finding points to that blank.

    Fill in the record's **Rationale**, or the marker's `why="…"`.
    """
    rationale = record.part("rationale")
    if record.is_decided and rationale and not record.filled("rationale"):
        yield no_reason.finding(f"Say why {record.id} was decided so", record.place_of(rationale))


@_on_each_record("record/undecided", Severity.WARNING)
def undecided(record: Record) -> Iterator[Finding]:
    """A decision picks nothing, or a record says Resolved with nothing decided.

        **Verdict**: Ask legal first

        **Status**: Resolved
        **Decision**: [pending]

    Nobody can build from that, so the conflict or record stays open. A ticked box decides, and so
    do words that clearly pick one position, such as `B`, `Prefer B` or `Use 5 seconds, because…`.
    This is only a hint on an entry whose conflict is not open.

    The fixes put a position, a synthesis or another direction before your words. A record with no
    decision can also be set back to Open.
    """
    if record.choice or record.ticked:
        return
    if record.written:
        yield unclear(record.place_of(record.written), record.key, record.id)
    elif record.says_resolved:
        fix = Fix("Set the status back to Open", (Edit(record.status_at, "Open"),))
        message = f"{record.id} is marked as resolved, but its decision is not filled in"
        yield undecided.finding(message, record.status_at, fixes=[fix])


def unclear(at: Location, key: Key, what: str, severity: Severity | None = None) -> Finding:
    """`at` is what follows the label on its line. The author's words stay, as the reason."""
    fixes = []
    for choice in choices_on(key):
        opening = escape_markdown(choice_named(choice, key)) + (
            ":" if index_of(choice) is None else "."
        )
        text = f"{opening} {at.quote}" if at.quote else f" {opening}"
        title = f"Decide for {shortened(in_a_sentence(choice, key), MAX_VALUE)}"
        fixes.append(Fix(title, (Edit(at, text),)))
    message = f"This does not clearly pick one position, so {what} is not decided"
    return undecided.finding(message, at, fixes=fixes, severity=severity)


@_on_each_record("record/unfinished", Severity.WARNING)
def unfinished(record: Record) -> Iterator[Finding]:
    """A decision was begun by hand, and is not yet recorded.

        - [x] Accept Position B

    A box is ticked or the decision is filled in, but the record is still open. The plan, the state
    file and the log know nothing of it, and its tasks stay blocked. Where the box and the words
    differ, the box counts, and there is a fix for each.

    The fix completes the decision. So does `tiebreak decide CON-NNN --why TEXT`.
    """
    ticked = [box.at for box in record.ticked]
    if ticked and not record.choice:
        yield unfinished.finding(f"{record.id} has {len(ticked)} boxes ticked. Keep one", *ticked)
    elif record.written and record.contradicts_itself:
        choices = {c: in_a_sentence(c, record.key) for c in (record.choice, record.said)}
        boxed, said = choices.values()
        message = f"{record.id} says {said}, but the box for {boxed} is ticked, and counts"
        fixes = (_fix(record, f"Record the decision for {w}", c) for c, w in choices.items())
        yield unfinished.finding(message, record.place_of(record.written), *ticked, fixes=fixes)
    elif record.choice and not (record.is_decided and record.written):
        begun = "its decision filled in" if record.said else "a box ticked"
        message = f"{record.id} has {begun}, but the decision is not yet recorded"
        fix = _fix(record, f"Complete the decision of {record.id}")
        at = record.status_at if record.said else ticked[0]
        yield unfinished.finding(message, at, fixes=[fix])


def _fix(record: Record, title: str, choice: str = "") -> Fix:
    return Fix(title, (), "decide", (record.path, choice, record.filled("rationale")))


RULES = wrong_id, waiting, no_reason, undecided, unfinished
