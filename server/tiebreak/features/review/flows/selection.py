"""Which dossiers a review takes, and what it reads of each."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tiebreak.documents.document import Document
from tiebreak.documents.grouping import Layout
from tiebreak.engine.registry import is_finished
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.review.coverage import accounts_in, awaiting_a_verdict, unread_in
from tiebreak.features.review.flows.background import Background
from tiebreak.features.review.flows.reading import Reading, sendable
from tiebreak.features.review.flows.related import with_related
from tiebreak.features.review.flows.upkeep import findings_of_others, review_in
from tiebreak.features.review.parser import Review
from tiebreak.features.review.receipts import Changes, accounts_of, changes_of, receipts_for
from tiebreak.features.review.store import stored
from tiebreak.models.gate import Banned, Gate
from tiebreak.workspace.workspace import Workspace

_MANY = 20  # changed lines of standing documents, above which the dossier is read anew
_CANDIDATE_TOKENS = 6000  # of background, from which the lines for an edit are picked


class Extent(Struct, frozen=True):
    """By default, all that no model has read yet."""

    is_again: bool = False  # also what one has read
    # Only what differs from these. A file that is not here is unchanged, and None means new.
    earlier: Mapping[str, Document | None] | None = None
    is_alone: bool = False  # an edit is not compared with other dossiers, which is slow


def layouts_to_review(workspace: Workspace, path: str) -> list[Layout]:
    """A file's own dossier, or the dossiers that have a file of their own in a folder."""
    if not _is_folder(workspace, path):
        return workspace.layouts_of(path)[:1]
    inside = set(workspace.files.under(path))
    return [layout for layout in workspace.layouts_under(path) if inside.intersection(layout.own)]


def layouts_touched(workspace: Workspace, path: str) -> list[Layout]:
    """For a review of changes: an edit to a shared file bears on each dossier that has it."""
    if _is_folder(workspace, path):
        return layouts_to_review(workspace, path)
    return workspace.layouts_about(path)


def passed_over(workspace: Workspace, layouts: Sequence[Layout], *named: str) -> list[Layout]:
    """The finished ones, but for those whose own file or folder is named."""
    return [
        layout
        for layout in layouts
        if not any(x in layout.own or f"{x}/".startswith(f"{layout.name}/") for x in named)
        if not layout.stays_open and is_finished(workspace, layout)
    ]


def readings_of(
    workspace: Workspace,
    layouts: Sequence[Layout],
    extent: Extent = Extent(),  # noqa: B008
) -> list[Reading]:
    """One for each dossier that has text to send. Raises `Banned` if no file may be sent."""
    gate = Gate.of(workspace)
    own = [path for layout in layouts for path in layout.own]
    withheld = gate.withheld(own)
    if own and withheld.keys() >= {*own}:
        raise Banned(withheld[own[0]])
    found = (
        _reading(workspace, gate, x, extent) for x in layouts if not withheld.keys() >= {*x.own}
    )
    readings = [reading for reading in found if reading.everything]
    readings += _visitors(workspace, gate, layouts)
    # A dossier that stays here as a whole has no reading to say so, and the first speaks for it.
    unsaid = {p: why for p, why in withheld.items() if all(p not in r.withheld for r in readings)}
    return [replace(r, withheld={**r.withheld, **unsaid}) for r in readings[:1]] + readings[1:]


def _visitors(workspace: Workspace, gate: Gate, layouts: Sequence[Layout]) -> Iterator[Reading]:
    """With nothing to read: other dossiers whose findings have a side here, and need a verdict."""
    own = {path for layout in layouts for path in layout.own}
    for other in dict.fromkeys(x for path in sorted(own) for x in workspace.visitors_of(path)):
        if other in layouts:
            continue
        dossier = workspace.snapshot(other)
        review = stored.of(dossier)
        if not isinstance(review, str):
            waiting = awaiting_a_verdict(review, dossier)
            if any(side.path in own for report, _ in waiting for side in report.sides):
                yield _reading(workspace, gate, other, Extent(earlier={}))


def _is_folder(workspace: Workspace, path: str) -> bool:
    return path not in workspace.files.unsaved and (workspace.root / path).is_dir()


def _reading(workspace: Workspace, gate: Gate, layout: Layout, extent: Extent) -> Reading:
    dossier = workspace.snapshot(layout)
    review = review_in(dossier)
    everything, withheld = sendable(gate, dossier)
    changes = _changes(dossier, review, withheld, extent)
    outside = sum(line.section.path not in layout.paths for line in changes)
    is_whole = 2 * (len(changes) - outside) > len(everything) or outside > _MANY
    with_neighbours = is_whole or bool(changes and not extent.is_alone)
    background = Background(workspace, gate, dossier, with_neighbours=with_neighbours)
    if is_whole:
        excerpts = unread = [*everything, *background.for_all_of(everything)]
    else:
        all_of_it = (*everything, *background.excerpts)
        wanted = {each: changes[each.content] for each in all_of_it if each.content in changes}
        unread = [*wanted]
        near = {*unread, *background.bearing_on(unread, _CANDIDATE_TOKENS)} if unread else ()
        excerpts = with_related(
            wanted, [*everything, *filter(near.__contains__, background.excerpts)]
        )
    dossier = replace(dossier, outside={**dossier.outside, **background.documents})
    reading = Reading("review", gate, layout, dossier, everything, excerpts, review, withheld)
    return replace(
        reading,
        unread=frozenset(unread),
        is_whole=is_whole,
        background=background.excerpts,
        elsewhere=findings_of_others(workspace, layout) if excerpts else (),
    )


def _changes(
    dossier: Snapshot, review: Review, withheld: Mapping[str, str], extent: Extent
) -> Changes:
    known = replace(review, sections=(), read=()) if extent.is_again else review
    unread = unread_in(dossier, accounts_in(dossier, known, withheld))
    if extent.earlier is None:
        return unread
    edited: Changes = {}
    for path, before in extent.earlier.items():
        if now := dossier.by_path.get(path):
            receipts = receipts_for(before.sections if before else ())
            edited |= changes_of(accounts_of(now.sections, receipts))
    return {line: before for line, before in edited.items() if line in unread}
