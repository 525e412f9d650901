"""Loads the features that `tiebreak.features` lists, and finds their rules."""

import pkgutil
from functools import cache
from importlib import import_module

from tiebreak.engine.feature import Feature
from tiebreak.engine.rule import Rule

_CORE = Feature(rules="tiebreak.engine.file_rules", families=("file",))


@cache
def features() -> tuple[Feature, ...]:
    names = import_module("tiebreak.features").FEATURES
    return _CORE, *(import_module(f"tiebreak.features.{name}.feature").FEATURE for name in names)


@cache
def rules_of(feature: Feature) -> dict[str, Rule]:
    if not feature.rules:
        return {}
    home = import_module(feature.rules)
    inner = pkgutil.iter_modules(getattr(home, "__path__", ()), f"{feature.rules}.")
    modules = (home, *(import_module(each.name) for each in inner))
    by_name = {module.RULE.name: module.RULE for module in modules if hasattr(module, "RULE")}
    return dict(sorted(by_name.items()))


@cache
def all_rules() -> dict[str, Rule]:
    return dict(sorted(each for feature in features() for each in rules_of(feature).items()))


def rule_named(name: str) -> Rule | None:
    """Loads only the features that have rules of its family."""
    homes = (rules_of(each) for each in features_with(name))
    return next((rules[name] for rules in homes if name in rules), None)


def features_with(rule: str) -> list[Feature]:
    """Those that have rules of its family."""
    return [each for each in features() if rule.partition("/")[0] in each.families]


def owner_of(dialect: str) -> Feature | None:
    """None for the dialect of a plan."""
    return next((each for each in features() if dialect and each.dialect == dialect), None)


def is_companion(path: str) -> bool:
    return any(each.companions and each.companions.is_one(path) for each in features())
