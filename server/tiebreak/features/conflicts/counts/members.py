"""How many values an enum has, or columns a table, in a fence that declares nothing else."""

from tiebreak.documents.section import Listing, Statement
from tiebreak.text.patterns import regex

_MAX_LINES = 60
_DECLARATION = regex(
    r"(?is)(?:(?:export|pub) )?enum \w+ *\{(?P<values>[^{}]*)\};?"
    r"|create table (?:if not exists )?\S+ *\((?P<columns>[^;]*)\);?"
)
_NOT_MEMBERS = regex(r"\([^()]*\)|'[^']*'|(?://|--).*")
_CONSTRAINT = regex(r"(?i)\s*(?:primary|foreign|unique|constraint|check|index|key)\b")


def members_of(fence: Listing) -> tuple[Statement, int, str] | None:
    """Its last line, the number, and what they must be called if a table has them."""
    lines = fence.items if len(fence.items) <= _MAX_LINES else []
    if not (found := _DECLARATION.fullmatch("\n".join(line.text for line in lines))):
        return None
    members = _NOT_MEMBERS.sub("", found["values"] or found["columns"] or "").split(",")
    is_table = found["columns"] is not None
    size = sum(
        bool(each.strip()) and not (is_table and _CONSTRAINT.match(each)) for each in members
    )
    return lines[-1], size, "column" if is_table else ""
