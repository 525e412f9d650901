"""A kind of document that only a feature can recognise."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from tiebreak.documents.section import Section
from tiebreak.text.blocks import Block


class Membership(Struct, frozen=True):
    """What grouping needs to know of a file that is of such a kind."""

    is_whole: bool  # if so, it joins no plan's dossier; else only a part of it is of the kind
    source: str | None  # the file that it answers, as written; empty if there is said to be none


class FeatureKind(Struct, frozen=True, eq=False):
    """Its text reports what others hold, so no rule takes that for a claim."""

    # From a text and its sections' texts: which of those sections are of this kind.
    extent: Callable[[str, Sequence[str]], range] | None = None
    membership: Callable[[str, str], Membership | None] | None = None  # from a path and its text
    # True for a text that may quote the files it links to, and so is as private as they are.
    is_derived: Callable[[str], bool] | None = None
    source_of: Callable[[str], str | None] | None = None  # the same by a file's path: its neighbour

    tag: str = ""  # in capitals: the sections under a heading with it have no statements
    blocks: Callable[[Section], Iterable[Block]] | None = None  # these have no statements either
    openings: tuple[str, ...] = ()  # of its fences, before which a long section is cut
    makes_research: Callable[[str], bool] | None = None  # of a text that is of no other kind
    seal: str = ""  # near the top of a file that is of this kind as a whole
    only_quotes: Callable[[str], bool] | None = None  # if so, a review has nothing to read in it
    merges_reports: Callable[[str], bool] | None = None  # if so, its neighbours are one dossier
