"""Prompts and templates that tools install. They describe plans, and so look much like one."""

from tiebreak.documents.dialects import dialect_of, own_folders_of
from tiebreak.documents.kinds import date_of
from tiebreak.text.patterns import regex

# An agent's hidden folder may hold plans too, as `.claude/plans/` does.
_TOOLS_FOLDER = regex(
    r"(?i)(?:^|/)(?:"
    r"\.(?!planning/)[\w-]+/(?:agents?|commands?|prompts|rules|skills?|workflows|instructions"
    r"|chatmodes|hooks|plugins|extensions|presets|missions|standards|templates|get-shit-done)"
    r"|_bmad|\.bmad[\w-]*|bmad-(?:core|agent)|bmad/(?:core|bm[a-z]|cis|_cfg)|\.clinerules"
    r"|agent-os/(?:standards|commands|workflows|profiles)|conductor/code_styleguides"
    r"|openspec/schemas"
    r")/"
)
_TEMPLATES_FOLDER = regex(r"(?i)(?:^|/)(?:_?templates?|issue_template)/")
# In capitals, since a reviewer's report may be `claude.md`.
_AGENTS_FILE = regex(r"(?:^|/)(?:(?:AGENTS|CLAUDE|GEMINI|SKILL)|conductor/workflow)\.md$")
# `email-template.md` may be the plan for one.
_TEMPLATE = regex(
    r"(?i)(?:^|/)(?:(?:[0nx]+|adr|madr|rfc|prd|plan|spec|tasks|story|epic|design|decision|proposal"
    r"|checklist)?[-_.])*template(?:\.md$|/(?:readme|index)\.md$)"
    r"|\.(?:prompt|agent|instructions|chatmode)\.md$"
)


def is_tooling(path: str) -> bool:
    if _AGENTS_FILE.search(path) or _TOOLS_FOLDER.search(_above_the_plans(path)):
        return True
    if date_of(path):
        return False
    if _TEMPLATE.search(path) or "/_template" in f"/{path.lower()}":
        return True
    return bool(_TEMPLATES_FOLDER.search(_above_the_plans(path)))


def _above_the_plans(path: str) -> str:
    """Further in, `templates/` or `commands/` is what a feature is about."""
    found = dialect_of(path)
    if found and found[0].name == "OpenSpec" and found[1][0] == path:
        return path
    tops = (found[1]["top"], *own_folders_of(path)[:1]) if found else (path,)
    return max(tops, key=len)
