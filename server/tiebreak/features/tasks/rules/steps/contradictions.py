"""What is said of named steps, held against itself, against schedules and against the tasks."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, pairwise, product
from operator import attrgetter

from tiebreak.documents.caches import derived
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.section import Section, Statement, statements_where
from tiebreak.documents.spans import locate
from tiebreak.engine.file_rules.too_complex import limit_reached
from tiebreak.engine.rule import Rule
from tiebreak.features.tasks.parser.customs import Custom, customs_in
from tiebreak.features.tasks.parser.entries import entries_in, plans_work
from tiebreak.features.tasks.parser.graph import Graph, Node
from tiebreak.features.tasks.parser.orders import NUMBERED_STEP
from tiebreak.features.tasks.parser.relations import caseless
from tiebreak.features.tasks.parser.tasks import graphs_of
from tiebreak.features.tasks.rules.faults import Fault, circle_in, findings_from
from tiebreak.features.tasks.rules.steps.candidates import may_be_contested
from tiebreak.features.tasks.rules.steps.identities import Identities, Titles
from tiebreak.features.tasks.rules.steps.names import BUILD, RELEASE, RUN, Name
from tiebreak.features.tasks.rules.steps.titles import Turn, field_label, turns_in
from tiebreak.features.tasks.rules.steps.wording import ORDERS, Said, Tie, may_say, said_in
from tiebreak.findings import Finding
from tiebreak.language.owners import owner_words, owners_of
from tiebreak.language.words import Words, contrasted, stems, words
from tiebreak.text.escaping import shortened

MAX_SAID = 1000
_MAX_NAME = 40
# Steps that only look or tell are often done on both sides of another.
_REPEATED = stems(
    "test check verify validate measure benchmark review lint inspect count compare record capture"
    " log snapshot monitor notify remind announce"
)
_ONCE = caseless(r"\b(?:writ\w+|only|precedes?|follows?|comes?)\b")
_INDEFINITE = caseless(r"\ban? ")
_CIRCLE = caseless(r"\b(?:circular|cyclic|(?:dependency|import) cycle)")
_NO_SETTING = stems("order sequence schedule timeline milestone dependency prerequisite step")


def named_steps(rule: Rule, dossier: Dossier) -> list[Finding]:
    said = dossier.collect(_said_in)
    schedules = tuple(
        dossier.collect_in(each, _of_every_list if Custom.TASKS_IN_TURN in own else _turns)
        for each in dossier.documents
        for own in [dossier.collect_in(each, _customs_in)]
        if Custom.OUT_OF_TURN not in own
    )
    contested = may_be_contested(said[:MAX_SAID], schedules, dossier)
    graphs = tuple(graphs_of(dossier)) if contested else ()
    faults = dossier.memo(_faults, contested, schedules, graphs)
    what = f"Only the first {MAX_SAID:,} statements of order in this dossier were compared"
    limits = [limit_reached(what, locate(dossier, each.at)) for each in said[MAX_SAID:][:1]]
    return findings_from(rule, dossier, faults) + limits


_saying = statements_where(may_say)


@derived
def _plans(section: Section) -> bool:
    """A passage that speaks of a circle describes one, as a plan to untangle imports does."""
    if section.is_front_matter or not plans_work(section):
        return False
    text = section.parsed.visible.lower()
    return not (("circular" in text or "cycl" in text) and _CIRCLE.search(text))


@derived
def _said_in(section: Section) -> list[Said]:
    if not ((lines := _saying(section)) and _plans(section)):
        return []
    defined = {entry.key for entry in entries_in(section)}
    said = (each for line in lines for each in said_in(line))
    # A task's dependencies by id are in its graph.
    return [
        e for e in said if not (e.tie is Tie.NEEDED_BY and e.first.id and e.second.id in defined)
    ]


def _customs_in(section: Section) -> Iterable[Custom]:
    return customs_in(section) if plans_work(section) else ()


@derived
def _turns(section: Section) -> tuple[Turn, ...]:
    return _planned(section, turns_in(section, boxes_too=False))


@derived
def _of_every_list(section: Section) -> tuple[Turn, ...]:
    return _planned(section, turns_in(section, boxes_too=True))


def _planned(section: Section, turns: Iterator[Turn]) -> tuple[Turn, ...]:
    found = tuple(turns) if plans_work(section) else ()
    return found if found and _plans(section) else ()


def _faults(
    said: Sequence[Said], turns: Sequence[Sequence[Turn]], graphs: Sequence[Graph]
) -> list[Fault]:
    schedules: dict[object, list[Turn]] = {}
    for turn in chain.from_iterable(turns):
        schedules.setdefault(turn.schedule, []).append(turn)
    owners = (n for each in said for n in (each.first, each.second) if not each.at.overlaps(n.at))
    known = Identities(graphs, owners)
    steps = {each: (known.of(each.first), known.of(each.second)) for each in said}
    said = [
        each
        for each, (first, second) in steps.items()
        if first and second and (each.first is each.second or _are_two(each, steps))
    ]
    said = [*{_gist(each, steps): each for each in reversed(said)}.values()][::-1]
    found = (
        *_against_each_other(said, steps),
        *_against_tasks(said, steps, known),
        *_against_schedules(said, schedules.values(), steps),
        *_among_schedules(schedules.values()),
    )
    faults, seen = [], set[tuple[Section, int]]()
    for fault in found or _in_circles(said, steps):
        lines = {(at.section, at.section.line_and_column(at.start)[0]) for at in fault.places}
        if seen.isdisjoint(lines):
            faults.append(fault)
        seen |= lines
    return faults


_Steps = dict[Said, tuple[Hashable, Hashable]]


def _gist(said: Said, steps: _Steps) -> Hashable:
    """The same for what one section says twice."""
    verbs = said.first.verb, said.second.verb
    return said.tie, steps[said], verbs, said.condition, said.at.section


def _are_two(said: Said, steps: _Steps) -> bool:
    return steps[said][0] != steps[said][1] and not said.first.is_same(said.second)


def _is_for_the_graph(said: Said, steps: _Steps) -> bool:
    """What a file says of its own tasks by their ids is the other checks' work."""
    is_by_id = said.first.id and said.second.id and said.first is not said.second
    nodes = (n for n in steps[said] if isinstance(n, Node))
    own = sum(node.entry.at.section.path == said.at.section.path for node in nodes)
    is_read = said.tie is not Tie.NOT_NEEDED_BY
    return bool(is_by_id) and own == 2 and is_read


