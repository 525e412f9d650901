"""What a statement is doing: deciding, rejecting, giving an example, reporting the past."""

import re
from enum import StrEnum
from functools import lru_cache

from tiebreak.text.patterns import regex, sieve


class Role(StrEnum):
    STATED = "stated"
    DECIDED = "decided"
    RECOMMENDED = "recommended"
    REJECTED = "rejected"
    OUT_OF_SCOPE = "out of scope"
    OPTION = "option"
    PITFALL = "pitfall"
    CURRENT = "current state"
    EXAMPLE = "example"
    QUESTION = "question"
    REPORT = "report"
    SUPERSEDED = "superseded"


# The roles in which a statement says what will be built.
BINDING = frozenset((Role.STATED, Role.DECIDED, Role.RECOMMENDED))
HISTORY = frozenset((Role.CURRENT, Role.REPORT, Role.SUPERSEDED))

# Headings and labels. The first row that matches wins; None means that it sets no role.
_TITLES: tuple[tuple[Role | None, str], ...] = (
    (
        Role.STATED,
        r"^goals? (?:/|and|&|vs\.?) non[- ]?goals?$|^in[- ]scope\b|^in$|^(?:the )?goals?$",
    ),
    (Role.STATED, r"^current (?:milestone|phase|sprint|iteration|release)\b"),
    (
        Role.SUPERSEDED,
        r"\b(?:superseded|obsolete|outdated)\b|^deprecated|\(deprecated\)"
        r"|^(?:removed requirements|original (?:plan|design|proposal|approach))",
    ),
    (
        Role.OUT_OF_SCOPE,
        r"\bnon[- ]?goals?\b|\bout[- ]of[- ]scope\b|\bnot in scope\b|^out$|^scope boundaries$"
        r"|^(?:explicitly |deliberately |intentionally )?(?:deferred|excluded|skipped|omitted)\b"
        r"(?! to (?:impl|plan))|^exclusions|^defer\b|^future\b|\bfuture (?:work|enh|consid|impro)"
        r"|^anti[- ]features|^post[- ]mvp|^v2\b.*(?:requirements|features)|^later$|^backlog"
        r"|\bnot (?:doing|building|included|covered|planned)\b|^(?:won't|will not) (?:do|have)"
        r"|^outside\b|^follow[- ]?ups?(?: work)?$",
    ),
    (
        Role.REJECTED,
        r"\brejected\b|^why not\b|\bnot (?:to use|recommended|chosen|selected)\b|^avoid$"
        r"|^(?:do not|don't) use$|^ruled out|^discarded|^what to avoid",
    ),
    (
        Role.PITFALL,
        r"\b(?:pitfalls?|anti[- ]?patterns?|gotchas?|mistakes?|troubleshooting)\b|^risks?\b"
        r"|what goes wrong|why it happens|warning signs?|^don't\b|^(?:bad|wrong|incorrect)\b"
        r"|^what not to|^symptoms?$|^common (?:issues|errors|problems)",
    ),
    (
        Role.QUESTION,
        r"\b(?:open|outstanding|unresolved|remaining|key|research) questions?\b|^questions?\b"
        r"|^q\d*$|what's unclear|^unknowns?$|needs clarification|^deferred to (?:impl|plan)",
    ),
    (
        Role.DECIDED,
        r"^(?:(?:key|locked|final|design|technical|architectur\w+|core|implementation) ){0,2}"
        r"decisions?\b(?! (?:drivers|matrix|criteria|tree|needed|required))|^(?:chosen|selected)\b"
        r"|^decided\b|^d-?\d+$|\((?:chosen|selected)\)|^tech(?:nology|nical)? (?:stack|context)$"
        r"|^global constraints$|^resolved during planning|^resolution$",
    ),
    (
        Role.RECOMMENDED,
        r"^(?:(?:primary|final|key|our|overall|summary|top|main) )?"
        r"(?:recommend(?:ations?|ed)|conclusions?|verdict)\b|\(recommended\)"
        r"|^(?:(?:suggested|proposed) )?approach$|^standard stack$|and recommendations?$",
    ),
    (
        Role.OPTION,
        r"\balternatives?\b|^(?:considered )?options?\b(?! object)|options (?:considered|evaluated)"
        r"|^approach [a-e1-5]\b|^approaches\b|\bcomparison\b|\b(?:vs\.?|versus) (?!code\b)"
        r"|^trade[- ]?offs?$"
        r"|^(?:pros|cons)\b|^candidates?$|^could use$|^stack patterns by variant|^competitor",
    ),
    (
        Role.CURRENT,
        r"^(?:the )?(?:current(?:ly)?|existing|old|previous(?:ly)?|legacy|original)\b"
        r"|^(?:before|today|was|from|baseline|status quo|as[- ]is|background|motivation|why)$"
        r"|^before \(|^(?:the )?problems?(?: statement| frame)?$|^root cause|^prior art"
        r"|^state of the art|^what (?:exists|we have)",
    ),
    (
        Role.EXAMPLE,
        r"\b(?:examples?|samples?)\b(?![-/.]\w)|^e\.g|^for instance|^usage$|^test scenarios$",
    ),
    (
        Role.REPORT,
        r"^(?:change ?log|revision history|history|dev agent record|completion notes|debug log"
        r"|deviations|accomplishments|lessons|retrospective|sources|references|code review"
        r"|senior developer review|performance metrics|previous story|git intelligence)\b"
        r"|^(?:(?:test|qa|validation|verification|benchmark|review|audit|spike) )?results$"
        r"|^(?:activity|progress|work|session|execution|discussion|implementation) log$"
        r"|^post-?mortem"
        r"|^(?:review|audit) (?:findings|notes)\b|^meeting notes\b",
    ),
    (Role.STATED, r"^(?:after|new|proposed|to|fix|mitigations?|solution|how to avoid|a|answer)$"),
    (Role.STATED, r"^(?:what we know|prevention|resolved)$"),
)
_TITLE_CUES = tuple((role, regex(pattern)) for role, pattern in _TITLES)
# Most titles set no role, which one search of their words' starts shows.
_ANY_CUE = regex(rf"(?:(?<!\w)(?=\w)|(?=\())(?:{'|'.join(pattern for _, pattern in _TITLES)})")
# `Task 4: Write examples` is no example, and `Scenario: A bad code is rejected` rejects nothing.
_WORK = regex(r"(?:(?:user )?story|task|step|unit|epic|u) ?\d[\w.]*|requirement:|scenario:")
_OF_WORK = (Role.SUPERSEDED, Role.OUT_OF_SCOPE, Role.DECIDED, Role.RECOMMENDED)
_TURNED_DOWN = regex(r"(?:[(\[]|[—–-] )rejected\W*$")
_DECORATION = regex(r"^[\W\d_]+|[\s:.*]+$")

