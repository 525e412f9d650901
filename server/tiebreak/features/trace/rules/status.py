"""One story or phase has two statuses.

A BMAD story's own `Status` is compared with its entry in `sprint-status.yaml`. A GSD phase's box,
heading and row in `ROADMAP.md` are compared with each other and with `STATE.md`. Different words
for one stage, such as `done` and `Complete`, agree, and a status that is not understood is left
alone. A phase that has begun in one place and not in another is only an info.

    Status: review

    development_status:
      1-1-hold-seat: done

Agents choose the next piece of work from these files, and will skip this one or do it twice.

Find out which is true, and correct the other.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from tiebreak.documents.kinds import stem_of
from tiebreak.documents.spans import locate
from tiebreak.documents.standing import story_of
from tiebreak.documents.statuses import Stage, stage_of, status_of
from tiebreak.documents.task_ids import Key
from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot
from tiebreak.features.trace.parser.phases import Said, stages_in
from tiebreak.features.trace.parser.sprints import is_sprint_status, listed_status
from tiebreak.findings import Finding, Location, Severity
from tiebreak.text.escaping import one_line, shortened

_MAX_STATUS = 40


def check(dossier: Snapshot) -> Iterator[Finding]:
    yield from _of_stories(dossier)
    if dossier.name.rpartition("/")[2] == ".planning":
        yield from _of_phases(dossier)


def _of_stories(dossier: Snapshot) -> Iterator[Finding]:
    for path in filter(is_sprint_status, dossier.companions):
        for document in dossier.documents:
            story, own = story_of(document.path), status_of(document)
            listed = story and listed_status(document.path, path, dossier.companions[path])
            if story and own and listed:
                stages = {stage_of(own.value), stage_of(listed.quote)}
                if len(stages) == 2 and None not in stages:
                    sides = (own.at.written, locate(dossier, own.at)), (listed.quote, listed)
                    yield _finding(f"Story {story[0]}.{story[1]}", *sides)


def _of_phases(dossier: Snapshot) -> Iterator[Finding]:
    by_phase: dict[Key, list[Said]] = defaultdict(list)
    for document in dossier.documents:
        for said in document.collect(stages_in) if _tracks_phases(document.path) else ():
            by_phase[said.phase].append(said)
    for phase, every in by_phase.items():
        if max(Counter((each.at.section.path, each.source) for each in every).values()) > 1:
            continue
        done = [each for each in every if each.stage is Stage.DONE]
        one = done or [each for each in every if each.stage is Stage.UNDER_WAY]
        rest = (each for each in every if each.stage is not Stage.DONE)
        other = [each for each in rest if done or each.stage is Stage.NOT_BEGUN]
        if one and other:
            pair = max(
                ((a, b) for a in one for b in other),
                key=lambda pair: pair[0].at.section.path != pair[1].at.section.path,
            )
            sides = sorted(((_words(x), locate(dossier, x.at)) for x in pair), key=lambda x: x[1])
            name = f"Phase {'.'.join(map(str, phase.number))}"
            yield _finding(name, *sides, severity=Severity.WARNING if done else Severity.INFO)


def _tracks_phases(path: str) -> bool:
    return stem_of(path) in ("roadmap", "state") and "/research/" not in path


def _words(said: Said) -> str:
    if said.source == "box":
        return "ticked" if said.stage else "not ticked"
    return said.at.written


def _finding(
    name: str, *sides: tuple[str, Location], severity: Severity = Severity.WARNING
) -> Finding:
    words = [shortened(one_line(each), _MAX_STATUS) for each, _ in sides]
    places = tuple(at for _, at in sides)
    messages = tuple(
        f"{name} is “{words[here]}” here but “{words[1 - here]}” in {places[1 - here].brief}"
        for here in (0, 1)
    )
    return Finding(RULE.name, severity, messages[0], places, side_messages=messages)


RULE = Rule("trace/status", Severity.WARNING, __doc__, check)
