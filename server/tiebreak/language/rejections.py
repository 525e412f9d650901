"""What the text explicitly turns down, or puts out of scope."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import islice, takewhile

from msgspec.structs import replace

from tiebreak.documents.roles import BINDING, Role, role_of_title
from tiebreak.documents.section import Form, Statement, per_statement
from tiebreak.language.claim import Claim
from tiebreak.language.clauses import Clause, clauses_of
from tiebreak.language.mentions import Offsets, is_a_step
from tiebreak.language.negation import NEGATIONS, has_negation
from tiebreak.language.owners import is_trial, owners_of
from tiebreak.language.polarity import verdict_in
from tiebreak.language.subjects import LIGHT, phrases_in
from tiebreak.language.tokens import Sort, Token, stems_of, tokens
from tiebreak.language.words import Words, plain_words, stems
from tiebreak.text.patterns import regex, sieve

_LONGEST_AGENT = 3  # tokens
_MAX_WORDS = 5  # in the name of what is rejected
# Words for the rejection itself and for when it holds, which name nothing.
UNSAID = (LIGHT - stems("user export")) | stems(
    "rely depend feature functionality capability kind form sort release version mvp phase case"
    " iteration milestone launch scope v1 v2 anywhere ever circumstance reason time codebase"
    " site tool"
)
_NO_PURPOSE = UNSAID | LIGHT
# Around the name of a thing, only these are no part of it.
_LEADS_UP = stems(
    "add build implement introduce adopt support offer include ship set show rely depend"
    " recommend choose pick install allow"
)
_TRAILS = stems("support feature functionality capability release version mvp v1 project anywhere")
_may_reject = sieve(
    r"\b(?:no|not|never|avoid|out|cut|reject|exclud|de[cfs]|postp|forbid|prohib"
    r"|bann|disall|instead|rather|dropped|overk|off.l|non-|cannot)|n't"
)
_OPENS = regex(
    r"(?<![^ ])(?:^(?:do not|don't|never|we (?:do not|don't|never)|we(?: are|'re) not)"
    r"|\b(?:(?:must|shall|will|should) (?:not|never)|can never|won't|mustn't)"
    r"|^(?:we (?:will |should |must )?)?avoid|(?P<bare>^no|\b(?:is|be|has) no)|\buses? no"
    r"|\bdoes(?: not|n't)(?= use| support)"
    r"|^(?:we|the team) (?:have |has )?(?:\w+ly )?(?:reject(?:ed)?|ruled? out|dropped)"
    r"|\bdecided (?:against|not to)"
    r"|(?P<contrast>(?:,|\band) (?:not|never)|\binstead of|\brather than)) "
)
_ENDS_A_NAME = plain_words(
    "for in on at to from with without by as when whenever if unless until during before after"
    " that than under over via inside outside of ( ) . !"
)
_OPENS_A_CASE = plain_words("for in on as from when during")
_CONDITIONS = plain_words("until unless if when before after without")
_JOINS = plain_words(", and or nor")
_VERBS = plain_words("is are was were has have will would can must should does do")
_BREAKS_A_NAME = _ENDS_A_NAME | _VERBS
_COPULAS = plain_words("remain remains stay stays shall may won't cannot not rejected deferred")
_BUILDS = plain_words("support supporting build building implement implementing offer include ship")
# With one of these, only a part of the thing is rejected, or only for the present step.
_HOLDS_BACK = plain_words("except beyond unless other yet only")
_ONLY_SOME = plain_words("here own new more additional")
_WEIGHED = regex(r"(?i)\balternatives? considered\b|\bconsidered alternatives\b")
_TURNED_DOWN = regex(r"(?i)\b(?:rejected|ruled out|discarded|not chosen)\b")
_CHOSEN = regex(r"(?i)(?<!not )\b(?:chosen|selected|recommended|accepted|adopted)\b|[✅✓]")
_NARROWED = regex(r"^[^:—,(]* (?:which|that)\b")
_NUMBERING = regex(r"(?i)(?:option|alternative|approach) [a-e\d]")
_CROSSES = "❌✗🚫"  # these also mark what is unfinished, or a wrong example


class Wording(Enum):
    VERDICT = auto()  # an entry among the rejected, or `X is ruled out`
    ORDER = auto()  # `do not use X`
    ACT = auto()  # `never log passwords`, where the verb is part of the thing
    ABSENCE = auto()  # `no X`, which may only describe


class Rejection(Claim):
    thing: Words
    is_a_name: bool  # of a product, or from code
    purpose: Words  # the case that it is rejected for
    topic: Words  # what its owners name
    wording: Wording
    is_scope: bool = False


def _read(statement: Statement) -> Iterator[Rejection]:
    if statement.form in (Form.CODE, Form.HEADING):
        return
    is_entry = _is_an_entry(statement)
    if not is_entry and not (statement.role in BINDING and _may_reject(statement.text)):
        return
    is_in_a_task = any(each.checked is not None for each in (statement, *statement.ancestors()))
    if is_in_a_task or "no longer" in statement.text or is_trial(statement) or is_a_step(statement):
        return
    # What follows a code name holds for that name, and what `which` follows is not all said.
    is_of_a_name = statement.label.startswith("`") and not is_entry
    if is_of_a_name or (is_entry and _NARROWED.search(statement.text)):
        return
    clauses = clauses_of(statement)
    if is_entry:
        is_scope = statement.role is Role.OUT_OF_SCOPE
        if not clauses or _HOLDS_BACK.isdisjoint(clauses[0].lowers):
            yield from (replace(each, is_scope=is_scope) for each in _in_entry(statement, clauses))
    elif len(statement.cells) <= 3:
        # `Electron was ruled out: it is too large` reads as if it had a label.
        label = _label_of(statement)
        for clause in [Clause(statement, label, is_first=True)] * (len(label) > 2) + clauses:
            is_whole = _HOLDS_BACK.isdisjoint(clause.lowers) and not clause.is_aside
            yield from _in_clause(clause) if is_whole else ()


rejections = per_statement(_read)


def _label_of(statement: Statement) -> list[Token]:
    return [t for t in tokens(statement.text) if t.end <= statement.body and t.text != ":"]


def _is_an_entry(statement: Statement) -> bool:
    if statement.role is Role.OPTION:
        titles = (statement.label, *(each.text for each in statement.ancestors()[:1]))
        is_weighed = any(map(_WEIGHED.search, (*titles, *statement.section.titles[-1:])))
        is_weighed = is_weighed or bool(_TURNED_DOWN.search(statement.text))
        return is_weighed and not _CHOSEN.search(statement.text)
    return statement.role in (Role.REJECTED, Role.OUT_OF_SCOPE)


def _in_entry(statement: Statement, clauses: Sequence[Clause]) -> Iterator[Rejection]:
    """An entry under `Rejected` or `Non-goals` opens with the thing that it is about."""
    parent, titles = statement.parent, statement.section.titles
    lead = parent if parent and parent.role is statement.role else None
    is_under_a_title = titles and role_of_title(titles[-1]) is statement.role
    is_announced = _announces(statement) or (_announces(lead) if lead else is_under_a_title)
    is_marked = statement.text[0] in _CROSSES
    says_so = bool((statement.cells or is_marked) and _TURNED_DOWN.search(statement.text))
    is_announced, is_unclear = is_announced or says_so, is_marked and not says_so
    if not is_announced or not statement.opens_block or is_unclear:
        return
    if statement.label and not _announces(statement):
        head = _label_of(statement)
        if statement.cells and statement.cells[0].column.lower() == "instead of":
            _, start, end = statement.cells[1]  # the first is what was chosen
            head = [t for t in tokens(statement.text) if start <= t.start < end]
        # `Redis: rejected as a queue` holds for queues.
        judged = [each for each in clauses if each.is_first and verdict_in(each)]
        case = _case_after(judged[0]) if judged else ()
        yield from _things(statement, head, case, Wording.VERDICT)
    elif clause := next(iter(clauses), None):
        if in_words := list(_in_clause(clause)):
            yield from (replace(each, wording=Wording.VERDICT) for each in in_words)
        elif _VERBS.isdisjoint(clause.lowers) and not has_negation(clause.tokens):
            yield from _things(statement, clause.tokens, (), Wording.VERDICT)


def _announces(lead: Statement) -> bool:
    is_titled = role_of_title(lead.label) is lead.role or bool(_NUMBERING.fullmatch(lead.label))
    return is_titled or (not lead.label and lead.text.endswith(":"))


def _in_clause(clause: Clause) -> Iterator[Rejection]:
    sentence = " ".join(word or "_" for word in clause.lowers)
    opening, verdict = _OPENS.search(sentence), verdict_in(clause)
    if verdict and not (opening and opening.start() == 0):
        yield from _judged(clause, *verdict)
    elif opening and not clause.is_unsure and clause.lowers[0] not in _CONDITIONS:
        before = clause.tokens[: sentence.count(" ", 0, opening.start())]
        rest = clause.tokens[sentence.count(" ", 0, opening.end()) :]
        if opening["contrast"]:
            yield from _passed_over(clause, before, rest)
        elif rest and opening["bare"] and clause.is_first:
            yield from _things(clause.statement, rest, (), Wording.ABSENCE)
        elif rest and not opening["bare"]:
            for each in _forbidden(clause.statement, before, opening[0].split(), rest):
                # After a dash or an arrow, who must not do it has been said before.
                if before or clause.is_first or rest[0].lower == "use" or each.is_a_name:
                    yield each


def _judged(clause: Clause, first: int, last: int, is_scope: bool) -> Iterator[Rejection]:
    """`Redis is ruled out`."""
    lowers = clause.lowers
    if clause.is_aside or (first and lowers[first] not in _VERBS | _COPULAS):
        return
    # `Large files are rejected` says what the product does.
    is_behaviour = lowers[first] in ("is", "are") and lowers[last] == "rejected"
    subject = clause.tokens[:first] or _opening(clause)
    for each in _things(clause.statement, subject, _case_after(clause), Wording.VERDICT):
        if each.is_a_name or not is_behaviour:
            yield replace(each, is_scope=is_scope)


def _passed_over(
    clause: Clause, chosen: Sequence[Token], rest: Sequence[Token]
) -> Iterator[Rejection]:
    """`Use pages, not infinite scroll`."""
    statement = clause.statement
    is_decided = statement.role is not Role.STATED or clause.lowers[0] in ("use", "we")
    if is_decided and clause.is_first and statement.opens_block and not clause.column:
        cases = [each.words for each in phrases_in(chosen, UNSAID) if each.narrows]
        for each in _things(statement, rest, (), Wording.ORDER):
            yield replace(each, purpose=each.purpose.union(*cases))


def _forbidden(
    statement: Statement, agent: Sequence[Token], cue: list[str], rest: Sequence[Token]
) -> Iterator[Rejection]:
    """`Do not use Redis`, `Never log passwords`, and `Passwords must not be logged`."""
    is_passive = rest[0].lower == "be" and len(rest) > 1
    verb = rest[1] if is_passive else rest[0]
    if cue[-1] not in NEGATIONS - {"no"} or UNSAID.issuperset(verb.stems):
        wording = Wording.ORDER
    elif is_passive:
        subject = [token for token in agent if token.stems]
        yield from islice(_things(statement, [*subject, *rest[1:]], (), Wording.ACT), 1)
        return
    else:
        wording = Wording.ACT
    # Whatever `will not` do a thing is the product itself.
    case = () if cue[0] in ("will", "won't") and len(agent) <= _LONGEST_AGENT else agent
    # In `do not change A or B`, B alone is not the thing.
    most = 1 if wording is Wording.ACT else None
    for each in islice(_things(statement, rest, case, wording), most):
        yield replace(each, is_scope=verb.lower in _BUILDS)


def _case_after(judged: Clause) -> Sequence[Token]:
    """What follows a verdict, if that says when it holds and not why."""
    verdict = verdict_in(judged)
    after = judged.tokens[verdict[1] + 1 :] if verdict else ()
    is_a_case = bool(after) and after[0].lower in _OPENS_A_CASE
    return list(takewhile(lambda token: token.text != ",", after)) if is_a_case else ()


def _opening(clause: Clause) -> Sequence[Token]:
    """What is judged in `Redis: rejected`, and in `Redis — rejected`."""
    end = clause.statement.body if clause.column else clause.tokens[0].start
    before = [each for each in tokens(clause.statement.text) if each.end <= end]
    marks = (index for index, token in enumerate(before) if token.text in ":—–-|;")
    return before[: next(marks, len(before))]


def _things(
    statement: Statement, said: Sequence[Token], case: Sequence[Token], wording: Wording
) -> Iterator[Rejection]:
    """The things that `said` opens with. What follows them, and `case`, say when it holds."""
    if not _ONLY_SOME.isdisjoint(token.lower for token in said):
        return
    runs: list[list[Token]] = [[]]
    rest: Sequence[Token] = ()
    for index, token in enumerate(said):
        word = token.word
        if word in _JOINS:
            runs.append([])
        elif word in _BREAKS_A_NAME and stems_of(runs[-1]):
            if word == "until":
                return  # it is put off, and not turned down
            rest = () if word == "(" else said[index:]
            break
        elif word in _CONDITIONS or (len(runs) > 1 and word in _BREAKS_A_NAME):
            break  # a condition with no thing before it, or a remark after a comma
        elif runs[-1] or not _LEADS_UP.issuperset(token.stems):
            runs[-1].append(token)
    purpose = purpose_in(rest) | purpose_in(case)
    owners = (named for title, named in owners_of(statement) if role_of_title(title) is None)
    topic = Words().union(*owners)
    if len(runs) == 2 and len(runs[0]) == 1 < len(runs[1]) and said[1].text != ",":
        del runs[0]  # `price or size limits` does not reject price
    for run in runs:
        while run and _TRAILS.issuperset(run[-1].stems) and not run[-1].text[0].isdigit():
            run.pop()
        # A version or a path is a detail of one step.
        is_a_detail = any(token.text[0].isdigit() or "/" in token.text for token in run)
        if 0 < len(thing := stems_of(run)) <= _MAX_WORDS and not is_a_detail:
            span, is_a_name = (run[0].start, run[-1].end), _is_a_name(run, statement)
            yield Rejection(statement, *span, thing, is_a_name, purpose, topic, wording)


def purpose_in(said: Sequence[Token], things: Sequence[Offsets] = ()) -> Words:
    """What a thing is rejected or used for, from the words around it."""
    return Words().union(*(phrase.words for phrase in phrases_in(said, _NO_PURPOSE, things)))


def _is_a_name(run: Sequence[Token], statement: Statement) -> bool:
    """A capital says nothing at the start of a sentence."""
    is_inside = statement.text[: run[0].start].rstrip()[-1:].isalpha() and not statement.cells
    heads = (token.text[int(token is run[0] and not is_inside) :] for token in run)
    return all(t.sort is Sort.NAME or not h.islower() for t, h in zip(run, heads, strict=True))
