"""Path logic under Windows's rules, on any system."""

import ntpath
import os
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from tiebreak.cli.github import from_checkout
from tiebreak.documents.derivation import sources_of
from tiebreak.documents.links import path_in
from tiebreak.findings import Location
from tiebreak.workspace import file_text, root
from tiebreak.workspace.writer import WriteError, writable

PROJECT = PureWindowsPath(r"D:\My Plans")


@pytest.fixture
def windows(monkeypatch):
    for module in (root, file_text):
        monkeypatch.setattr(module, "os", SimpleNamespace(path=ntpath, curdir=os.curdir))


@pytest.mark.parametrize(
    ("start", "way"),
    [
        (r"D:\My Plans", "specs/plan.md"),
        (r"d:\my plans\docs", "../specs/plan.md"),
        (r"C:\Users\me", "D:/My Plans/specs/plan.md"),
        (r"\\host\share\work", "D:/My Plans/specs/plan.md"),
    ],
)
def test_a_file_is_named_from_any_folder_and_any_drive(windows, monkeypatch, start, way):
    assert root.way_to(PROJECT / "specs/plan.md", start) == way
    monkeypatch.setenv("GITHUB_WORKSPACE", start)
    assert from_checkout(PROJECT, Location("specs/plan.md", 1, 1, 1, 1)) == way


def test_a_file_on_a_share_is_named_in_full(windows):
    assert root.way_to(r"\\host\share\plan.md", PROJECT) == "//host/share/plan.md"


@pytest.mark.parametrize("path", ["//host/share/a.md", r"\\host\share\a.md", "C:/a.md", "D:a.md"])
def test_a_drive_or_share_that_a_document_names_is_not_looked_at(windows, monkeypatch, path):
    monkeypatch.setattr(file_text.os, "path", SimpleNamespace(splitdrive=ntpath.splitdrive))
    assert not file_text.is_inside(PROJECT, path)


def test_a_link_with_backslashes_leads_where_one_with_slashes_does():
    assert path_in(r"[the report](research\alpha.md)") == "research/alpha.md"
    record = r"See [it](..\..\legal\notes.md) and [this](\\host\share\a.md)."
    assert sources_of(".pic/conflicts/CON-001.md", record, ()) == [
        "legal/notes.md",
        "host/share/a.md",
    ]


def test_gits_folder_is_not_written_to_in_any_case(tmp_path):
    with pytest.raises(WriteError, match="outside the project's files"):
        writable(tmp_path, ".GIT/hooks/CON-001.md")