_WORDING = regex(
    r"(?P<question>\?[)\"']*$|\bNEEDS CLARIFICATION\b|\bTBD\b)"
    r"|(?P<stated>^\W*(?i:mitigation) *:)"
    r"|(?P<superseded>(?i:\bsuperseded\b))"
    r"|(?P<example>^(?i:for example|for instance|e\.g\.|suppose|imagine"
    r"|(?:an?|one|our|some|most) competitors?)\b)"
    r"|(?P<current>^(?i:currently|today|previously|originally|right now|at present|until now"
    r"|historically|before this (?:change|work|feature)"
    r"|the (?:current|old|previous|original|legacy))\b"
    r"|\b(?:currently|used to be|was previously|were previously)\b)"
    r"|(?P<option>^(?i:alternatively|another option|one option|we could|we considered"
    r"|could (?:also )?use|option [A-E1-5]\b))"
)
# What counts past the first word.
_may_set_a_role = sieve(r"\?|needs clarification|tbd|superseded|currently|used to be|previously")
_WORDING_ROLES = {
    "question": Role.QUESTION,
    "stated": Role.STATED,
    "superseded": Role.SUPERSEDED,
    "example": Role.EXAMPLE,
    "current": Role.CURRENT,
    "option": Role.OPTION,
}
# A lead-in sentence sets the role of what follows it.
_LEAD_INS = (
    (Role.OUT_OF_SCOPE, r"\bout[- ]of[- ]scope\b|\bnon[- ]goals?\b|\b(?:are|is) deferred\b"),
    (Role.REJECTED, r"\brejected\b|\bruled out\b"),
    (Role.OPTION, r"\b(?:considered|evaluated|compared|weighed|alternatives)\b"),
    (Role.EXAMPLE, r"\bexamples?\b|\be\.g\b|\bsuch as\b|\blooks? like\b|\bsomething like\b"),
    (Role.STATED, r"^(?:replace|change)\b.*\b(?:with|to)(?: the following| this)?:$"),
    (
        Role.CURRENT,
        r"^(?:replace|find|remove|delete|change)\b(?!.*\b(?:with|to|add|insert)\b)|\bcurrently\b"
        r"|^(?!.*\b(?:add|insert|must|shall)\b).*\bcurrent",
    ),
)
_QUOTED = regex(r'`[^`]*`|"[^"]*"')
_LEAD_IN_CUES = tuple((role, regex(pattern, re.IGNORECASE)) for role, pattern in _LEAD_INS)


def bare_title(title: str) -> str:
    """A heading or label without its case, numbering, emoji and closing colon."""
    return _DECORATION.sub("", " ".join(title.lower().split()))


@lru_cache(maxsize=4096)
def role_of_title(title: str) -> Role | None:
    bare = bare_title(title[:200])
    if title.lstrip().startswith(("❌", "✗", "🚫")):
        return Role.REJECTED
    if not _ANY_CUE.search(bare):
        return None
    cues = _TITLE_CUES
    if _WORK.match(bare):
        if _TURNED_DOWN.search(bare):
            return Role.REJECTED
        cues = tuple((role, cue) for role, cue in cues if role in _OF_WORK)
    return next((role for role, cue in cues if cue.search(bare)), None)


@lru_cache(maxsize=2048)
def role_of_wording(sentence: str) -> Role | None:
    found = (_WORDING.search if _may_set_a_role(sentence) else _WORDING.match)(sentence)
    return _WORDING_ROLES[found.lastgroup or ""] if found else None


@lru_cache(maxsize=64)
def role_of_lead_in(sentence: str) -> Role | None:
    own_words = _QUOTED.sub("it", sentence)  # `Insert before "Examples":` announces none
    return next((role for role, cue in _LEAD_IN_CUES if cue.search(own_words)), None)


def narrowed(outer: Role, inner: Role | None) -> Role:
    """The role inside a passage of role `outer`, where a nearer cue says `inner`."""
    if inner is None or outer in (Role.SUPERSEDED, Role.REPORT):
        return outer
    if outer in (Role.REJECTED, Role.OUT_OF_SCOPE) and inner is Role.OPTION:
        return outer
    if outer is Role.DECIDED and inner is Role.RECOMMENDED:
        return outer
    return inner
