"""Part of a file is past a limit, so it was not checked in full.

A file may have 20 levels of lists, 50 levels of YAML and 100 aliases. What lies past one of those
is not read, and that is a warning. A rule that stops comparing at a limit of its own says so with
an info, at the first place that it left out. Everything else is still checked.

Flatten or split that part, or list the file under `exclude` in `tiebreak.toml`.
"""

from collections.abc import Iterator

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.front_matter import limit_passed
from tiebreak.documents.section import Section
from tiebreak.engine.rule import Rule
from tiebreak.findings import Finding, Location, Severity
from tiebreak.text.blocks import MAX_DEPTH


def limit_reached(what: str, at: Location) -> Finding:
    """For any rule to yield where it stopped. `what` names the limit and what went unchecked."""
    return RULE.finding(what, at, severity=Severity.INFO)


def check(dossier: Dossier) -> Iterator[Finding]:
    for document in dossier.documents:
        for section, offset, message in document.collect(_excesses)[:1]:
            end = min(offset + 20, section.text.find("\n", offset) % (len(section.text) + 1))
            yield RULE.finding(message, document.locate(section, offset, end))


def _excesses(section: Section) -> Iterator[tuple[Section, int, str]]:
    if error := limit_passed(section):
        yield section, error.offset, f"The front matter is skipped: {error}"
    if (offset := section.parsed.too_deep_at) is not None:
        message = f"This is nested more than {MAX_DEPTH // 2} lists deep, so it is read as text"
        yield section, offset, message


RULE = Rule("file/too-complex", Severity.WARNING, __doc__, check)
