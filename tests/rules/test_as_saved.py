"""Every rule's cases give the same findings, however the files were typed and saved."""

import re

import pytest

from tests.rules.test_cases import FILES, cases_in, home_of
from tests.support.marked import analyse, unmark

_FENCE_OR_FRONT_MATTER = re.compile(r"(\A---\n.*?\n---\n|^ *```.*?^ *``` *$)", re.S | re.M)


def in_prose(pattern, replacement):
    def retyped(text):
        parts = _FENCE_OR_FRONT_MATTER.split(text)
        parts[::2] = (re.sub(pattern, replacement, part, flags=re.M) for part in parts[::2])
        return "".join(parts)

    return retyped


def underlined(found):
    return f"\n{found[2]}\n{'=' * 5 if found[1] == '#' else '-' * 5}"


_PLAIN_HEADING = r"^(#+) (?=[A-Z][a-z])([A-Za-z -]+)$"
SAVED_AS = {
    "CRLF and a BOM": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "lone CR": lambda text: text.replace("\n", "\r"),
}
TYPED_AS = {
    "no final newline": lambda text: text.rstrip("\n"),
    "tabs": in_prose(r"^(-|#+|\d\.) (?!.*\n  )", "\\1\t"),
    "tabs to indent": in_prose(r"^  (?=- )", "\t"),
    "stars for bullets": in_prose(r"^( *)- ", r"\1* "),
    "pluses for bullets": in_prose(r"^( *)- ", r"\1+ "),
    "pasted bullets": in_prose(r"^( *)- ", r"\1• "),
    "setext headings": in_prose(r"^(##?) (\w.*)$", underlined),
    "headings in capitals": in_prose(_PLAIN_HEADING, lambda found: found[0].upper()),
    "numbered headings": in_prose(_PLAIN_HEADING, r"\1 2.1 \2"),
    "headings with an emoji": in_prose(_PLAIN_HEADING, r"\1 📌 \2"),
    "headings with a colon": in_prose(_PLAIN_HEADING, r"\1 \2:"),
    "curly quotes": in_prose(r"'|\"(.*?)\"", lambda found: f"“{found[1]}”" if found[1] else "’"),
    "non-breaking spaces": in_prose(r"(?<=\w) (?=\w)", "\u00a0"),
    "line separators": in_prose(r"(?<=\w) (?=\w)", "\u2028"),
}
FAMILIES = sorted({*map(home_of, FILES)})


def cases_of(family):
    for file in (each for each in FILES if home_of(each) == family):
        yield from ((f"{file.stem}: {title}", *unmark(text)[:2]) for title, text in cases_in(file))


def changed(files, earlier, change):
    now = {path: change(text) if path.endswith(".md") else text for path, text in files.items()}
    return now, {path: [*map(change, texts)] for path, texts in earlier.items()}


def outline(findings):
    return sorted((each.rule, each.severity, len(each.locations)) for each in findings)


@pytest.mark.parametrize("family", FAMILIES)
def test_the_way_a_file_is_saved_or_typed_changes_no_finding(family):
    differing = []
    for title, files, earlier in cases_of(family):
        clean = analyse(files, earlier)
        for way, change in (SAVED_AS | TYPED_AS).items():
            variant = changed(files, earlier, change)
            found = clean if variant[0] == files else analyse(*variant)
            if found != clean if way in SAVED_AS else outline(found) != outline(clean):
                differing.append(f"{way} | {title}")
    assert not differing, "\n".join(differing)


def test_accents_and_spaces_in_paths_change_no_finding():
    for title, files, _ in cases_of("conflict"):
        moved = {p if p == "tiebreak.toml" else f"Études 2026/{p}": t for p, t in files.items()}
        assert outline(analyse(moved)) == outline(analyse(files)), title