def _against_each_other(said: Sequence[Said], steps: _Steps) -> Iterator[Fault]:
    orders: dict[Hashable, list[Said]] = {}
    for each in said:
        if each.tie in ORDERS:
            for key in (*_keys(each), frozenset(steps[each]), *steps[each]):
                orders.setdefault(key, []).append(each)
    # A long plan says the same in many sections, so each wording is compared only once.
    denied: dict[Hashable, list[Said]] = {}
    for each in said:
        if (wording := (each.wording, steps[each])) not in denied:
            keys = [steps[each][0]] if each.first is each.second else [frozenset(steps[each])]
            near = dict.fromkeys(o for key in (*keys, *_keys(each)) for o in orders.get(key, ()))
            denied[wording] = [other for other in near if _denies(each, other, steps)]
        for other in denied[wording]:
            is_theirs = _is_for_the_graph(other, steps) and (
                _is_for_the_graph(each, steps) or each.tie not in ORDERS
            )
            if (
                other is not each
                and not is_theirs
                and not (each.tie in ORDERS and _may_repeat(each, other))
                and _hold_together(each, other)
            ):
                yield Fault(_message(each, other.first, other.second), (each.at, other.at))
                break


def _keys(said: Said) -> set[Hashable]:
    """Equal for any two statements that may name the same two steps."""
    sides = ((name.nouns, name.words) for name in (said.first, said.second))
    return {("words", first | second) for first, second in product(*sides)}


def _denies(said: Said, order: Said, steps: _Steps) -> bool:
    mine, theirs = steps[said], steps[order]
    match said.tie:
        case Tie.BEFORE | Tie.NEEDED_BY:
            is_reversed = mine == theirs[::-1] or _swaps(said, order)
            return is_reversed and _of_like_work(said, order)
        case Tie.FIRST:
            return mine[0] == theirs[1] or said.first.is_same(order.second)
        case Tie.LAST:
            return mine[0] == theirs[0] or said.first.is_same(order.first)
        case Tie.NEEDS_NOTHING:
            return order.tie is Tie.NEEDED_BY and mine[0] == theirs[1]
    is_alike = said.first.is_same(order.first) and said.second.is_same(order.second)
    is_excluded = said.tie is Tie.BESIDE or order.tie is Tie.NEEDED_BY
    return is_excluded and (mine == theirs or is_alike) and _of_like_work(said, order)


