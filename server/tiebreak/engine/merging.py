"""One disagreement is one finding, however many rules see it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tiebreak.findings import Finding, Fix, Location, Position, Severity, by_place

# Where two rules report the same words, the one with the more exact evidence speaks.
_PRECEDENCE = ("conflict/count", "conflict/quantity", "conflict/stance", "conflict/choice")
_STALE, _CHOICE, _STANCE = "conflict/stale", "conflict/choice", "conflict/stance"
_MAX_COMPARED = 50
_SEVERITIES = tuple(Severity)


def merged(findings: list[Finding]) -> list[Finding]:
    kept = [*dict.fromkeys(finding for finding in findings if finding.conflict is None)]
    by_line: dict[tuple[str, int], list[int]] = {}
    for finding in sorted((each for each in findings if each.conflict), key=_rank):
        # Any number of findings may share a line. Twins then meet on their other one.
        lines = dict.fromkeys((at.path, at.line) for at in finding.locations)
        near = (i for line in lines for i in by_line.get(line, ())[:_MAX_COMPARED])
        twin = next((i for i in near if _same_disagreement(kept[i], finding)), None)
        if twin is None:
            for line in lines:
                by_line.setdefault(line, []).append(len(kept))
            kept.append(finding)
        elif finding.rule == _STALE:
            fixes = _one_action(kept[twin], finding)
            kept[twin] = replace(_with_places_of(kept[twin], finding), fixes=fixes)
    return _with_rejections_joined(kept)


def _one_action(kept: Finding, stale: Finding) -> tuple[Fix, ...]:
    """The edit shows which side is meant. Its update stands, if it reaches all the rule's lines."""
    passages = (
        p for each in (stale.conflict.positions if stale.conflict else ()) for p in each.passages
    )
    edited = [each.at for each in passages if not each.changed_to]
    towards = (fix for fix in kept.fixes if not any(_overlaps(e.at, edited) for e in fix.edits))
    own, update = next(towards, None), next(iter(stale.fixes), None)
    reached = [each.at for each in (*update.edits, *update.doubtful)] if update else []
    if own is None or all(_overlaps(each.at, reached) for each in own.edits):
        return stale.fixes
    return (replace(own, follows_an_edit=True), *stale.fixes[1:])


def _with_rejections_joined(findings: list[Finding]) -> list[Finding]:
    """`A here but B there` and `A is adopted here but rejected there` are one disagreement."""
    choice_at: dict[tuple[str, int, int], int] = {
        (at.path, at.line, at.column): index
        for index, finding in enumerate(findings)
        if finding.rule == _CHOICE
        for at in finding.locations
    }
    if not choice_at:
        return findings
    joined: dict[int, Finding] = dict(enumerate(findings))
    for index, stance in enumerate(findings):
        if stance.rule == _STANCE:
            places = ((at.path, at.line, at.column) for at in stance.locations)
            if (choice := next((choice_at[p] for p in places if p in choice_at), None)) is not None:
                joined[choice] = _with_places_of(joined[choice], joined.pop(index))
    return list(joined.values())


def _rank(finding: Finding) -> tuple[bool, int, int, object]:
    """The place comes last, since an index lists its groups in the order of their edits."""
    known = finding.rule in _PRECEDENCE
    precedence = _PRECEDENCE.index(finding.rule) if known else len(_PRECEDENCE)
    return (
        finding.rule == _STALE,
        _SEVERITIES.index(finding.severity),
        precedence,
        by_place(finding),
    )


def _same_disagreement(kept: Finding, other: Finding) -> bool:
    """True when two of the other's places are already reported; for an edit, one on each side."""
    known = kept.locations[:_MAX_COMPARED]
    if other.rule == _STALE and other.conflict:
        shown = set(other.locations)  # an edit's sure and doubtful lines are two findings
        sides = [
            replace(side, passages=tuple(each for each in side.passages if each.at in shown))
            for side in other.conflict.positions
        ]
        return kept.rule != _STALE and all(_stands_at(side, known) for side in sides)
    return sum(_overlaps(at, known) for at in other.locations[:_MAX_COMPARED]) >= 2


def _with_places_of(kept: Finding, other: Finding) -> Finding:
    """The first finding, with the further places that the other revealed, each on its side."""
    if kept.conflict is None or other.conflict is None:
        return kept
    further = {
        at: other.message_at(index)
        for index, at in enumerate(other.locations)
        if not _overlaps(at, kept.locations)
    }
    positions = list(kept.conflict.positions)
    sides = {side: _index_of(side, positions) for side in other.conflict.positions}
    free = [index for index in range(len(positions)) if index not in sides.values()]
    for side, known in sides.items():
        # A rejection of one option stands with its rival: the one in its own file, if any.
        path = side.passages[0].at.path
        rivals = sorted(free, key=lambda i: all(p.at.path != path for p in positions[i].passages))
        if (index := next(iter(rivals), None) if known is None else known) is not None:
            more = (passage for passage in side.passages if passage.at in further)
            passages = (*positions[index].passages, *more)
            positions[index] = replace(positions[index], passages=passages)
    messages = kept.side_messages or (kept.message,) * len(kept.locations)
    return replace(
        kept,
        severity=min(kept.severity, other.severity, key=_SEVERITIES.index),
        locations=(*kept.locations, *further),
        side_messages=(*messages, *further.values()),
        conflict=replace(kept.conflict, positions=tuple(positions)),
    )


def _index_of(side: Position, positions: Sequence[Position]) -> int | None:
    places = [passage.at for passage in side.passages[:_MAX_COMPARED]]
    return next((i for i, each in enumerate(positions) if _stands_at(each, places)), None)


def _stands_at(position: Position, places: Sequence[Location]) -> bool:
    return any(_overlaps(passage.at, places) for passage in position.passages)


def _overlaps(at: Location, places: Sequence[Location]) -> bool:
    return any(
        at.path == known.path
        and (at.line, at.column) < (known.end_line, known.end_column)
        and (known.line, known.column) < (at.end_line, at.end_column)
        for known in places
    )
