"""Tells apart the products whose documents share a folder."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from tiebreak.documents.kinds import without_date

_ROLES = frozenset(("prd", "architecture", "epics"))
# These say what a file is, and not which product it is about.
_PLAIN_WORDS = _ROLES | {
    *("prds", "product", "planning", "plans", "specs", "docs", "md", "markdown"),
    *("validation", "report", "review", "addendum", "summary", "notes"),
}


def by_product(folder: str, paths: Sequence[str]) -> list[list[str]]:
    """The files that name no other product come first. A folder with one product gives one list."""
    inside = {path: path.removeprefix(f"{folder}/").lower() for path in paths}
    roles: dict[str, set[str]] = defaultdict(set)
    for name, role in filter(None, map(_name_and_role, inside.values())):
        roles[name].add(role)
    holders = Counter(role for held in roles.values() for role in held)
    # `architecture-frontend.md` alone is a part. With epics or a PRD of its own, it is a whole.
    products = [
        name
        for name, held in roles.items()
        if name and ("prd" in held or len(held) > 1) and any(holders[role] > 1 for role in held)
    ]
    groups: dict[str, list[str]] = {"": []}
    for path, name in inside.items():
        words = f"-{'-'.join(w for w in _words(name) if w not in _PLAIN_WORDS)}-"
        product = max((each for each in products if f"-{each}-" in words), key=len, default="")
        groups.setdefault(product, []).append(path)
    return list(groups.values())


def _name_and_role(inside: str) -> tuple[str, str] | None:
    """`prd-shop.md`, `shop/prd.md` and `shop-prd/goals.md` are all the PRD of `shop`."""
    words: list[str] = []
    for part in inside.split("/"):
        words += _words(part)
        if role := next((word for word in words if word in _ROLES), None):
            return "-".join(word for word in words if word not in _PLAIN_WORDS), role
    return None


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", without_date(name))
