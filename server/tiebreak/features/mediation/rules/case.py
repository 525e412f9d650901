"""Makes a rule of a function that finds faults in a conclusion, or in a scoring table.

The function's docstring is the rule's documentation.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from inspect import cleandoc
from typing import NamedTuple, TypeVar

from tiebreak.documents.dossier import Dossier
from tiebreak.documents.spans import Span
from tiebreak.engine.rule import Rule
from tiebreak.features.mediation.parser import dossier_name
from tiebreak.features.mediation.parser.brief import brief_of
from tiebreak.features.mediation.parser.conclusion import Case, Conclusion, conclusion_in
from tiebreak.findings import Finding, Fix, Severity
from tiebreak.text.escaping import escape_markdown, shortened

C = TypeVar("C", bound=Case)


class Fault(NamedTuple):
    message: str
    span: Span
    fixes: Sequence[Fix] = ()
    is_minor: bool = False  # then it is an info, and does not lower the gate


def case_in(dossier: Dossier) -> Case | None:
    own = (each for each in dossier.documents if dossier.name == dossier_name(each.path))
    if (document := next(own, None)) is None:
        return None
    briefs = (brief_of(each) for each in dossier.documents if each is not document)
    return dossier.memo(conclusion_in, document, next(briefs, None)) or Case(document)


def rule_on(
    kind: type[C], name: str, severity: Severity, faults_in: Callable[[C], Iterable[Fault]]
) -> Rule:
    """`kind` is `Conclusion`, or `Case` for a rule that also reads a table outside one."""

    def check(dossier: Dossier) -> Iterator[Finding]:
        if isinstance(case := case_in(dossier), kind):
            for message, span, fixes, is_minor in faults_in(case):
                lower = Severity.INFO if is_minor else None
                yield rule.finding(message, case.at(span), fixes=fixes, severity=lower)

    rule = Rule(name, severity, cleandoc(faults_in.__doc__ or ""), check)
    return rule


def change_to(words: str, conclusion: Conclusion, span: Span) -> Fix:
    return Fix(f"Change it to {words}", (conclusion.edit(span, escape_markdown(words)),))


def quoted(words: str) -> str:
    return f"“{shortened(words, 80)}”"
