"""The thing that an item is about, without the reasons that follow it."""

import re

from tiebreak.formats.roles import Role, bare_title, role_of_title
from tiebreak.formats.section import Form, Statement
from tiebreak.language.claim import Claim
from tiebreak.text.patterns import regex

_SET_ASIDE = (Role.REJECTED, Role.OPTION)
_REASON = regex(
    r"`[^`]*`|(?P<end>\s*(?:[(:;—–→]|\s--?\s|\.(?:\s|$)"
    r"|,? (?:because|since|which|but|as it|rejected)\b))"
)
_PREFIX = regex(
    r"[\W\d_]*?(?:(?:option|alternative|approach) \w{1,2}\s*[:.)—–-]+\s*)?(?=[^\W\d]|`)", re.I
)
_ALTERNATIVES = regex(r"\balternatives?\b|^could use$")
_ID = regex(r"[A-Z]+-\d+")
_KEPT = regex(r"\b(?:chosen|selected|accepted|adopted|recommended)\b|✅|✓", re.IGNORECASE)


def head_of(statement: Statement) -> Claim | None:
    """`Redis` in `**Redis**: one more service`, and in `Rejected: Redis, because …`."""
    if not statement.opens_block:
        return None
    start, end = 0, len(statement.text)
    if statement.cells:
        named = (cell for cell in statement.cells if role_of_title(cell.column) in _SET_ASIDE)
        _, start, end = (
            next(named, statement.cells[0]) if statement.role in _SET_ASIDE else statement.cells[0]
        )
    elif statement.label and (role_of_title(statement.label) or _ID.fullmatch(statement.label)):
        start = statement.body
    if prefix := _PREFIX.match(statement.text, start, end):
        start = prefix.end()
    reasons = (found for found in _REASON.finditer(statement.text, start, end) if found["end"])
    end = next((found.start() for found in reasons), end)
    end = start + len(statement.text[start:end].rstrip())
    return Claim(statement, start, end) if start < end else None


def is_passed_over(statement: Statement) -> bool:
    """True for an entry among rejected options or alternatives, as against a remark on one."""
    if statement.role not in _SET_ASIDE or statement.form is Form.CODE:
        return False
    if statement.role is Role.OPTION and _KEPT.search(statement.text):
        return False
    return statement.text.startswith("❌") or _lists_losers(_introducer(statement))


def _introducer(statement: Statement) -> str:
    """The label, lead-in or heading that the statement is an entry of."""
    *_, outer, own = "", "", *statement.section.titles
    parent = statement.parent
    if statement.form is Form.HEADING:
        return outer
    if statement.label and not statement.cells and role_of_title(statement.label) in _SET_ASIDE:
        # Under an option's own heading or item, "Rejected: too slow" gives only the reason.
        is_reason = _lists_losers(outer) or (parent is not None and parent.role in _SET_ASIDE)
        return "" if is_reason else statement.label
    return (parent.label or parent.text) if parent else own


def _lists_losers(title: str) -> bool:
    return role_of_title(title) is Role.REJECTED or bool(_ALTERNATIVES.search(bare_title(title)))
