import json

import pytest

from tests.features.tensions.reports import PATH, pair, report
from tests.support.marked import analyse
from tiebreak.features.tensions.parser.bibliography import read_bibtex, read_csl

CLEAR = report(pair(pair_assessment="no_material_conflict", resolution_status="not_applicable"))
BOTH = "@article{north2020, title={A}}\n@book{south2022, title={B}}\n"


@pytest.mark.parametrize(
    ("entry", "title", "authors"),
    [
        (
            r'@Article{k, TITLE="50% of {R&D}", Author={van Dyk, \'{E}va}, YEAR=2020}',
            "50% of R&D",
            ("Éva van Dyk",),
        ),
        (
            "@string{t = {Naps}}\r\n@misc{k, title=t, editor={A B and C, D}, date={2020-03-01},}",
            "Naps",
            ("A B", "D C"),
        ),
        ("@misc{k, title={Naps}, year={2020}, note={a}, note={b}}", "Naps", ()),
        (
            r"@misc{k, title={\emph{Naps} $\alpha$}, author={{Rest and Sleep Group}}, year=2020}",
            "Naps α",
            ("Rest and Sleep Group",),
        ),
        ("@misc{k, title={Naps}, author={Ash, A., Birch, B., Cedar, C.}, year=2020}", "Naps", None),
    ],
)
def test_bibtex_is_read_as_managers_export_it(entry, title, authors):
    read = read_bibtex("refs.bib", entry)
    work = read.works["k"].readable()
    assert (read.problem, work.title, work.year) == ("", title, "2020")
    assert work.authors == authors if authors is not None else "Ash" in work.authors[0]


def test_csl_json_is_read():
    author = [{"family": "North", "given": "Ada"}, {"literal": "Sleep Group"}]
    item = {"id": "K", "title": "<i>Naps</i>", "author": author, "issued": {"date-parts": [[2020]]}}
    work = read_csl("refs.json", json.dumps([item])).works["k"]
    assert (work.title, work.authors, work.year) == ("Naps", ("Ada North", "Sleep Group"), "2020")


@pytest.mark.parametrize(
    ("files", "messages"),
    [
        ({}, []),
        ({"references/all.bib": "\ufeff" + BOTH}, []),
        ({"library.json": '{"name": "no bibliography"}'}, []),
        ({"refs.bib": BOTH.replace("south", "zenith")}, ["The key south2022 is not in refs.bib"]),
        (
            {"refs.bib": "@book{x, title={\n" + BOTH},
            ["The bibliography refs.bib has an entry on line 1"],
        ),
        ({"refs.json": '[{"id": "north2020"}, {"id": "south2022", "title": "B"}]'}, []),
        ({"refs.json": "[{"}, ["The bibliography refs.json is not valid JSON"]),
    ],
)
def test_what_a_bibliography_lacks_is_a_hint(files, messages):
    found = analyse({PATH: CLEAR, **files})
    assert len(found) == len(messages)
    for finding, message in zip(found, messages, strict=True):
        assert (finding.severity, finding.message[: len(message)]) == ("hint", message)
