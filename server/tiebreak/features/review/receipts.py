"""Compares a dossier with the receipts for what a model has read of it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.section import Section
from tiebreak.features.review.excerpts import Line, lines_in
from tiebreak.features.review.parser import Receipt, Review
from tiebreak.features.review.terms import (
    Terms,
    fingerprint,
    identity,
    identity_in,
    terms_in,
    terms_of,
)
from tiebreak.text.digest import digest_of

# Each with the terms that stood there before. A deletion is put down to the line above it.
Changes = dict[Line, Terms]


class Account(Struct):
    """What stands under one heading, against its receipt. A deleted section has no lines."""

    path: str
    heading: str
    lines: Sequence[Line]
    digest: str = ""
    receipt: Receipt | None = None
    changes: Changes = {}
    deleted: list[str] = []  # the fingerprints of lines that were read, and are gone


def accounts_of(
    sections: Iterable[Section], receipts: Sequence[Receipt], standing: Collection[str] = ()
) -> list[Account]:
    """In the order of the text, with each deleted section after the one that it followed.

    A `standing` file has one account for all its sections, which keeps each review small.
    """
    accounts = list(_by_heading(sections, standing))
    left = dict(enumerate(receipts))
    following: dict[int, Account] = {}
    for key in (lambda x: (x.heading, x.digest), lambda x: x.digest, lambda x: x.heading):
        waiting: dict[object, list[int]] = {}
        for number, receipt in left.items():
            waiting.setdefault((receipt.path, key(receipt)), []).append(number)
        for account in accounts:
            if not account.receipt and (numbers := waiting.get((account.path, key(account)))):
                number = numbers.pop(0)
                following[number], account.receipt = account, left.pop(number)
    for account in accounts:
        if not account.receipt and (renamed := _renamed(account, left)) is not None:
            following[renamed], account.receipt = account, left.pop(renamed)
        _compare(account)
    for number, receipt in left.items() if accounts else ():
        above = next((following[n] for n in range(number, -1, -1) if n in following), accounts[0])
        gone = Account(receipt.path, receipt.heading, (), "", receipt, {}, receipt.lines.split())
        if gone.deleted:
            gone.changes = {above.lines[-1]: _after_deleting(above.lines[-1], gone.deleted)}
        accounts.insert(next(n for n, each in enumerate(accounts) if each is above) + 1, gone)
    return accounts


def changes_of(accounts: Iterable[Account]) -> Changes:
    changes: Changes = {}
    for account in accounts:
        for line, before in account.changes.items():
            changes[line] = changes.get(line, before) | before
    return changes


def receipts_for(sections: Iterable[Section], model: str = "", date: str = "") -> list[Receipt]:
    """As if all of them had been read."""
    return [_in_full(account, model, date) for account in _by_heading(sections)]


def receipts_in(review: Review, sections: Sequence[Section]) -> Sequence[Receipt]:
    """Version 1 had one receipt for a whole dossier, which holds while the text is the same."""
    whole = [each for each in review.read if each.sent == "all"]
    digest = whole and digest_of_all(line for each in sections for line in lines_in(each))
    earlier = next((each for each in whole if each.text == digest), None)
    return receipts_for(sections, earlier.model, earlier.date) if earlier else review.sections


def receipt_after(account: Account, read: Collection[Line], model: str, date: str) -> Receipt:
    """Without its findings. A change that was not read stays one."""
    earlier = replace(account.receipt or Receipt("", ""), findings=())
    left = account.changes.keys() - read
    if len(left) == len(account.changes) and account.receipt:
        return replace(earlier, heading=account.heading)
    if not left:
        return _in_full(account, model, date)
    known = set(map(identity_in, earlier.lines.split()))
    kept = [x for x in account.lines if x not in left or identity(x.content) in known]
    lines = " ".join([*(fingerprint(line.content) for line in kept), *account.deleted])
    return Receipt(account.path, account.heading, "", lines, *((model, date) if lines else ()))


def abridged(receipt: Receipt, earlier: Receipt | None, sent: Iterable[Line]) -> Receipt:
    """For a standing file: only the lines that bore on this dossier keep their terms."""
    wanted = {fingerprint(line.content) for line in sent}.union(
        earlier.lines.split() if earlier else ()
    )
    lines = (each if each in wanted else identity_in(each) for each in receipt.lines.split())
    return Receipt(receipt.path, "", receipt.digest, " ".join(lines), is_standing=True)


def digest_of_all(lines: Iterable[Line]) -> str:
    by_path = groupby(lines, lambda line: line.section.path)
    return digest_of("\n".join(f"{p}\n{' '.join(x.wording for x in own)}" for p, own in by_path))


def _by_heading(sections: Iterable[Section], standing: Collection[str] = ()) -> Iterator[Account]:
    for _, together in groupby(sections, lambda x: x.path if x.path in standing else x.home):
        if lines := [line for section in together for line in lines_in(section)]:
            first = lines[0].section
            heading = "" if first.path in standing else " > ".join(first.titles)
            yield Account(first.path, heading, lines, _digest(lines))


def _digest(lines: Sequence[Line]) -> str:
    return digest_of(" ".join(line.content for line in lines))


def _in_full(account: Account, model: str, date: str) -> Receipt:
    lines = " ".join(fingerprint(line.content) for line in account.lines)
    return Receipt(account.path, account.heading, account.digest, lines, model, date)


def _renamed(account: Account, left: dict[int, Receipt]) -> int | None:
    """The receipt in its file that has most of its lines."""
    own = {identity(line.content) for line in account.lines} if left else set()
    shared = {
        number: len(own.intersection(map(identity_in, receipt.lines.split())))
        for number, receipt in left.items()
        if receipt.path == account.path
    }
    best = max(shared, key=shared.__getitem__, default=None)
    return best if best is not None and 2 * shared[best] >= len(own) else None


def _compare(account: Account) -> None:
    receipt, lines = account.receipt, account.lines
    if receipt is None:
        account.changes = dict.fromkeys(lines, frozenset())
    if receipt is None or receipt.digest == account.digest:
        return
    from rapidfuzz.distance import Indel  # slow to load, and few dossiers have a receipt

    old = receipt.lines.split()
    steps = Indel.opcodes([*map(identity_in, old)], [identity(line.content) for line in lines])
    for is_same, run in groupby(steps, lambda step: step.tag == "equal"):
        first, last = (together := list(run))[0], together[-1]
        if is_same:
            continue
        gone = old[first.src_start : last.src_end]
        account.deleted += gone
        before = list(map(terms_in, gone))
        unpaired = dict(enumerate(gone))
        for line in lines[first.dest_start : last.dest_end]:
            now = terms_of(line.wording)
            closest = max(range(len(gone)), key=lambda n: len(before[n] & now), default=None)
            account.changes[line] = frozenset() if closest is None else before[closest]
            unpaired.pop(closest or 0, None)
        if unpaired:
            anchor = lines[max(last.dest_end - 1, 0)]
            known = account.changes.get(anchor)
            account.changes[anchor] = _after_deleting(anchor, unpaired.values(), known)


def _after_deleting(anchor: Line, gone: Iterable[str], before: Terms | None = None) -> Terms:
    own = terms_of(anchor.wording) if before is None else before
    return own.union(*map(terms_in, gone))
