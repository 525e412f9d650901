"""Two statements pick rival options for one job.

Rivals come from a vocabulary of over 150 jobs, such as API style, password hashing and test
runner, and from `vocabulary` in `tiebreak.toml`. Two explicit recommendations or decisions are a
warning, and so is one label with two values. Options that are only used in passing are info.

    Use REST for the public API.
    Use GraphQL for the public API.

Naming both options while weighing them is no conflict. Nor is giving each its own purpose.

Use one option everywhere, or say what each is for.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice, product

from tiebreak.claims.choices import Mention, Mentions, mentions_by
from tiebreak.claims.parallel import are_different_cases, from_one_template, stand_in_parallel
from tiebreak.claims.stances import IN_FAVOUR, Stance
from tiebreak.findings import Finding, Severity
from tiebreak.formats.dossier import Dossier
from tiebreak.formats.roles import Role
from tiebreak.formats.section import Section
from tiebreak.language.setting import (
    all_words,
    heading_topic,
    is_research,
    only_surveys,
    surroundings,
)
from tiebreak.language.vocabulary import Job, vocabulary_with
from tiebreak.language.words import COMMON, MEASURES, STRUCTURE, Words, contrasted, words
from tiebreak.rules.dispute import Dispute, Side, findings_from, shortened, verbatim
from tiebreak.rules.rule import Rule

MAX_COMPARED = 30  # mentions of one option; the first ones set out what it is for
MAX_LISTED = 10


def check(dossier: Dossier) -> list[Finding]:
    mentions = mentions_by(vocabulary_with(dossier.vocabulary))
    jobs = dossier.index(_by_job(mentions)).groups
    disputes = [
        *dossier.index(_by_label(mentions)).judged(_one_label),
        *(d for job, group in jobs.items() for d in dossier.memo(_one_job, job, group)),
    ]
    return findings_from(RULE, dossier, disputes)


@lru_cache(maxsize=8)
def _by_job(mentions: Mentions) -> Callable[[Section], list[tuple[Job, Mention]]]:
    return lambda section: [(j, m) for m in mentions(section) if m.option for j in m.option.jobs]


@lru_cache(maxsize=8)
def _by_label(mentions: Mentions) -> Callable[[Section], list[tuple[Words, Mention]]]:
    return lambda section: [
        (mention.purpose, mention)
        for mention in mentions(section)
        if mention.is_value and mention.stance is Stance.CHOSEN and mention.purpose
    ]


def _one_label(mentions: Sequence[Mention]) -> list[Dispute]:
    """`**Session store**: Redis` against `**Session store**: Memcached`, in any vocabulary."""
    by_option = _by_option(mentions[:MAX_COMPARED])
    if len(by_option) < 2 or any(m.statement.cells for m in mentions):
        return []
    is_specific = len(mentions[0].purpose) > 1 and not mentions[0].purpose <= MEASURES
    for one, other in combinations(by_option, 2):
        for a, b in product(one, other):
            rivals = a.option and b.option and set(a.option.jobs) & set(b.option.jobs)
            if not (rivals or (is_specific and not (a.option and b.option))):
                return []
            if are_different_cases(a.statement, b.statement) or _mentions_both(a, b):
                return []
            if stand_in_parallel(a.statement, b.statement) and not (is_specific and rivals):
                return []
    return [_dispute(mentions[0].statement.label, by_option, Severity.WARNING)]


def _one_job(job: Job, mentions: Sequence[Mention]) -> list[Dispute]:
    pairs = [
        pair
        for one, other in combinations(_by_option(mentions), 2)
        for pair in _rival_pairs(job, one, other)
    ]
    strong = [(a, b) for a, b, severity in pairs if severity is Severity.WARNING]
    kept = strong or [(a, b) for a, b, _ in pairs]
    involved = dict.fromkeys(mention for pair in kept for mention in pair)
    # Research that names one option after another in passing is a survey of them.
    is_survey = len(_by_option(mentions)) > 2 and all(is_research(m.path) for m in involved)
    if not kept or (is_survey and not strong):
        return []
    if not job.several:
        keys = {mention.key for mention in involved}
        others = (m for m in mentions if m.key in keys and m.stance in IN_FAVOUR)
        involved |= dict.fromkeys(islice(others, MAX_LISTED))
    subject = _subject(job, *kept[0])
    severity = Severity.WARNING if strong else Severity.INFO
    return [_dispute(subject, _by_option(list(involved)), severity)]


def _rival_pairs(
    job: Job, one: list[Mention], other: list[Mention]
) -> Iterator[tuple[Mention, Mention, Severity]]:
    one, other = one[:MAX_COMPARED], other[:MAX_COMPARED]
    live_together = not _homes(one).isdisjoint(_homes(other))
    # An option named once, against one that is chosen or named often, is what a missed edit leaves.
    is_stray = min(len(one), len(other)) == 1 and (
        job.single or len(one) + len(other) > 2 or any(map(_is_explicit, (*one, *other)))
    )
    # Where one block rejects the rival outright, `conflict/stance` says it better.
    one, other = _favoured(one, other), _favoured(other, one)
    explicit = set(filter(_is_explicit, (*one, *other)))
    rest = {each: all_words(each.statement) - words(each.written) for each in (*one, *other)}
    for a, b in product(one, other):
        stand_apart = a.path != b.path or a.purpose or not live_together
        # Another kind of document may say the same in the same words, with the other option.
        is_restated = rest[a] == rest[b] and len(rest[a]) > 3
        if a in explicit and b in explicit and stand_apart and _same_purpose(job, a, b):
            severity = Severity.WARNING
        elif (is_restated and not from_one_template(a.path, b.path)) or (
            not live_together and _passing_rivals(job, a, b, is_stray)
        ):
            severity = Severity.INFO
        else:
            continue
        if not _can_both_hold(job, a, b):
            yield a, b, severity


def _homes(mentions: list[Mention]) -> set[object]:
    """The lists, tables and paragraphs in which an option is in use."""
    in_use = (m.statement for m in mentions if m.stance in IN_FAVOUR or m.stance is Stance.LEFT)
    return {statement.listing or statement.block for statement in in_use}


def _favoured(mentions: list[Mention], rival: list[Mention]) -> list[Mention]:
    rejecting = {each.statement.block for each in rival if each.stance is Stance.REJECTED}
    return [m for m in mentions if m.stance in IN_FAVOUR and m.statement.block not in rejecting]


def _can_both_hold(job: Job, a: Mention, b: Mention) -> bool:
    one, other = a.statement, b.statement
    if one.block is other.block or _mentions_both(a, b) or are_different_cases(one, other):
        return True
    if a.is_for_tests != b.is_for_tests and "test" not in job.about:
        return True
    return a.is_value and b.is_value and stand_in_parallel(one, other)


def _is_explicit(mention: Mention) -> bool:
    statement = mention.statement
    # A row such as `Storage | SQLite` describes whatever its table is about.
    is_labelled = mention.is_value and (not statement.cells or len(mention.purpose) > 1)
    says_so = statement.role in (Role.DECIDED, Role.RECOMMENDED) or is_labelled
    return mention.stance is Stance.CHOSEN and (
        says_so or statement.text.lower().startswith(("use ", "we "))
    )


def _mentions_both(a: Mention, b: Mention) -> bool:
    """True where one statement keeps both options, and does not set one against the other."""
    return a.statement is b.statement or any(
        f"{joiner}{other.written}" in one.statement.text
        for one, other in ((a, b), (b, a))
        for joiner in ("and ", "+ ", "with ", "/", ", ")
    )


def _purpose(job: Job, mention: Mention) -> Words:
    return (mention.purpose or heading_topic(mention.statement.section)) - job.about


def _same_purpose(job: Job, a: Mention, b: Mention) -> bool:
    if contrasted(all_words(a.statement), all_words(b.statement)):
        return False
    mine, theirs = a.purpose - job.about, b.purpose - job.about
    if a.path == b.path and not (job.single and Stance.USED in (a.stance, b.stance)):
        mine, theirs = _purpose(job, a), _purpose(job, b)
    if not mine or not theirs:
        return not job.several or bool(a.purpose & b.purpose)
    if job.several:
        return 2 * len(mine & theirs) > len(mine | theirs)
    shared = (mine & all_words(b.statement)) | (theirs & all_words(a.statement)) | (mine & theirs)
    return 2 * len(shared) >= min(len(mine), len(theirs)) + (len(mine) > 1 and len(theirs) > 1)


def _passing_rivals(job: Job, a: Mention, b: Mention, is_stray: bool) -> bool:
    mine, theirs = all_words(a.statement), all_words(b.statement)
    if only_surveys(a.statement) and only_surveys(b.statement):
        return False
    if not job.single:
        shared = (mine | surroundings(a.statement)) & (theirs | surroundings(b.statement))
        needed = (4 if job.several else 2) + (0 if is_stray else 2)
        if len(shared) < needed:
            return False
        if len(shared - COMMON - STRUCTURE - words(a.written) - words(b.written)) < needed:
            return False
    return not contrasted(mine, theirs) and (is_stray or _same_purpose(job, a, b))


def _subject(job: Job, a: Mention, b: Mention) -> str:
    if a.is_value and a.purpose:
        return a.statement.label
    if a.purpose and a.purpose == b.purpose and not a.purpose <= job.about:
        return f"{job.name} for {a.purpose_text}"
    return job.name


def _by_option(mentions: Sequence[Mention]) -> list[list[Mention]]:
    groups: dict[object, list[Mention]] = defaultdict(list)
    for mention in mentions:
        groups[mention.key].append(mention)
    return list(groups.values())


def _dispute(subject: str, groups: list[list[Mention]], severity: Severity) -> Dispute:
    sides = tuple(Side(group[0].written, tuple(group)) for group in groups)
    return Dispute(shortened(subject), sides, severity, verbatim)


RULE = Rule("conflict/choice", Severity.WARNING, __doc__, check)
