import pytest

from tiebreak.documents.document import Document
from tiebreak.language.clauses import clauses_of
from tiebreak.language.polarity import is_affirmed
from tiebreak.language.rejections import rejections


def section_of(text):
    return Document("plan.md", f"# Plan\n\n{text}\n").sections[-1]


def stands_behind(sentence, word):
    statement = section_of(sentence).statements[-1]
    offset = statement.text.index(word)
    (clause,) = (each for each in clauses_of(statement) if each.holds(offset))
    return is_affirmed(clause, offset)


@pytest.mark.parametrize(
    "sentence",
    [
        "Use Solr, not Algolia.",
        "Use Solr instead of Algolia.",
        "Replace Algolia with Solr.",
        "Migrate from Algolia to Solr.",
        "Solr is chosen over Algolia.",
        "Do not use Algolia, use Solr.",
        "Algolia is ruled out, but Solr stays.",
        "We could try Algolia; Solr is what we run.",
        "Sites without Algolia can use Solr.",
    ],
)
def test_a_sentence_stands_behind_one_option_and_not_the_other(sentence):
    assert stands_behind(sentence, "Solr")
    assert not stands_behind(sentence, "Algolia")


@pytest.mark.parametrize("limit", ["no more than", "never longer than", "not exceed"])
def test_a_limit_denies_nothing(limit):
    assert stands_behind(f"A scan must take {limit} 5 seconds.", "5")


@pytest.mark.parametrize(
    ("text", "things"),
    [
        ("Do not use Solr or Algolia.", ["Solr", "Algolia"]),
        ("Never log passwords.", ["log passwords"]),
        ("Do not change the tariffs or the zones.", ["change the tariffs"]),
        ("**Out of scope:** refunds, gift cards", ["refunds", "gift cards"]),
        ("Solr was ruled out: it is too large.", ["Solr"]),
        ("Large files are rejected.", []),
        ("Do not launch until the audit is done.", []),
        ("Raw SQL is forbidden, except in migrations.", []),
        ("- [ ] Add the form, but no captcha", []),
        ("## Out of scope\n\n- Refunds, no longer: they shipped", []),
        ("## Alternatives considered\n\n- Solr (chosen)\n- Algolia: too dear", ["Algolia"]),
        ("| Instead of | Could use |\n|--|--|\n| Solr | Algolia |", []),
        (
            "## Alternatives considered\n\n| Instead of | Could use |\n|--|--|\n| Solr | Algolia |",
            ["Algolia"],
        ),
    ],
)
def test_what_is_rejected(text, things):
    assert [each.written for each in rejections(section_of(text))] == things
