"""What a rule is."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from tiebreak.documents.dossier import Dossier
from tiebreak.findings import Finding, Fix, Location, Severity

Check = Callable[[Dossier], Iterable[Finding]]


class Rule(Struct, frozen=True):
    name: str
    severity: Severity  # the highest that it reports; weaker evidence may be reported lower
    documentation: str  # Markdown: a summary line, then what, why, an example and the fix
    # None for a rule that a higher layer reports, such as an unreadable file.
    check: Check | None = None

    @property
    def summary(self) -> str:
        return self.documentation.partition("\n")[0]

    def finding(
        self,
        message: str,
        *locations: Location,
        fixes: Iterable[Fix] = (),
        severity: Severity | None = None,
    ) -> Finding:
        return Finding(self.name, severity or self.severity, message, locations, fixes=(*fixes,))