def _swaps(one: Said, other: Said) -> bool:
    """In `deploy A before B` and `deploy B before A`, the verb belongs to both steps."""
    if any(name.id for name in (one.first, one.second, other.first, other.second)):
        return False
    if one.first.is_same(other.second) and one.second.is_same(other.first):
        return True
    a, b, c, d = one.first.words, one.second.words, other.first.words, other.second.words
    shared = (a & c) | (b & d)
    return bool(a - shared and b - shared) and (a - shared, b - shared) == (d - shared, c - shared)


def _of_like_work(one: Said, other: Said) -> bool:
    """`Design A before B` speaks of designing B too, and so not of building or releasing it."""
    if one.first.id and other.first.id:
        return True
    mine, theirs = ({said.first.verb, said.second.verb} - {""} for said in (one, other))
    is_plain = not (mine and theirs) and mine | theirs <= {BUILD, RUN, RELEASE}
    same_words = one.words == other.words
    return bool(mine & theirs) or is_plain or (same_words and not {BUILD, RUN} <= mine | theirs)


def _may_repeat(one: Said, other: Said) -> bool:
    """`Run the tests before the merge` and `Run the tests after the merge` can both hold."""
    subjects = [min(each.first, each.second, key=lambda n: n.at.start) for each in (one, other)]
    texts = f"{one.statement.text} {other.statement.text}"
    is_done_once = _ONCE.search(texts) or Tie.NEEDED_BY in (one.tie, other.tie)
    is_any = any(
        _INDEFINITE.search(n.at.section.parsed.visible, max(0, n.at.start - 3), n.at.end)
        for n in subjects
    )
    is_one_subject = (subjects[0] is one.first) != (subjects[1] is other.first)
    return is_one_subject and not is_done_once and (is_any or bool(_REPEATED & subjects[0].words))


def _hold_together(one: Said, other: Said) -> bool:
    is_one_case = one.condition == other.condition and _case(one) == _case(other)
    return is_one_case and _in_one_setting(one.statement, other.statement, one.words)


def _case(said: Said) -> Words:
    """What a sentence's label limits it to, as `Hotfix:` does."""
    label = (
        "" if said.statement.cells or field_label(said.statement.label) else said.statement.label
    )
    named = owner_words(label) - _NO_SETTING
    is_a_step = any(
        name.at.start < said.statement.start + said.statement.body
        for name in (said.first, said.second)
    )
    return frozenset() if is_a_step or NUMBERED_STEP.match(label) else named


def _in_one_setting(one: Statement, other: Statement, named: Words) -> bool:
    """False under headings or labels that name different cases, such as `Web` and `Kiosk`."""
    mine, theirs = (_setting(statement, named) for statement in (one, other))
    if contrasted(mine, theirs):
        return False
    return one.section.path != other.section.path or mine <= theirs or theirs <= mine


def _setting(statement: Statement, named: Words) -> Words:
    label = words(statement.label) if not statement.cells and statement.body else frozenset()
    owners = [label, *(each for _, each in owners_of(statement))]
    cases = (each - _NO_SETTING for each in owners if each.isdisjoint(named))
    return frozenset().union(*cases)


def _against_tasks(said: Sequence[Said], steps: _Steps, known: Identities) -> Iterator[Fault]:
    """A task's declared dependencies against what another file, or its title, says of it."""
    for each in said:
        first, second = steps[each]
        if not (isinstance(first, Node) and isinstance(second, Node)) or each.condition:
            continue
        graph = known.graph_of[first]
        if graph is not known.graph_of[second] or _is_for_the_graph(each, steps):
            continue
        if each.tie in (Tie.FIRST, Tie.NEEDS_NOTHING):
            pairs = [(first, needed) for needed in graph.members(first.direct)]
        elif each.tie is Tie.LAST:
            pairs = [(node, first) for node in graph.nodes if node.direct & first.bit]
        elif each.tie is Tie.NOT_NEEDED_BY:
            pairs = [(second, first)] if second.direct & first.bit else []
        else:
            pairs = [(first, second)] if first.reach & second.bit else []
        for node, needed in pairs[:1]:
            if not graph.meets_a_cycle(node):
                path = graph.path(node, needed)
                message = f"{_claim(each)}, but {node.name} depends on {needed.name}"
                yield Fault(message, (each.at, *(link.at for link in path)))


