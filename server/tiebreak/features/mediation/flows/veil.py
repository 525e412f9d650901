"""Hides from the model who wrote which report. A team's name may be an ordinary word as well."""

import posixpath
import re
from collections.abc import Callable, Sequence

from tiebreak.features.mediation.flows.inputs import Inputs
from tiebreak.language.words import words
from tiebreak.text.escaping import one_line
from tiebreak.text.patterns import regex

Order = tuple[int, ...]  # the teams, as the model is shown them
Test = Callable[[str, str, str], object]  # of a bare name, with the text before and after it

_LABEL = regex(r"\b[Rr]eport[ _]([12])\b(?![.,]\d)")
_OF_A_THING = regex(r"(?i)\b(?:the|an?|our|its|their|this|in|public|private|\w+['’]s) \Z")
# What only an author has or does.
_OF_AN_AUTHOR = regex(
    r"['’]s\b| (?:(?:also|only|never|rightly|wrongly) )?(?:(?:say|argu|assum|recommend|propos"
    r"|suggest|conclud|ignor|overlook|omit|miss|cit|admit|believ|expect|prefer|want|think"
    r"|(?:under|over)estimat)(?:e?s|ed)\b|claims? that|leaves? out|is (?:right|wrong))"
)
_SET_OFF = regex(
    r"(?i)(?:\b(?:unlike|according to|agrees? with|critique of|position:)|(?m:^#+)) \Z"
)
_SIGNED = regex(r"(?i)\b(?:reviewer|author|analyst|researcher|agent)\b\W{1,6}\Z")
_A_ROLE = regex(r"[-_](?:researcher|reviewer|analyst|analyzer|agent)$")


def hidden(text: str, inputs: Inputs, order: Order) -> str:
    """For a report or a brief, where `Beta blockers` and `Cronbach's Alpha` name no team."""

    def is_a_team(before: str, _: str, after: str) -> object:
        stands_alone = _SET_OFF.search(before) and not re.match(r" \w", after)
        return stands_alone or (_OF_AN_AUTHOR.match(after) and not _OF_A_THING.search(before))

    return _replaced(text, inputs, order, is_a_team)


def hidden_in_notes(text: str, inputs: Inputs, order: Order) -> str:
    """For the conclusion, where a name is a team's unless it is part of a term in the inputs."""
    given = [
        *(each.source.text for each in inputs.reports),
        inputs.main_question,
        *inputs.questions,
    ]
    said = hidden("\n".join(given), inputs, order).lower() if text else ""

    def is_a_team(before: str, name: str, after: str) -> object:
        lead, tail = _OF_A_THING.search(before), re.match(r" \w+", after)
        terms = [lead and lead[0] + name, tail and words(tail[0]) and name + tail[0]]
        return not any(term and str(term).lower() in said for term in terms)

    return _replaced(text, inputs, order, is_a_team)


def revealed(text: str, names: Sequence[str], order: Order) -> str:
    known = {str(place + 1): names[team] for place, team in enumerate(order)}
    return _LABEL.sub(lambda found: known.get(found[1], found[0]), one_line(text))


def _replaced(text: str, inputs: Inputs, order: Order, is_a_team: Test) -> str:
    def replacement(found: re.Match[str]) -> str:
        start, end = found.span()
        before, after = text[max(start - 30, 0) : start], text[end : end + 40]
        kind, place = str(found.lastgroup).split("_")
        is_meant = kind == "sure" or (
            is_a_team(before, found[0], after)
            if kind == "name"
            else _A_ROLE.search(found[0]) or _SIGNED.search(before)  # `api-researcher`
        )
        return f"Report {place}" if is_meant else found[0]

    files, patterns = [posixpath.basename(each.path) for each in inputs.reports], []
    for place, team in enumerate(order, 1):
        name, own = re.escape(inputs.names[team]), [files[team]] * (files.count(files[team]) == 1)
        called = rf"(?i:team)[ -](?:{name}|{name.upper()})|(?:[Tt]he )?{name} (?:[Tt]eam|[Rr]eport)"
        sure = "|".join([*map(re.escape, [inputs.reports[team].path, *own]), called])
        # A team called A is not every sentence's first word.
        bare = name if name[1:] else rf"(?<![.!?] ){name}"
        patterns += [f"(?P<sure_{place}>{sure})", f"(?P<name_{place}>{bare})"]
        patterns += [f"(?P<stem_{place}>{re.escape(file.rpartition('.')[0])})" for file in own]
    return re.sub(rf"(?<![\w-])(?:{'|'.join(patterns)})(?![\w-])", replacement, text)
