"""Two reviewers recommend fixes that cannot both be made.

One adds or keeps what the other removes, raises what the other lowers, or merges what the other
splits. It is a warning when their findings are about one place or one issue, and info otherwise.

    **Fix:** Add a cache for signed links.
    **Fix:** Remove the cache.

Request a tiebreaker, or decide and record it. Once the synthesis has an entry for it under
Conflicts, `synthesis/unsettled` speaks for that entry instead.
"""

from collections.abc import Iterator, Sequence

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.dispute import Dispute
from tiebreak.engine.rule import Rule
from tiebreak.features.synthesis.parser.disagreements import Disagreement, disagreements_in
from tiebreak.features.synthesis.parser.rounds import rounds_of
from tiebreak.features.synthesis.rules.directives import Opposition, oppositions_in
from tiebreak.features.synthesis.rules.likeness import telling_words
from tiebreak.features.synthesis.rules.sides import between_reviewers, side_of
from tiebreak.findings import Finding, Severity


def check(dossier: Dossier) -> Iterator[Finding]:
    rounds = rounds_of(dossier)
    syntheses = (each.synthesis for each in rounds if each.synthesis)
    entries = [entry for document in syntheses for entry in document.collect(disagreements_in)]
    for reports in dict.fromkeys((*each.reports,) for each in rounds):
        for opposition in dossier.memo(oppositions_in, reports):
            if not _has_an_entry(opposition, entries):
                sides = tuple(side_of([span]) for _, span in opposition.sides)
                severity = Severity.WARNING if opposition.is_firm else Severity.INFO
                about = f"The fix for {opposition.subject}"
                dispute = Dispute(opposition.subject, sides, severity, about=about)
                yield between_reviewers(RULE, dossier, dispute)


def _has_an_entry(opposition: Opposition, entries: Sequence[Disagreement]) -> bool:
    subject = telling_words(opposition.subject)
    return any(
        subject <= telling_words(" ".join([entry.span.words, *(v.span.words for v in entry.views)]))
        for entry in entries
    )


RULE = Rule("synthesis/opposite-fixes", Severity.WARNING, __doc__, check)