def _against_schedules(
    said: Sequence[Said], schedules: Iterable[list[Turn]], steps: _Steps
) -> Iterator[Fault]:
    by_word: dict[Hashable, dict[Hashable, list[Said]]] = {}
    for each in said:
        if each.tie in ORDERS and not (each.condition or _is_for_the_graph(each, steps)):
            wordings = by_word.setdefault(each.first.id or min(each.first.nouns), {})
            wordings.setdefault(each.wording, []).append(each)
    places = {each: place for place, each in enumerate(said)}
    for turns in schedules if by_word else ():
        if len(turns) < 2:
            continue
        titles = Titles((turn.name, turn) for turn in turns)
        held = dict.fromkeys(w for turn in turns for w in (turn.name.id, *sorted(turn.name.words)))
        reversals = (
            reversal
            for word in held
            if word in by_word
            for reversal in sorted(
                _reversed_in(titles, by_word[word].values()), key=lambda r: places[r[0]]
            )
        )
        for each, first, second in reversals:
            # A numbered list of parts says nothing of which depends on which.
            is_work = first.is_declared or (first.name.verb and second.name.verb)
            is_about_it = _in_one_setting(each.statement, first.statement, each.words)
            if (is_work or each.tie is Tie.BEFORE) and is_about_it:
                names = _shown(first.name), _shown(second.name)
                message = "{} has to come before {}, but is scheduled after it".format(*names)
                yield Fault(message, (each.at, second.name.at, first.name.at))


def _reversed_in(
    titles: Titles[Turn], wordings: Iterable[list[Said]]
) -> Iterator[tuple[Said, Turn, Turn]]:
    for alike in wordings:
        first = titles.find(alike[0].first)
        if first and (second := titles.find(alike[0].second)) and second.rank < first.rank:
            yield from ((each, first, second) for each in alike)


def _among_schedules(schedules: Iterable[list[Turn]]) -> Iterator[Fault]:
    """Two declared orders of the very same steps."""
    earlier: dict[frozenset[Words], dict[Words, Turn]] = {}
    for turns in schedules:
        by_name = {turn.name.words: turn for turn in turns}
        if len(by_name) < len(turns) or not turns[0].is_declared:
            continue
        known = earlier.setdefault(frozenset(by_name), by_name)
        for one, other in pairwise(sorted(turns, key=attrgetter("rank"))):
            first, second = known[one.name.words], known[other.name.words]
            if one.rank < other.rank and second.rank < first.rank:
                named = frozenset().union(*by_name)
                if one.name.is_same(first.name) and _in_one_setting(
                    one.statement, first.statement, named
                ):
                    names = _shown(one.name), _shown(other.name)
                    message = "{} comes before {} in one place, and after it in another"
                    places = one.name.at, other.name.at, second.name.at, first.name.at
                    yield Fault(message.format(*names), places)
                break


def _in_circles(said: Sequence[Said], steps: _Steps) -> Iterator[Fault]:
    """Three or more statements, no two of which disagree."""
    by_condition: dict[Words, dict[tuple[Hashable, Hashable], Said]] = {}
    for each in said:
        if each.tie in ORDERS and not _is_for_the_graph(each, steps):
            by_condition.setdefault(each.condition, {}).setdefault(steps[each], each)
    for links in by_condition.values():
        ring = [links[link] for link in circle_in(k for k in links if k[::-1] not in links)]
        if ring and all(_hold_together(*two) and _of_like_work(*two) for two in pairwise(ring)):
            message = f"{_claim(ring[0])}, which leads back to it through {_shown(ring[-1].first)}"
            yield Fault(message, tuple(each.at for each in ring))


def _message(said: Said, first: Name, second: Name) -> str:
    if said.tie in ORDERS:
        return f"{_claim(said)} in one place, and after it in another"
    return f"{_claim(said)}, but {_shown(first)} comes before {_shown(second)}"


def _claim(said: Said) -> str:
    first, second = _shown(said.first), _shown(said.second)
    return {
        Tie.BESIDE: f"{first} and {second} are said to run in parallel",
        Tie.NOT_NEEDED_BY: f"{second} is said not to depend on {first}",
        Tie.FIRST: f"{first} is said to come first",
        Tie.LAST: f"{first} is said to come last",
        Tie.NEEDS_NOTHING: f"{first} is said to depend on nothing",
    }.get(said.tie, f"{first} comes before {second}")


def _shown(name: Name) -> str:
    words = shortened(name.at.words, _MAX_NAME)
    return words if name.id else f'"{words}"'
