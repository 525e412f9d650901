"""One thing has two names.

One label, constant or requirement with two names for its value is a warning. These are info: one
file in two folders; a route or dotted field with a segment more or less; a function declared in two
files with different parameters; a sentence that another file repeats with another name; and a name
that appears once, in a sentence that describes a table, variable or function which the dossier
otherwise calls something else.

    Add `POST /auth/token` for the exchange.
    Test `POST /auth/oauth/token` with an expired code.

The builder will make both, or call the one that does not exist.

Use one name everywhere.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tiebreak.claims.declarations import Declaration, declarations
from tiebreak.claims.names import Name, Style, labelled_names, located_names
from tiebreak.claims.parallel import are_different_cases, stand_in_parallel
from tiebreak.claims.slots import Slot, slots
from tiebreak.features.conflicts.name_restated import restatements
from tiebreak.features.conflicts.name_strays import strays
from tiebreak.findings import Finding, Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.section import Section
from tiebreak.language.setting import are_siblings, is_binding
from tiebreak.language.words import words
from tiebreak.rules.dispute import Dispute, Side, findings_from, shortened, verbatim
from tiebreak.rules.rule import Rule


def check(dossier: Dossier) -> list[Finding]:
    uses = dossier.index(_by_spelling).groups
    disputes = [
        *dossier.index(labelled_names).judged(_one_label),
        *dossier.index(located_names).judged(_near_miss),
        *dossier.index(_by_name).judged(_declared_twice),
        *restatements(dossier, uses),
        *strays(dossier, uses),
    ]
    return findings_from(RULE, dossier, disputes)


def _by_spelling(section: Section) -> list[tuple[str, Slot]]:
    return [(slot.spelling, slot) for slot in slots(section)]


def _by_name(section: Section) -> list[tuple[str, Declaration]]:
    return [(declaration.name, declaration) for declaration in declarations(section)]


def _one_label(names: Sequence[Name]) -> Iterator[Dispute]:
    """`**Config file**: app.toml` against `**Config file**: settings.toml`."""
    by_text: dict[str, list[Name]] = defaultdict(list)
    for name in names:
        by_text[name.text].append(name)
    if len(by_text) != 2:
        return  # with more, the label is a field of some template
    one, other = by_text.values()
    a, b = one[0], other[0]
    if a.style is not b.style or a.text.endswith(b.text) or b.text.endswith(a.text):
        return
    if are_different_cases(a.statement, b.statement) or stand_in_parallel(a.statement, b.statement):
        return
    yield _dispute(a.statement.label, one, other, Severity.WARNING)


def _declared_twice(found: Sequence[Declaration]) -> Iterator[Dispute]:
    """Within one file, a later declaration is usually a later step, so each file's last counts."""
    last_in_file = {declaration.path: declaration for declaration in found}.values()
    by_shape: dict[str | int, list[Declaration]] = defaultdict(list)
    for declaration in last_in_file:
        by_shape[declaration.shape].append(declaration)
    if len(by_shape) != 2:
        return
    one, other = by_shape.values()
    if are_different_cases(one[0].statement, other[0].statement):
        return
    name = one[0].name
    if one[0].is_function:
        sides = tuple(Side(shortened(f"({side[0].written})"), (*side,)) for side in (one, other))
        yield Dispute(f"the signature of {name}", sides, Severity.INFO, verbatim)
    else:
        sides = tuple(Side(side[0].written, (*side,)) for side in (one, other))
        yield Dispute(name, sides, Severity.WARNING, verbatim)


def _near_miss(names: Sequence[Name]) -> Iterator[Dispute]:
    by_segments: dict[tuple[str, ...], list[Name]] = defaultdict(list)
    for name in names:
        by_segments[name.segments].append(name)
    if len(by_segments) > 6:
        return
    # A path that ends another is the same one, written from a folder further in.
    whole = [s for s in by_segments if not any(o != s and o[-len(s) :] == s for o in by_segments)]
    if len(whole) != 2 or not _differ_by_one(whole[0], whole[1], names[0].style):
        return
    one, other = (by_segments[segments] for segments in whole)
    if names[0].style is Style.DOTTED:
        are_two_things = any(
            are_siblings(a.statement, b.statement) for a in one[:9] for b in other[:9]
        )
    else:
        are_two_things = not {name.path for name in one}.isdisjoint(name.path for name in other)
    one, other = ([name for name in side if is_binding(name.statement)] for side in (one, other))
    if are_two_things or not one or not other or any(name.is_moved for name in names):
        return
    kind = {Style.ROUTE: f"the {one[0].method} route", Style.PATH: "the path"}.get(one[0].style)
    yield _dispute(f"{kind or 'the name'} ending in {whole[0][-1]}", one, other, Severity.INFO)


def _differ_by_one(one: tuple[str, ...], other: tuple[str, ...], style: Style) -> bool:
    shorter, longer = sorted((one, other), key=len)
    if style is Style.PATH:
        # A name of one word, such as `index.ts`, recurs in many folders.
        is_own_name = len(words(one[-1].rpartition(".")[0])) > 1
        differing = {*one[:-1]} ^ {*other[:-1]}
        return is_own_name and bool({*one[:-1]} & {*other[:-1]}) and len(differing) <= 3
    return len(shorter) > 1 and any(
        shorter == longer[:index] + longer[index + 1 :] and longer[index] != "*"
        for index in range(1, len(longer) - 1)
    )


def _dispute(subject: str, one: list[Name], other: list[Name], severity: Severity) -> Dispute:
    sides = Side(one[0].text, (*one,)), Side(other[0].text, (*other,))
    return Dispute(shortened(subject), sides, severity, verbatim)


RULE = Rule("conflict/name", Severity.WARNING, __doc__, check)
