"""A task builds something that is declared out of scope or deferred.

The excluded thing is an entry under a heading such as "Non-Goals" or "Deferred", or is said to be
out of scope. The other side is a task, requirement or goal that has the same words, close
together, and does not hold them back. A phrase that the dossier uses all over is its topic, and
is left alone. A requirement that is struck out or deferred, and whose id is still scheduled, counts
too. So does a file that is said to stay unchanged, and that a task lists among its files.

    ## Non-Goals
    - Offline editing

    ## Tasks
    - [ ] Add offline editing with a local queue

Drop the task, or move the entry back into scope.
"""

from collections.abc import Sequence

from tiebreak.claims.denials import Exclusion, Work, exclusions, holds_back, work
from tiebreak.features.conflicts.scope_files import changed_anyway
from tiebreak.features.conflicts.scope_ids import withdrawn_ids
from tiebreak.findings import Finding, Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.section import Statement
from tiebreak.language.claim import Claim
from tiebreak.language.words import tightest_span
from tiebreak.rules.dispute import Dispute, Side, findings_from, shortened
from tiebreak.rules.probe import search
from tiebreak.rules.rule import Rule

MAX_USES = 4


def check(dossier: Dossier) -> list[Finding]:
    excluded = dossier.collect(exclusions)
    uses = search(dossier, (exclusion.phrase for exclusion in excluded), work)
    # One finding for an entry, on the longest of its phrases that something builds.
    by_entry: dict[Statement, Dispute] = {}
    for exclusion in sorted(excluded, key=lambda each: -len(each.phrase)):
        found = uses.get(exclusion.phrase, ())
        is_rare = 0 < len(found) <= (1 if exclusion.is_fragment else MAX_USES)
        if is_rare and (dispute := dossier.memo(_dispute, exclusion, found)):
            by_entry.setdefault(exclusion.statement, dispute)
    by_subject = {dispute.subject.lower(): dispute for dispute in reversed(by_entry.values())}
    disputes = [*by_subject.values(), *withdrawn_ids(dossier), *changed_anyway(dossier)]
    return findings_from(RULE, dossier, disputes)


def _dispute(exclusion: Exclusion, uses: Sequence[Work]) -> Dispute | None:
    builders = tuple(filter(None, (_builder(exclusion, use) for use in uses)))
    if not builders:
        return None
    thing = shortened(exclusion.written)
    sides = Side(f"not {thing}", (exclusion,), "out of scope"), Side(thing, builders, "planned")
    return Dispute(thing, sides, Severity.INFO)


def _builder(exclusion: Exclusion, use: Work) -> Claim | None:
    statement = use.statement
    if statement.block is exclusion.statement.block or holds_back(statement.text):
        return None
    if len(exclusion.phrase) == 1 and (not use.is_order or not statement.opens_block):
        return None
    if exclusion.is_fragment and not use.is_order:
        return None
    span = tightest_span(statement.text, exclusion.phrase)
    if span is None or span[2] > (
        len(exclusion.phrase) - 1 if use.is_order and not exclusion.is_fragment else 0
    ):
        return None
    builder = Claim(statement, span[0], span[1])
    in_path = statement.text[: builder.start].count("`") % 2 and "`" not in exclusion.written
    return None if "," in builder.written or in_path else builder


RULE = Rule("conflict/scope", Severity.INFO, __doc__, check)
