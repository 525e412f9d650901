"""An entry under a synthesis's Conflicts heading is not settled.

Each view is one side of an ordinary conflict, and where a report has the same words, they are
marked too. It is a warning in a review, or when the entry says that it is open, and info
otherwise. "None" is no entry, and a difference of severities settles itself.

    - **Link cache**
      - performance: add a cache for signed links
      - security: never cache signed links

Request a tiebreaker, escalate it, or add a line such as `Resolution: no cache, since …`.
"""

from collections.abc import Iterator

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.lines import words_of
from tiebreak.documents.quotes import spans_of
from tiebreak.documents.spans import Span, locate
from tiebreak.engine.dispute import Dispute, shortened
from tiebreak.engine.registry import takes_no_side
from tiebreak.engine.rule import Rule
from tiebreak.features.synthesis.parser.disagreements import Disagreement, View, disagreements_in
from tiebreak.features.synthesis.parser.report import agent_of
from tiebreak.features.synthesis.parser.rounds import Round, rounds_of
from tiebreak.features.synthesis.rules.sides import between_reviewers, side_of
from tiebreak.findings import Finding, Severity
from tiebreak.language.words import COMMON, spelled, words

# How `synthesize` lists a conflict that has a finding of its own, and must not get a second.
_FLAGGED = "(unresolved, and flagged in the reports)"


def check(dossier: Dossier) -> Iterator[Finding]:
    for each in rounds_of(dossier):
        entries = each.synthesis.collect(disagreements_in) if each.synthesis else ()
        if entries and each.synthesis and not takes_no_side(each.synthesis):
            for entry in entries:
                if not entry.is_settled and not entry.span.words.endswith(_FLAGGED):
                    yield from _findings(dossier, each, entry)


def _findings(dossier: Dossier, within: Round, entry: Disagreement) -> Iterator[Finding]:
    by_agent = {agent_of(source.path).lower(): source for source in within.sources}
    quoted: dict[str, list[Span]] = {}
    for view in entry.views:
        source = by_agent.get(view.holder.lower())
        spans = [view.span, *(dossier.memo(_in_report, view, source) if source else ())]
        quoted.setdefault(words_of(view.span).lower(), []).extend(spans)
    if len(quoted) < 2:
        if entry.says_open:
            message = (
                "This conflict is not settled. To decide it, list each reviewer's view below it"
            )
            yield RULE.finding(message, locate(dossier, entry.span), severity=Severity.INFO)
        return
    subject = shortened(entry.subject or _subject(entry))
    severity = Severity.WARNING if within.is_review or entry.says_open else Severity.INFO
    sides = tuple(map(side_of, quoted.values()))
    dispute = Dispute(subject, sides, severity, about=f"On “{subject}”, the view")
    yield between_reviewers(RULE, dossier, dispute)


def _in_report(view: View, report: Document) -> list[Span]:
    quote = words_of(view.span)
    found = [span for section in report.sections for span in spans_of(quote, section)]
    return found[:1] if len(found) == 1 or len(quote.split()) > 2 else []


def _subject(entry: Disagreement) -> str:
    first, second = (words_of(view.span) for view in entry.views[:2])
    return " ".join(spelled(first, words(first) & words(second) - COMMON)) or "the fix"


RULE = Rule("synthesis/unsettled", Severity.WARNING, __doc__, check)
