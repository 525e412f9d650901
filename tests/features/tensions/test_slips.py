"""A slip spoils only its own pair, and is marked and explained on its own line."""

import textwrap

import pytest

from tests.features.tensions.reports import PATH, flow_pair, pair, report
from tests.support.marked import analyse, fixed
from tiebreak.documents.document import Document
from tiebreak.features.tensions.parser.inventories import inventories, pairs

NAMES = ["CP-001", "CP-002", "CP-003"]
CLEAR = {"pair_assessment": "no_material_conflict", "resolution_status": '"not_applicable"'}
NOTE = "Coverage: 9 papers, 9 pairs considered. Other pairs were not checked."
KEY = "cross_paper_tensions:\n"
STYLES = {"block": pair, "flow": flow_pair, "flush": lambda **own: textwrap.dedent(pair(**own))}


def listed(style=pair):
    return [style(pair_id=name, overlap_topic=f"Topic {name[-1]}", **CLEAR) for name in NAMES]


TEXT = report(*listed(), note=NOTE)


def read(text):
    """The fields of each pair by its id, and the slips with their lines."""
    document = Document(PATH, text)
    (inventory,) = document.collect(inventories)
    entries = (each.entry for each in document.collect(pairs))
    slips = [(origin.place(document, slip.span).line, slip) for origin, slip in inventory.slips]
    return {e.id: {name: e.text(name) for name in e.fields} for e in entries}, slips


def quoted(text):
    return textwrap.indent(text, "> ", lambda _: True)


def line_of(text, offset):
    return text.count("\n", 0, offset) + 1


@pytest.mark.parametrize("style", STYLES)
def test_every_deleted_character_spoils_only_its_pair(style):
    parts = listed(STYLES[style])
    text = report(*parts, note=NOTE)
    sound, _ = read(text)
    owners = [None] * len(KEY) + [n for n, part in zip(NAMES, parts, strict=True) for _ in part]
    for index, owner in enumerate(owners[:-1]):
        at = text.index(KEY) + index
        typed = text[:at] + text[at + 1 :]
        found, slips = read(typed)
        touched = {owner, owners[index + 1]} if owner else ()  # a line break lies between two
        case = typed[at - 30 : at], typed[at : at + 30]
        assert all(found.get(name) == sound[name] for name in NAMES if name not in touched), case
        assert {line for line, _ in slips} <= {line_of(text, at)}, case
        assert slips or len(found) == len(NAMES), case
        if slips and (style != "flow" or text[at] in "-{},"):
            findings = analyse({PATH: typed})
            (fix,) = [x for each in findings if "broken" in each.rule for x in each.fixes]
            assert read(fixed({PATH: typed}, fix)[PATH]) == (sound, []), case


@pytest.mark.parametrize("margin", ["", "  "])
@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize("style", [pair, flow_pair])
def test_every_prefix_of_a_new_pair_leaves_the_others(style, place, margin):
    parts, new = listed(style), margin + style(pair_id="NEW-9")
    sound, _ = read(report(*parts))
    for end in range(len(new)):
        text = report(*parts[:place], f"{new[:end]}\n", *parts[place:])
        found, slips = read(text)
        first = line_of(text, text.index(KEY)) + 1 + "".join(parts[:place]).count("\n")
        assert {name: found.get(name) for name in NAMES} == sound, new[:end]
        own = {first + new[:end].count("\n"), *([first] if margin else [])}
        assert {line for line, _ in slips} <= own, new[:end]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("  - pair_id: CP-001", " - pair_id: CP-001", "is indented by 1 space, and needs 2"),
        ("  - pair_id: CP-002", "   - pair_id: CP-002", "is indented by 3 spaces, and needs 2"),
        ("- pair_id: CP-002", "-pair_id: CP-002", "The dash must be followed by 1 space"),
        ("- pair_id: CP-002", "  pair_id: CP-002", "A pair must start with a dash"),
        ("    paper_b", "\tpaper_b", "is indented with a tab"),
        ("paper_b: ", "paper_b ", "The name paper_b needs a colon after it"),
        ("paper_b: ", "paper_b:", "The name paper_b needs a space after its colon"),
        ("tensions:", "tensions", "The name cross_paper_tensions needs a colon after it"),
        ("tensions:", "tension:", "An inventory's name is cross_paper_tensions"),
        ("tensions:", "tensions: []", "“[]” says that there are no pairs, but pairs follow"),
        ("\n    paper_b", " paper_b", "The field paper_b must start a new line"),
        ("tensions:\n", "tensions:", "The first pair must start a new line"),
        ("tensions:\n  ", "tensions: ", "The first pair must start a new line"),
        ('recall."', "recall.", "The value of a_finding lacks its closing quote"),
        (listed()[1], textwrap.indent(listed()[1], "  "), "is indented by 4 spaces, and needs 2"),
    ],
)
def test_a_slip_is_explained_and_its_fix_restores_the_text(old, new, message):
    files = {PATH: TEXT.replace(old, new, 1)}
    (finding,) = analyse(files)
    assert message in finding.message
    assert fixed(files, *finding.fixes) == {PATH: TEXT}

    files = {PATH: quoted(files[PATH])}
    (finding,) = analyse(files)
    assert fixed(files, *finding.fixes) == {PATH: quoted(TEXT)}


def test_two_slips_in_one_pair_are_both_marked():
    text = TEXT.replace('"Naps improved recall."', "Main: up", 1).replace("Figure 5", "@fig", 1)
    assert [each.message for each in analyse({PATH: text})] == [
        "The value of a_finding holds a colon, so it needs quotes",
        "The value of b_evidence_pointer starts with @, so it needs quotes",
    ]


@pytest.mark.parametrize("word", ["pair", "  pair", "    pair", "  - pair"])
@pytest.mark.parametrize("above", NAMES[:2])
def test_a_word_between_pairs_spoils_none(word, above):
    text = TEXT.replace(f"  - pair_id: {above}", f"{word}\n  - pair_id: {above}")
    found, ((_, slip),) = read(text)
    assert found == read(TEXT)[0]
    assert slip.message.startswith(f"“{word.strip()}” is not a field")


def test_many_pairs_that_were_pasted_too_deep_are_each_read():
    pasted = [textwrap.indent(pair(pair_id=f"P{number}"), "  ") for number in range(600)]
    found, slips = read(report(*listed(), *listed(), *pasted))
    assert (len(found), len(slips)) == (603, 600)


def test_a_slip_in_a_list_in_brackets_leaves_the_other_pairs():
    items = ",\n".join(each[4:-1] for each in listed(flow_pair))
    found, slips = read(report(f"  [{items}]\n".replace("Topic 2", "Topic: [2")))
    assert ([*found], len(slips)) == (["CP-001", "CP-003"], 1)


@pytest.mark.parametrize("path", ["naps.md", "README.md", "reviews/naps.md", "docs/adr/001-x.md"])
@pytest.mark.parametrize("title", ["Naps: a literature review", "A scoping review", "Notes"])
def test_an_inventory_is_checked_wherever_it_is(path, title):
    text = report(pair(**CLEAR, paper_b="north2020"), prose=f"# {title}\n\n", note=NOTE)
    assert [each.rule for each in analyse({path: text})] == ["tension/self-pair"]
