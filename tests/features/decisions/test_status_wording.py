import pytest

from tests.support.project import SPEC


@pytest.mark.parametrize(
    ("adoption", "said"),
    [
        ("We will use Redis.", "Redis is both adopted and rejected"),
        ("**Session store**: Redis", "Session store: Redis is both adopted and rejected"),
    ],
)
def test_status_words_a_stance_and_keeps_its_values_in_json(desk, adoption, said):
    desk.write(SPEC, f"# Spec\n\nDo not use Redis.\n\n## Storage\n\n{adoption}\n")
    assert f"  {SPEC}:3  {said}\n" in desk.cli("status").stdout
    assert [each["values"] for each in desk.status()["conflicts"]] == [["not Redis", "Redis"]]
