"""Finds the rules, and runs them on a dossier.

A family whose package has `concerns(dossier)` is loaded and run only where that is true.
"""

import importlib
import logging
import pkgutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from types import ModuleType
from typing import TypeVar

from msgspec import Struct

from tiebreak.documents.dossier import Dossier
from tiebreak.engine.merging import merged
from tiebreak.engine.rule import Check, Rule
from tiebreak.features.mediation.parser import MEDIATION
from tiebreak.findings import Finding


class Failure(Struct, frozen=True, order=True):
    """A fault in Tiebreak itself, which may have cost findings."""

    rule: str  # empty where the dossier's whole analysis failed
    dossier: str
    error: str

    @property
    def what(self) -> str:
        return f"the rule {self.rule}" if self.rule else "the analysis"


T = TypeVar("T")

_HOMES = (
    "features.conflicts",
    "features.stale",
    "engine.file_rules",
    "features.mediation.rules",
    "features.decisions.rules",
    "features.synthesis.rules",
    "rules.tasks",
    "features.tensions.rules",
)
_log = logging.getLogger(__name__)
_crashed: set[str] = set()
_failures: ContextVar[list[Failure]] = ContextVar("failures")


@cache
def _packages() -> tuple[ModuleType, ...]:
    return tuple(importlib.import_module(f"tiebreak.{home}") for home in _HOMES)


def _family_of(package: ModuleType) -> str:
    return getattr(package, "FAMILY", package.__name__.rpartition(".")[2])


@cache
def rules_in(family: str) -> dict[str, Rule]:
    packages = (each for each in _packages() if _family_of(each) == family)
    return dict(sorted(rule for package in packages for rule in _rules_of(package).items()))


@cache
def _rules_of(package: ModuleType) -> dict[str, Rule]:
    # Looking into every module of a package would load what only some dossiers need.
    every = (each.name for each in pkgutil.iter_modules(package.__path__))
    names = getattr(package, "RULE_MODULES", every)
    modules = (importlib.import_module(f"{package.__name__}.{name}") for name in names)
    by_name = {module.RULE.name: module.RULE for module in modules if hasattr(module, "RULE")}
    return dict(sorted(by_name.items()))


@cache
def all_rules() -> dict[str, Rule]:
    families = sorted({_family_of(package) for package in _packages()})
    return dict(sorted(each for family in families for each in rules_in(family).items()))


def run_rules(dossier: Dossier, off: frozenset[str] = frozenset()) -> list[Finding]:
    findings: list[Finding] = []
    for package in _packages():
        family = _family_of(package)
        # A conclusion's own dossier serves its rules alone, and they look at no other.
        if (dossier.dialect == MEDIATION) != (family == MEDIATION):
            continue
        findings += run_checks(_checks_in(family, package, dossier), dossier, dossier.name, off)
    return merged(findings)


def run_checks(
    checks: Iterable[tuple[str, Callable[[T], Iterable[Finding]]]],
    checked: T,
    dossier: str,
    off: frozenset[str],
) -> list[Finding]:
    """A rule that raises is noted, and the others go on."""
    findings: list[Finding] = []
    for name, check in checks:
        try:
            findings += () if name in off else check(checked)
        except Exception as error:
            note_failure(name, dossier, error)
    return findings


@contextmanager
def noting_failures() -> Iterator[list[Failure]]:
    """Whoever reports that nothing was found must first know that everything was looked at."""
    failures: list[Failure] = []
    token = _failures.set(failures)
    try:
        yield failures
    finally:
        _failures.reset(token)


def note_failure(rule: str, dossier: str, error: Exception) -> None:
    failure = Failure(rule, dossier, f"{type(error).__name__}: {error}".removesuffix(": "))
    _failures.get([]).append(failure)
    _log_once(failure.what.capitalize(), dossier)


def _checks_in(family: str, package: ModuleType, dossier: Dossier) -> list[tuple[str, Check]]:
    try:
        if hasattr(package, "concerns") and not package.concerns(dossier):
            return []
    except Exception:  # nothing is lost, since all its rules are then run
        _log_once(f"The family {family}", dossier.name)
    rules = rules_in(family)
    return [(name, check) for name in _rules_of(package) if (check := rules[name].check)]


def _log_once(what: str, dossier: str) -> None:
    if what not in _crashed:
        _crashed.add(what)
        _log.exception("%s failed on %s", what, dossier)
