import json

import pytest
from jsonschema import Draft202012Validator

from tests.support.model_calls import ANSWER, SCHEMA
from tiebreak.models.backends import BackendError, parse_answer

TEXT = json.dumps(ANSWER)
ROW = {"type": "object", "properties": {"line": {"type": "number"}}, "required": ["line"]}
ROWS = {"type": "object", "properties": {"rows": {"type": "array", "items": ROW}}}


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        f"\ufeff{TEXT}\r\n",
        f"```json\n{TEXT}\n```",
        f" ```JSON\r\n{TEXT}\r\n```\r\n",
        f"Here is what I found:\n\n```json\n{TEXT}\n```\n\nAsk if you need more.",
        f"Here it is:\r\n{json.dumps(ANSWER, indent=2)}\r\nAsk if {{more}} is needed.",
        f"<think>Perhaps ```A```.</think>\n{TEXT}",
    ],
)
def test_an_answer_is_read_as_people_and_models_write_it(text):
    assert parse_answer(text, SCHEMA) == ANSWER


VERDICT = {
    "type": "object",
    "properties": {
        "id": {"type": "integer"},
        "first_side": {"type": "string"},
        "kinds": {"type": "array", "items": {"enum": ["NOT_A_TENSION", "none", "a", "A"]}},
    },
    "required": ["id"],
    "additionalProperties": False,
}


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ({"id": 1, "note": {"any": []}}, {"id": 1}),
        ({"ID": "12", "firstSide": "As It Is"}, {"id": 12, "first_side": "As It Is"}),
        ({"Id": 2, "id": 1, "kinds": None}, {"id": 1}),
        ({"id": 1, "kinds": ["Not a tension", " NONE ", "a", "A"]},
         {"id": 1, "kinds": ["NOT_A_TENSION", "none", "a", "A"]}),
    ],
)  # fmt: skip
def test_what_has_one_meaning_is_read_at_any_depth(given, read):
    schema = {"type": "object", "properties": {"all": {"type": "array", "items": VERDICT}}}
    assert parse_answer(json.dumps({"All": [given], "summary": ""}), schema) == {"all": [read]}


def test_a_fence_inside_a_string_is_text():
    answer = ANSWER | {"reason": "It has ```code``` in it."}
    for text in (json.dumps(answer), f"```json\n{json.dumps(answer)}\n```"):
        assert parse_answer(text, SCHEMA) == answer


def test_arrays_of_objects():
    assert parse_answer('{"rows": [{"line": 1.5}]}', ROWS) == {"rows": [{"line": 1.5}]}


@pytest.mark.parametrize(
    ("text", "schema", "cause"),
    [
        (" \n", SCHEMA, "empty answer"),
        ("B is better.", SCHEMA, 'It said "B is better."'),
        (TEXT[:-1], SCHEMA, "JSON object"),
        (f"```json\n{TEXT}\n```\nOr:\n```json\n{TEXT}\n```", SCHEMA, "JSON object"),
        (f"I cannot judge, or I would say {TEXT}", SCHEMA, "JSON object"),
        (f"{TEXT}\nOr:\n{TEXT}", SCHEMA, "JSON object"),
        (f"[\n{TEXT}\n]", SCHEMA, "JSON object"),
        ('{"reason": "\\ud83d", "winner": "A"}', SCHEMA, "JSON object"),
        ('{"rows": [{"line": NaN}]}', ROWS, "JSON object"),
        pytest.param('{"rows":' + "[" * 90_000, ROWS, "JSON object", id="deep"),
        ('{"reason": "r"}', SCHEMA, "missing required field `winner`"),
        ('{"reason": "r", "winner": "C"}', SCHEMA, "'C' - at `$.winner`"),
        ('{"reason": 1, "winner": "A"}', SCHEMA, "got `int` - at `$.reason`"),
        ('{"reason": "r", "Winner": "A", "WINNER": "B"}', SCHEMA, "missing required field"),
        ('{"reason": "r", "winner": null}', SCHEMA, "`$.winner`"),
        ('{"rows": [{"line": 1}, {"line": true}]}', ROWS, "`$.rows[1].line`"),
        pytest.param(json.dumps(ANSWER | {"reason": "x" * 200_000}), SCHEMA, "too large", id="big"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(text, schema, cause):
    with pytest.raises(BackendError) as caught:
        parse_answer(text, schema)
    assert cause in str(caught.value)
    assert len(str(caught.value)) < 500


SCORE = {"type": "integer", "enum": [1, 8]}
PARTS = [SCORE, {"type": "integer", "maximum": 1}, {"type": "string", "minLength": 1}, ROW, SCHEMA]
VALUES = [8, 8.0, 1.5, 1, True, "", "8x", [], {}, {"line": 2}, {"line": None}, ANSWER]


@pytest.mark.parametrize("part", [*PARTS, {"type": "array", "items": SCORE, "minItems": 1}])
def test_any_other_answer_fits_exactly_when_json_schema_says_so(part):
    schema = {"type": "object", "properties": {"a name": part}, "additionalProperties": False}
    for answer in [{}, *({"a name": each} for value in VALUES for each in (value, [value]))]:
        if Draft202012Validator(schema).is_valid(answer):
            assert parse_answer(json.dumps(answer), schema) == answer
        else:
            with pytest.raises(BackendError, match="malformed"):
                parse_answer(json.dumps(answer), schema)


def test_a_models_words_stay_text_in_a_message():
    with pytest.raises(BackendError) as caught:
        parse_answer("\x1b[2J\x07one\n[two](command:quit)", SCHEMA)
    assert str(caught.value).isprintable()
    assert "[two] (command:quit)" in str(caught.value)
