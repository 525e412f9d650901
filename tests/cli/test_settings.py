import json
import tomllib

import pytest
from jsonschema import Draft7Validator

from tests.support.command_line import CHECKOUT, DISAGREEING, run
from tests.support.marked import write

SCHEMA = Draft7Validator(json.loads((CHECKOUT / "tiebreak.schema.json").read_text("utf-8")))


def checked_with(folder, settings):
    write(folder, {**DISAGREEING, "tiebreak.toml": settings})
    return run(folder, "check")


def refusal(folder, settings):
    result = checked_with(folder, settings)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "tiebreak.toml" in result.stderr
    return result.stderr


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('exlude = ["a"]', "unknown key `exlude`; did you mean `exclude`?"),
        ("colour = true", "known: include, exclude"),
        ('exclude = "a"', "Expected `array`, got `str` - at `$.exclude`"),
        ('backend = "codex"', "a repository may not choose"),
        ('severity."conflict/quantiy" = "off"', "did you mean `conflict/quantity`?"),
        ('severity."conflict/quantity" = "warn"', "did you mean `warning`?"),
        ('[dossiers]\nexclude = ["a"]', "`exclude` stands under `[dossiers]`"),
        ('[vocabulary]\ninclude = ["a"]', "`include` stands under `[vocabulary]`"),
        ("[severity]\nallow_models = false", "Move it above the first"),
        ("vocabulary.store = [1]", "`$.vocabulary"),
    ],
)
def test_the_program_and_the_schema_refuse_the_same(tmp_path, settings, message):
    assert message in refusal(tmp_path, settings)
    assert not SCHEMA.is_valid(tomllib.loads(settings))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("\n\nexclude = [a]", "line 3"),
        ('records = "../elsewhere"', "inside the project"),
        ('exclude = ["!"]', "'!'"),
        ('dossiers.a = ["[z-a]"]', "z-a"),
        ('exclude = ["../a.md"]', "without `..`"),
        ("exclude = ['specs\\a.md']", "with `/`"),
        (f"exclude = {'[' * 5000}", "tiebreak.toml"),
    ],
    ids=["syntax", "records", "pattern", "range", "above", "backslash", "nesting"],
)
def test_what_a_schema_cannot_see(tmp_path, settings, message):
    assert message in refusal(tmp_path, settings)


@pytest.mark.parametrize(
    ("settings", "status"),
    [
        ('exclude = ["./{}"]', 0),
        ('exclude = ["././/{}"]', 0),
        ('exclude = ["./specs/./*/"]', 0),
        ('exclude = ["./plan.md"]', 1),
        ('exclude = ["plan.md", "!./{}"]', 1),
        ('dossiers.records = ["./{}"]', 0),
    ],
)
def test_a_leading_dot_is_the_root(tmp_path, settings, status):
    plan = next(path for path in DISAGREEING if path.endswith("plan.md"))
    assert checked_with(tmp_path, settings.format(plan)).exit_code == status


def test_settings_as_windows_saves_them(tmp_path):
    result = checked_with(tmp_path, '\ufeff[severity]\r\n"conflict/quantity" = "info"\r\n')
    assert result.stdout.count("\n1 info in 2 files.\n")


def test_the_documented_example_is_valid_and_has_every_key(tmp_path):
    page = (CHECKOUT / "docs/settings.md").read_text("utf-8")
    example = page.partition("has every key")[2].split("```toml\n")[1].split("```")[0]
    SCHEMA.validate(tomllib.loads(example))
    assert tomllib.loads(example).keys() == SCHEMA.schema["properties"].keys()
    assert checked_with(tmp_path, example).exit_code == 1
