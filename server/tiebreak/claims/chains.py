"""Steps in a row: `scan → weigh → label`, or the same with `then`."""

from collections import Counter
from collections.abc import Iterator

from tiebreak.formats.section import Form, Statement, per_statement
from tiebreak.language.claim import Claim
from tiebreak.language.setting import is_binding
from tiebreak.language.words import Words, word_list
from tiebreak.text.blocks import blanked
from tiebreak.text.patterns import regex

MIN_STEPS = 3
MAX_STEPS = 12
STEP_WORDS = 4  # that name a step

_ARROW = regex(r"→|⟶|(?<![<-])--?>|,? (?:and )?then ")
_ASIDE = regex(r"\([^()→>]*\)")
_BEFORE_FIRST = regex(r".*(?:[:;(|—]|\b(?:with|is|of|as|order|flow) )")
_AFTER_LAST = regex(r"[,;:()|—].*| - .*")

Steps = tuple[Words, ...]


class Chain(Claim):
    steps: Steps  # each as the words that no other step has
    names: tuple[str, ...]


@per_statement
def chains_in(statement: Statement) -> Iterator[Chain]:
    if statement.form is Form.CODE or not is_binding(statement):
        return
    if len(_ARROW.findall(statement.text)) < MIN_STEPS - 1:
        return
    text = blanked(_ASIDE, statement.text)
    first, *middle, last = _ARROW.split(text)
    if not middle or any(_AFTER_LAST.search(step) for step in middle):
        return  # several short mappings, such as `a → b, c → d`
    names = _BEFORE_FIRST.sub("", first).lstrip(), *middle, _AFTER_LAST.sub("", last).rstrip(" .")
    start, end = len(first) - len(names[0]), len(text) - len(last) + len(names[-1])
    named = [Words(word_list(name)[:STEP_WORDS]) for name in names]
    uses = Counter(word for step in named for word in step)
    steps = tuple(Words(word for word in step if uses[word] == 1) for step in named)
    # A row that returns to a step is a loop, and has no one order.
    if len(set(named)) == len(named) <= MAX_STEPS:
        yield Chain(statement, start, end, steps, tuple(map(str.strip, names)))
