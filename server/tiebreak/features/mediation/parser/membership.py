"""The conclusion as a kind of document: how much of a file it is, and the brief that it names."""

from tiebreak.documents.feature_kinds import FeatureKind, Membership
from tiebreak.documents.kinds import is_project_file
from tiebreak.documents.links import path_in
from tiebreak.features.mediation.parser.outline import extent, opens_as_conclusion
from tiebreak.text.patterns import regex
from tiebreak.text.traces import has_trace

_BRIEF_LINE = regex(r"(?im)^[-*+•>_\s]{0,12}(?:research |interview )?brief[*_ ]*:(?P<value>.*)")
_SCORING = regex(r"eighted\s{1,9}[Tt]otal"), regex(r"coring\s{1,9}[Tt]able")


def membership_of(path: str, text: str) -> Membership | None:
    is_whole = opens_as_conclusion(text)
    # A table outside a conclusion needs weights in per cent, which spares most files the search.
    if is_whole is None and not ("%" in text and has_trace(text, *_SCORING)):
        return None
    if is_project_file(path) and ("template" in path.lower() or not is_whole):
        return None
    line = _BRIEF_LINE.search(text)
    return Membership(bool(is_whole), path_in(line["value"]) if line else None)


def _is_derived(text: str) -> bool:
    return opens_as_conclusion(text) is not None or has_trace(text, *_SCORING)


CONCLUSION = FeatureKind(extent, membership_of, _is_derived)
