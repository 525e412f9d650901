"""What the rules of this family look at: a conclusion with its brief, or a scoring table."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from tiebreak.documents.document import Document
from tiebreak.documents.dossier import Dossier
from tiebreak.documents.spans import Span
from tiebreak.features.mediation.parser import dossier_name
from tiebreak.features.mediation.parser.brief import Brief, brief_of
from tiebreak.features.mediation.parser.conclusion import Conclusion, conclusion_in
from tiebreak.features.mediation.parser.scoring import Table, tables_in
from tiebreak.findings import Edit, Finding, Location
from tiebreak.text.escaping import shortened

Check = Callable[[Dossier], Iterable[Finding]]
_MAX_QUOTE = 80


class Case(Struct, frozen=True, eq=False):
    document: Document
    conclusion: Conclusion | None  # None where the file has only a scoring table
    brief: Brief | None = None

    def at(self, span: Span) -> Location:
        return self.document.locate(span.section, span.start, span.end)

    def edit(self, span: Span, markdown: str) -> Edit:
        """Keeps a space between the words and a colon or bar that was left bare."""
        is_tight = span.start == span.end and span.section.text[span.start - 1] != " "
        return Edit(self.at(span), f" {markdown}" if is_tight else markdown)

    @property
    def tables(self) -> list[Table]:
        if self.conclusion:
            return [self.conclusion.table] if self.conclusion.table else []
        return [table for table in self.document.collect(tables_in) if table.is_unmistakable]


def case_in(dossier: Dossier) -> Case | None:
    own = (each for each in dossier.documents if dossier.name == dossier_name(each.path))
    document = next(own, None)
    if document is None:
        return None
    briefs = (brief_of(each) for each in dossier.documents if each is not document)
    return Case(document, conclusion_in(document), next(briefs, None))


def on_cases(findings: Callable[[Case], Iterable[Finding]]) -> Check:
    return lambda dossier: findings(case) if (case := case_in(dossier)) else ()


def on_tables(findings: Callable[[Case, Table], Iterable[Finding]]) -> Check:
    return on_cases(lambda case: [each for table in case.tables for each in findings(case, table)])


def on_conclusions(findings: Callable[[Case, Conclusion], Iterable[Finding]]) -> Check:
    return on_cases(lambda case: findings(case, case.conclusion) if case.conclusion else ())


def quoted(words: str) -> str:
    return f"“{shortened(words, _MAX_QUOTE)}”"
