"""Finds the rules, and runs them on a dossier.

A family whose package has `concerns(dossier)` is loaded and run only where that is true.
"""

import importlib
import logging
import pkgutil
from functools import cache
from types import ModuleType

from tiebreak import rules
from tiebreak.findings import Finding
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.mediation import MEDIATION
from tiebreak.rules.merging import merged
from tiebreak.rules.rule import Check, Rule

_log = logging.getLogger(__name__)
_crashed: set[str] = set()


@cache
def _families() -> dict[str, ModuleType]:
    names = sorted(each.name for each in pkgutil.iter_modules(rules.__path__) if each.ispkg)
    return {name: importlib.import_module(f"{rules.__name__}.{name}") for name in names}


@cache
def rules_in(family: str) -> dict[str, Rule]:
    if (package := _families().get(family)) is None:
        return {}
    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    modules = (importlib.import_module(module.name) for module in found)
    by_name = {module.RULE.name: module.RULE for module in modules if hasattr(module, "RULE")}
    return dict(sorted(by_name.items()))


@cache
def all_rules() -> dict[str, Rule]:
    return {name: rule for family in _families() for name, rule in rules_in(family).items()}


def run_rules(dossier: Dossier, off: frozenset[str] = frozenset()) -> list[Finding]:
    """A rule that raises is logged once, and the others go on."""
    findings: list[Finding] = []
    for family, package in _families().items():
        # A conclusion's own dossier serves its rules alone, and they look at no other.
        if (dossier.dialect == MEDIATION) != (family == MEDIATION):
            continue
        for name, check in _checks_in(family, package, dossier):
            try:
                findings += () if name in off else check(dossier)
            except Exception:
                _log_once(name, dossier)
    return merged(findings)


def _checks_in(family: str, package: ModuleType, dossier: Dossier) -> list[tuple[str, Check]]:
    try:
        if hasattr(package, "concerns") and not package.concerns(dossier):
            return []
    except Exception:
        _log_once(family, dossier)
    return [(name, rule.check) for name, rule in rules_in(family).items() if rule.check]


def _log_once(name: str, dossier: Dossier) -> None:
    if name not in _crashed:
        _crashed.add(name)
        _log.exception("The rule %s failed on %s", name, dossier.name)
