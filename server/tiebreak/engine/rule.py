"""What a rule is."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from tiebreak.engine.snapshot import Snapshot
from tiebreak.findings import Finding, Fix, Location, Severity, State

Check = Callable[[Snapshot], Iterable[Finding]]


def is_undecided(finding: Finding) -> bool:
    return finding.state in (State.OPEN, State.ADVISED)


def _is_undecided_and_no_models(finding: Finding) -> bool:
    return is_undecided(finding) and not finding.model


class Rule(Struct, frozen=True):
    name: str
    severity: Severity  # the highest that it reports; weaker evidence may be reported lower
    documentation: str  # Markdown: a summary line, then what, why, an example and the fix
    # None where its findings come from reading a file, or from its feature's `revise`.
    check: Check | None = None
    # Which of its findings take the severity that a project sets for it.
    grades: Callable[[Finding], bool] = _is_undecided_and_no_models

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
