"""No model has read this text. It is off unless you give it a severity.

Rules find few of the conflicts in a plan, so a quiet check of text that no model has read proves
little. With this in `tiebreak.toml`, `check` fails until someone has run `tiebreak review` and
committed `.pic/reviews/`. CI then needs no model or key of its own.

    [severity]
    "review/unread" = "warning"

It reports each file's first unread line, and findings that still wait for their second reading.
Finished dossiers are passed over. Run `tiebreak review` to clear it.
"""

from collections.abc import Iterator
from itertools import groupby

from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.review.coverage import accounts_in, awaiting_a_verdict, is_done, unread_in
from tiebreak.features.review.excerpts import size_of
from tiebreak.features.review.parser import VERSION, Review
from tiebreak.features.review.pins import places_of
from tiebreak.features.review.store import stored
from tiebreak.findings import Finding, Location, Severity
from tiebreak.text.phrases import counted


def check(snapshot: Snapshot) -> Iterator[Finding]:
    if is_done(snapshot):
        return
    review = stored.of(snapshot)
    if isinstance(review, str):
        review = Review(version=VERSION, dossier=snapshot.name)
    changes, own = unread_in(snapshot, accounts_in(snapshot, review)), snapshot.layout.own
    by_file = groupby(sorted(changes, key=lambda x: x.section.path), lambda x: x.section.path)
    for path, together in by_file:
        lines = list(together)
        if path in own:
            first, text = min((snapshot.first_line_of(x.section) + x.offset, x.text) for x in lines)
            text = text.partition("\n")[0]
            at, where = Location(path, first, 1, first, len(text) + 1, text), "this file"
        else:  # the finding is this dossier's, and that file has others
            at, where = Location(snapshot.home or own[0], 1, 1, 1, 1), path
        count = counted(size_of(lines), "line")
        yield RULE.finding(f"No model has read {count} of {where}. Run `tiebreak review`", at)
    if waiting := awaiting_a_verdict(review, snapshot):
        report, _ = waiting[0]
        places = places_of(report, snapshot)
        yield RULE.finding(
            f"No second reading has judged {counted(len(waiting), 'finding')} of a model. "
            "Run `tiebreak review`",
            next((at for at in places if at.path in own), places[0]),
        )


RULE = Rule("review/unread", Severity.WARNING, __doc__, check)
