import pytest

from tiebreak.documents.document import Document
from tiebreak.language.quantities import quantities_in


def read(text):
    (section,) = Document("plan.md", text).sections
    return [each for statement in section.statements for each in quantities_in(statement)]


@pytest.mark.parametrize(
    ("written", "low", "high"),
    [
        ("10 000", 10_000, 10_000),
        ("10\u202f000 rows", 10_000, 10_000),
        ("1 200 000", 1_200_000, 1_200_000),
        ("10'000", 10_000, 10_000),
        ("1 hour 30 minutes", 5400, 5400),
        ("1 hour and 30 minutes", 5400, 5400),
        ("1h30m", 5400, 5400),
        ("2 days 3 hours 5 minutes", 183_900, 183_900),
        ("one and a half hours", 5400, 5400),
        ("twenty five rows", 25, 25),
        ("twenty-five rows", 25, 25),
        ("two hundred and fifty rows", 250, 250),
        ("a hundred rows", 100, 100),
        ("five thousand rows", 5000, 5000),
        ("**10** MB", 10 * 2**20, 10 * 2**20),
        ("`30` seconds", 30, 30),
        ("30\n  seconds", 30, 30),
        ("between 5 and 10 minutes", 300, 600),
        ("30 seconds to 2 minutes", 30, 120),
        ("500 ms - 2 s", 0.5, 2),
    ],
)
def test_an_amount_is_read_whole(written, low, high):
    (amount,) = read(f"- Limit: {written}")
    assert (amount.low, amount.high) == pytest.approx((low, high))


@pytest.mark.parametrize(
    "written",
    [
        "1,5 MB",
        "1.000.000",
        "20 00",
        "1 1/2 hours",
        "2½ hours",
        "10^6",
        "1e6",
        "2 x 30 seconds",
        "30 ± 5 seconds",
        "1h30",
        "1 hour and a half",
        "1:30",
        "twelve hundred rows",
        "\x1b[0m",
        "`\\033[1;31m`",
        "`\\e[32m`",
        "`rows[20]`",
    ],
)
def test_an_amount_that_is_not_understood_is_no_claim(written):
    assert [each.written for each in read(f"- Limit: {written}")] == []


def test_the_next_cell_is_no_unit_and_no_more_digits():
    row = "| Name | A | B | C |\n|-|-|-|-|\n|Belt|10|200|days|\n"
    assert [each.written for each in read(row)] == ["10", "200"]
