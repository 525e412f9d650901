"""The conclusion as a kind of document: how much of a file it is, and the brief that it names."""

from tiebreak.documents.feature_kinds import FeatureKind, Membership
from tiebreak.documents.kinds import is_project_file
from tiebreak.documents.links import path_in
from tiebreak.features.mediation.parser.outline import extent, opens_as_conclusion
from tiebreak.text.patterns import regex

_BRIEF_LINE = regex(r"(?im)^[-*+•>_\s]{0,12}(?:research |interview )?brief[*_ ]*:(?P<value>.*)")


def membership_of(path: str, text: str) -> Membership | None:
    is_whole = opens_as_conclusion(text)
    if is_whole is None or (is_project_file(path) and ("template" in path.lower() or not is_whole)):
        return None
    line = _BRIEF_LINE.search(text)
    return Membership(is_whole, path_in(line["value"]) if line else None)


CONCLUSION = FeatureKind(extent, membership_of, lambda text: opens_as_conclusion(text) is not None)
