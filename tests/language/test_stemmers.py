"""Stored conflicts are known by their stems, so every Python must give the same ones."""

import re

import snowballstemmer
from snowballstemmer.english_stemmer import EnglishStemmer

from tests.support.command_line import CHECKOUT

# Snowball's versions differ on most of these.
STEMS = {
    "added": "add",
    "emergency": "emergenc",
    "evening": "evening",
    "geologist": "geolog",
    "international": "internat",
    "interval": "interval",
    "lateral": "lateral",
    "organization": "organiz",
    "pasted": "paste",
    "retries": "retri",
    "university": "universiti",
}


def test_both_stemmers_give_the_stems_that_were_stored():
    for stemmer in (snowballstemmer.stemmer("english"), EnglishStemmer()):
        assert {word: stemmer.stemWord(word) for word in STEMS} == STEMS


def test_they_agree_on_every_word_of_the_docs_and_examples():
    pages = [*CHECKOUT.glob("docs/*.md"), *CHECKOUT.glob("examples/**/*.md")]
    words = [*{w for page in pages for w in re.findall(r"\w+", page.read_text("utf-8").lower())}]
    assert len(words) > 2000
    assert snowballstemmer.stemmer("english").stemWords(words) == EnglishStemmer().stemWords(words)
