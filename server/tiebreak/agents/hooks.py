"""When an agent is told something, and when it is left alone.

Most events concern no plan. So the rules, which are slow to load, are imported only once one does.
"""

from collections.abc import Sequence
from contextlib import suppress

from tiebreak.agents import turns
from tiebreak.agents.edits import Edited
from tiebreak.agents.events import Event, Moment
from tiebreak.agents.journal import NoJournal, journal_of
from tiebreak.engine.failures import failures_in_words, noting_failures
from tiebreak.outcome import ActionError
from tiebreak.text.source import Source
from tiebreak.workspace.git import GitError
from tiebreak.workspace.root import absolute, find_root, way_to

OPENING = "Tiebreak: "


def remark_on(event: Event, edited: Sequence[Edited], *, with_review: bool) -> str:
    """Empty where there is nothing to say. An `ActionError` is for the user, not the agent."""
    with noting_failures() as failures:
        if event.moment is Moment.PROMPT:
            lines = _on_prompt(event)
        elif event.moment is Moment.EDIT:
            lines = _after_edit(event, edited)
        elif event.moment is Moment.PLAN:
            lines = _before_plan(event)
        else:
            lines = _on_stop(event, with_review)
    gaps = failures_in_words(failures)
    if gaps and not lines:
        raise ActionError(" ".join(gaps))
    return OPENING + "\n".join([*lines, *gaps]) if lines else ""


def _on_prompt(event: Event) -> list[str]:
    # Cursor hands a hook's remark on as the next prompt, and that begins no turn of the user's.
    if OPENING not in str(event.prompt):
        with journal_of(event.session) as journal:
            turns.begin_turn(journal, event.folders)
            journal.memory.hears_prompts = True
            journal.memory.has_held_up_stop = journal.memory.has_held_up_plan = False
    return []


def _after_edit(event: Event, edited: Sequence[Edited]) -> list[str]:
    folder, files = event.folders[0], {absolute(each.file): each for each in edited}
    known = {file: x.undo(Source(turns.text_in(file)).text) for file, x in files.items()}
    with suppress(NoJournal), journal_of(event.session) as journal:
        for file, each in files.items():
            if known[file] is None:
                known[file] = turns.last_seen(journal, absolute(each.moved_from or file))
            turns.note_edit(journal, file, known[file])
    earlier = {file: text for file, text in known.items() if text is not None}
    unsure = [file for file, each in files.items() if known[file] is None and each.may_be_new]
    for file in unsure:
        earlier[file] = ""
        with suppress(GitError):
            committed = turns.as_committed(find_root(file, folder), [file])
            earlier[file] = committed.get(file, turns.text_in(file))
    earlier = {file: text for file, text in earlier.items() if text != turns.text_in(file)}
    if not earlier:
        return []
    from tiebreak.agents import remarks

    return remarks.on_edit(earlier, folder, is_certain=not unsure)


def _on_stop(event: Event, with_review: bool) -> list[str]:
    """It holds up at most one stop between two of the user's prompts, whatever the host allows."""
    with journal_of(event.session) as journal:
        memory, folder = journal.memory, event.folders[0]
        # Cursor may count over the whole conversation.
        is_a_repeat = event.stop_hook_active or (event.loop_count and not memory.hears_prompts)
        is_due = not (
            is_a_repeat or memory.has_held_up_stop or event.status in ("aborted", "error")
        )
        earlier = turns.changed_in_turn(journal, folder) if is_due else {}
        is_certain = bool(memory.roots or memory.edited)
        if not memory.hears_prompts:  # then a turn begins where the last one stopped
            turns.begin_turn(journal, event.folders)
            memory.has_held_up_stop = False
    if not earlier:
        return []
    from tiebreak.agents import remarks

    lines = remarks.on_turn(earlier, folder, is_certain=is_certain, with_review=with_review)
    with journal_of(event.session) as journal:
        if not lines or journal.memory.has_held_up_stop:
            return []
        journal.memory.has_held_up_stop = True
    return [*lines, "This is said only once. Tell the user of whatever you leave."]


def _before_plan(event: Event) -> list[str]:
    from tiebreak.agents import remarks

    folder, named = event.folders[0], event.given("planFilePath")
    text = event.given("plan") or (turns.text_in(event.file(named)) if named else "")
    name = way_to(event.file(named), folder) if named else "the plan"
    lines, objections = remarks.on_plan(text, name, folder)
    with journal_of(event.session) as journal:
        memory = journal.memory
        if memory.has_held_up_plan or objections <= memory.objections:
            memory.has_held_up_plan &= memory.hears_prompts
            return []
        memory.has_held_up_plan = True
        memory.objections |= objections
    return lines
