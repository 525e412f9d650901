"""What the rules of this family look at: a conclusion with its brief, or a scoring table."""

from collections.abc import Callable, Iterable

from tiebreak.documents.dossier import Dossier
from tiebreak.features.mediation.parser import dossier_name
from tiebreak.features.mediation.parser.brief import brief_of
from tiebreak.features.mediation.parser.conclusion import Case, Conclusion, conclusion_in
from tiebreak.features.mediation.parser.scoring import Table
from tiebreak.findings import Finding
from tiebreak.text.escaping import shortened

Check = Callable[[Dossier], Iterable[Finding]]


def case_in(dossier: Dossier) -> Case | None:
    own = (each for each in dossier.documents if dossier.name == dossier_name(each.path))
    if (document := next(own, None)) is None:
        return None
    briefs = (brief_of(each) for each in dossier.documents if each is not document)
    return dossier.memo(conclusion_in, document, next(briefs, None)) or Case(document)


def on_cases(findings: Callable[[Case], Iterable[Finding]]) -> Check:
    return lambda dossier: findings(case) if (case := case_in(dossier)) else ()


def on_tables(findings: Callable[[Case, Table], Iterable[Finding]]) -> Check:
    return on_cases(lambda case: [each for table in case.tables for each in findings(case, table)])


def on_conclusions(findings: Callable[[Conclusion], Iterable[Finding]]) -> Check:
    return on_cases(lambda case: findings(case) if isinstance(case, Conclusion) else ())


def quoted(words: str) -> str:
    return f"“{shortened(words, 80)}”"
