import pytest

from tests.support.marked import analyse, fixed


def rewritten(spec, plan):
    files = {"spec.md": f"{spec}\n", "plan.md": f"{plan}\n"}
    (finding,) = analyse(files)
    changed = (fixed(files, fix).values() for fix in finding.fixes)
    return {text.strip() for texts in changed for text in texts} - {spec, plan}


@pytest.mark.parametrize(
    ("spec", "plan", "expected"),
    [
        (
            "A pickup code is valid for 1 hour.",
            "**Pickup code expiry**: 24 hours",
            {"A pickup code is valid for 24 hours.", "**Pickup code expiry**: 1 hour"},
        ),
        (
            "The scale reports its load hourly.",
            "Each scale reports its load once a day.",
            {"The scale reports its load once a day.", "Each scale reports its load hourly."},
        ),
        ("The scale reports its load hourly.", "The scale reports its load every 5 s.", set()),
    ],
)
def test_a_fix_writes_an_amount_that_fits_its_sentence(spec, plan, expected):
    assert rewritten(spec, plan) == expected
