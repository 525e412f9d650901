"""The scholar's walk-through in docs/tensions.md, step by step, in an editor with no git."""

import json
from contextlib import chdir

from click.testing import CliRunner

from tests.support.command_line import CHECKOUT
from tiebreak.cli import main

PATH = "synthesis.md"
WHY = "The later study ran during an outage, when customers were already unhappy."


async def test_the_walk_through_ends_with_every_pointer_on_its_paragraph(editor):
    def cli(*arguments):
        with chdir(editor.folder):
            result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    def retype(old, new):
        assert old in editor.text(PATH)
        editor.change(PATH, editor.text(PATH).replace(old, new, 1))

    def save():
        editor.write(PATH, editor.text(PATH))
        editor.report_change(PATH)

    async def shown():
        return [(e.code, editor.words(PATH, e.range)) for e in await editor.diagnostics(PATH)]

    editor.write(PATH, (CHECKOUT / "examples/literature" / PATH).read_text("utf-8"))
    editor.open(PATH)
    # 1 and 2
    assert "CP-002" in cli("status").partition("Pairs for the scholar")[2]
    assert "3 pairs: 1 unresolved" in await editor.hover(PATH, "cross_paper_tensions")
    assert "> The two results on speed" in await editor.hover(PATH, "CP-001")
    # 3
    await editor.run(PATH, "CP-002", "Confirm CP-002")
    assert await shown() == [("tension/unresolved", "CP-002")]
    # 4
    await editor.run(PATH, "CP-002", "Escalate as CON-001")
    save()
    cli("decide", "CON-001", "--for", "other", "--why", "Look for the cause", "--by", "Ann")
    editor.report_change(".pic/conflicts/CON-001.md")
    assert "Look for the cause" in await editor.hover(PATH, "CP-002")
    # 5
    retype("```yaml", f"{WHY}\n\n```yaml")
    await editor.run(PATH, WHY, "Mark CP-002 resolved by this paragraph")
    assert await shown() == [("tension/unconfirmed", "pending")]
    await editor.run(PATH, "CP-002", "Confirm CP-002")
    # 6
    retype("The two results on speed", "An opening remark.\n\nThe two results on speed")
    assert await shown() == [("tension/moved-pointer", "¶1"), ("tension/moved-pointer", "¶3")]
    assert "\n> " not in await editor.hover(PATH, "CP-002")
    for old, new in (("¶3", "¶4"), ("¶1", "¶2")):
        save()
        (fix,) = [each for each in await editor.actions(PATH, old) if each.title.endswith(new)]
        assert editor.apply(fix.edit)
    # 7
    retype("Satisfaction fell", "Satisfaction held")
    save()
    assert [rule for rule, _ in await shown()] == ["tension/stale-confirmation"]
    assert "out of date" in await editor.hover(PATH, "CP-002")
    await editor.run(PATH, "CP-002", "Confirm CP-002 again")

    assert await shown() == []
    assert "> The two results on speed" in await editor.hover(PATH, "CP-001")
    assert f"> {WHY}" in await editor.hover(PATH, "CP-002")
    save()
    (inventory,) = json.loads(cli("status", "--format", "json"))["tension_inventories"]
    assert (inventory["by_state"]["resolved"], inventory["by_confirmation"]["confirmed"]) == (2, 2)
    assert "reconfirmed_at" in editor.text(PATH)
