from tests.support.marked import analyse
from tiebreak.language.subjects import phrases_in
from tiebreak.language.tokens import tokens


def test_each_of_very_many_values_ends_a_phrase():
    said = tokens("Alpha 1 " * 20_000)
    values = [(token.start, token.end) for token in reversed(said) if token.text == "1"]
    assert [each.text for each in phrases_in(said, frozenset(), values)] == ["Alpha"] * 20_000


def test_a_conflict_is_found_below_a_line_that_lists_very_many_options():
    ending = "\n\n**Upload timeout**: 5 s\n\n**Upload timeout**: 9 s\n"
    (finding,) = analyse({"plan.md": f"# Plan\n\n{'use Redis, ' * 2000}{ending}"})
    assert [at.quote for at in finding.locations] == ["5 s", "9 s"]
