"""The synthesis as a kind of document: it quotes its reports, and holds them together."""

from tiebreak.documents.feature_kinds import FeatureKind
from tiebreak.features.synthesis.parser.seal import SEAL_OPENING, is_as_sealed
from tiebreak.text.patterns import regex
from tiebreak.text.traces import has_trace

_MERGED_REVIEWS = regex(
    r"\n#[\W\d_]{1,16}(?i:verdict\ssummary|individual\sagent\sreports)\b"
    r"|\n<!-- Written by tiebreak synth"
)
_BESIDE_A_SYNTHESIS = regex(r"(?:^|/)(?:findings\.json|synthesis\.md\.verdict)$")

SYNTHESIS = FeatureKind(
    is_derived=lambda text: SEAL_OPENING in text,
    source_of=lambda path: "synthesis.md" if _BESIDE_A_SYNTHESIS.search(path) else None,
    seal=SEAL_OPENING,
    only_quotes=is_as_sealed,
    merges_reports=lambda text: has_trace(text, _MERGED_REVIEWS),
)
