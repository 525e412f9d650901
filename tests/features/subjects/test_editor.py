"""References, highlights, definitions, hovers and rename, over the protocol."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.lsp.editor import Editor

SPEC, PLAN, TASKS = (f"specs/001-scans/{name}.md" for name in ("spec", "plan", "tasks"))
FILES = {
    SPEC: """# Scans

## Requirements

- **FR-003**: Clerks MUST be able to void a scan.
- **FR-004**: The kiosk MUST print a <b>receipt</b>. It names the depot.
- **FR-005**: Receipts are kept.

## Limits

- **Cache TTL**: 5 minutes

## The `scan_log` table

Auditors read it.
""",
    PLAN: """# Plan

## Decisions

- **D-01**: Print on thermal paper, for FR-004.

## Storage

Write 😀 to `scan_log`, as [it](spec.md#the-scan_log-table) and https://example.com/scan_log say.
Refresh the map when the cache TTL has passed.

```python
CACHE_TTL = 300
rows = ScanLog.all()
```

## Changelog

- Added `scan_log` for FR-004
""",
    TASKS: """# Tasks

- [ ] T011 Index `scan_log` (FR-003/004, D-01)
- [ ] T012 Print receipts (FR-004), after T011
- [ ] T013 Check FR-004 to FR-005
""",
}


@pytest.fixture
async def editor(tmp_path):
    editor = Editor(tmp_path / "project", tmp_path / "home")
    editor.home.mkdir()
    for path, text in FILES.items():
        editor.write(path, text)
    await editor.start(previews=True)
    for path in FILES:
        editor.open(path)
    yield editor
    await editor.stop()


def at(editor, path, words):
    document = types.TextDocumentIdentifier(editor.uri(path))
    return {"text_document": document, "position": editor.position(path, words)}


def shown(editor, places):
    found = ((each.uri, each.range.start.line + 1, each.range) for each in places or ())
    return [f"{uri.rpartition('/')[2]}:{n} {editor.words(uri, words)}" for uri, n, words in found]


async def rename(editor, path, words, new):
    params = types.RenameParams(**at(editor, path, words), new_name=new)
    assert editor.apply(await editor.client.text_document_rename_async(params))


async def test_ids_and_subjects_lead_to_their_definitions_and_references(editor):
    async def definitions(path, words):
        params = types.DefinitionParams(**at(editor, path, words))
        return shown(editor, await editor.client.text_document_definition_async(params))

    async def references(path, words):
        context = types.ReferenceContext(include_declaration=True)
        params = types.ReferenceParams(**at(editor, path, words), context=context)
        return sorted(shown(editor, await editor.client.text_document_references_async(params)))

    assert await definitions(TASKS, "FR-004)") == ["spec.md:6 FR-004"]
    assert await definitions(TASKS, "T011\n") == ["tasks.md:3 T011"]
    assert await definitions(TASKS, "D-01") == ["plan.md:5 D-01"]
    assert await references(TASKS, "T011 ") == ["tasks.md:3 T011", "tasks.md:4 T011"]
    assert await references(SPEC, "Cache TTL") == [
        "plan.md:10 cache TTL",
        "plan.md:13 CACHE_TTL",
        "spec.md:11 Cache TTL",
    ]
    assert await references(SPEC, "5 minutes") == ["plan.md:13 300", "spec.md:11 5 minutes"]
    params = types.DocumentHighlightParams(**at(editor, PLAN, "scan_log"))
    marked = await editor.client.text_document_document_highlight_async(params)
    assert [editor.words(PLAN, each.range) for each in marked] == ["scan_log", "ScanLog"]

    said = await editor.hover(TASKS, "FR-004)")
    assert "The kiosk MUST print a receipt" in said and "It names the depot" in said
    values = await editor.hover(PLAN, "cache TTL")
    assert "5 minutes, in [spec" in values and "300, in [plan" in values

    # Anywhere else another server is asked: on a heading, a link, and plain words.
    for path, words in ((SPEC, "Limits"), (PLAN, "spec.md#"), (PLAN, "Refresh")):
        prepare = types.PrepareRenameParams(**at(editor, path, words))
        assert await editor.client.text_document_prepare_rename_async(prepare) is None
        assert await editor.hover(path, words) is None


async def test_a_rename_takes_spellings_and_links_and_leaves_history_and_addresses(editor):
    await rename(editor, TASKS, "scan_log", "scan_events")
    assert editor.text(SPEC) == FILES[SPEC].replace("scan_log", "scan_events")
    assert editor.text(TASKS) == FILES[TASKS].replace("scan_log", "scan_events")
    expected = FILES[PLAN].replace("scan_log", "scan_events", 2).replace("ScanLog", "ScanEvents")
    assert editor.text(PLAN) == expected
    await rename(editor, SPEC, "Cache TTL", "Cache lifetime")
    assert "the cache lifetime has" in editor.text(PLAN) and "CACHE_LIFETIME =" in editor.text(PLAN)
    await rename(editor, SPEC, "5 minutes", "1 hour")
    assert "**Cache lifetime**: 1 hour" in editor.text(SPEC) and "= 3600\n" in editor.text(PLAN)


async def test_a_rename_takes_the_links_of_files_outside_the_dossier(editor):
    guide, text = "guide.md", f"😀 [The table]({SPEC}#the-scan_log-table) is `scan_log`.\n"
    editor.open(guide, text)
    await rename(editor, TASKS, "scan_log", "scan_events")
    assert editor.text(guide) == text.replace("scan_log", "scan_events", 1)


async def test_an_id_is_renamed_but_not_to_one_that_is_taken_nor_at_the_end_of_a_range(editor):
    for name, why in (
        ("FR-005", "taken, in spec.md:7"),
        ("soon", "not an id"),
        ("a`b", "backtick"),
    ):
        with pytest.raises(JsonRpcException, match=why):
            await rename(editor, TASKS, "FR-004)", name)
    await rename(editor, TASKS, "FR-004)", "FR-009")
    assert editor.text(SPEC) == FILES[SPEC].replace("FR-004", "FR-009")
    assert editor.text(PLAN) == FILES[PLAN].replace("FR-004", "FR-009", 1)
    assert editor.text(TASKS) == FILES[TASKS].replace("004", "009", 2)
    await editor.told("Left for you to check: 1 place (tasks.md:5)")
    await rename(editor, TASKS, "T011", "T020")
    assert editor.text(TASKS).count("T020") == 2
