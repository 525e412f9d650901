"""Loads the features that `tiebreak.features` lists, and finds what they hand in."""

import pkgutil
from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType

from tiebreak.documents.document import Document
from tiebreak.documents.feature_kinds import FeatureKind
from tiebreak.documents.grouping import Layout
from tiebreak.engine.feature import Feature, Views
from tiebreak.engine.reader import Reader
from tiebreak.engine.rule import Rule
from tiebreak.engine.snapshot import Snapshot

_CORE = Feature(rules="tiebreak.engine.file_rules", families=("file",))


@cache
def features() -> tuple[Feature, ...]:
    names = import_module("tiebreak.features").FEATURES
    return _CORE, *(import_module(f"tiebreak.features.{name}.feature").FEATURE for name in names)


def module_names_in(package: str) -> list[str]:
    """None for a plain module, or for an empty name."""
    folders = getattr(import_module(package), "__path__", ()) if package else ()
    return [each.name for each in pkgutil.iter_modules(folders, f"{package}.")]


def views(which: Callable[[Views], str]) -> list[ModuleType]:
    """One view's module, from each feature that has it."""
    names = (which(each.views) for each in features())
    return sorted(map(import_module, filter(None, names)), key=rank_of)


def rank_of(view: ModuleType) -> int:
    return getattr(view, "RANK", 50)


@cache
def rules_of(feature: Feature) -> dict[str, Rule]:
    if not feature.rules:
        return {}
    modules = map(import_module, (feature.rules, *module_names_in(feature.rules)))
    found = (getattr(each, "RULES", [getattr(each, "RULE", None)]) for each in modules)
    return dict(sorted((rule.name, rule) for rules in found for rule in rules if rule))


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


def store_layouts(reader: Reader) -> list[Layout]:
    """A feature's stored files, such as the records. They are no dossier, and go with any."""
    return [x for each in features() if each.store_layouts for x in each.store_layouts(reader)]


def is_a_store(layout: Layout) -> bool:
    owner = owner_of(layout.dialect)
    return bool(owner and owner.store_layouts)


def shared_files(layout: Layout) -> tuple[str, ...]:
    """What a store's findings may be in, besides its documents."""
    owner = owner_of(layout.dialect)
    return owner.shared_paths if owner else ()


def stored_for(snapshot: Snapshot) -> list[str]:
    """The files of stores that are checked with this dossier."""
    return [path for each in features() if each.stored_for for path in each.stored_for(snapshot)]


def is_finished(reader: Reader, layout: Layout) -> bool:
    return any(each.is_finished and each.is_finished(reader, layout) for each in features())


def rules_on_edits() -> set[str]:
    return {rule for each in features() for rule in each.rules_on_edits}


def is_companion(path: str) -> bool:
    return any(each.companions and each.companions.is_one(path) for each in features())


@cache
def feature_kinds() -> tuple[FeatureKind, ...]:
    return tuple(kind for each in features() for kind in each.kinds)


def read_document(path: str, text: str, previous: Document | None = None) -> Document:
    """For a user's text, which may be of any feature's kind."""
    return Document(path, text, previous, kinds=feature_kinds())


def only_quotes(document: Document) -> bool:
    text = document.source.text
    return any(kind.only_quotes and kind.only_quotes(text) for kind in feature_kinds())


def takes_no_side(document: Document) -> bool:
    return any(each.takes_no_side and each.takes_no_side(document) for each in features())
