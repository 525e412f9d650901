"""What a conclusion decides, and the fate of Appendix D."""

import re
from enum import StrEnum

from tiebreak.documents.lines import found_in, inside, shown
from tiebreak.documents.spans import Span
from tiebreak.features.mediation.parser.arithmetic import PARITY
from tiebreak.features.mediation.parser.conclusion import Conclusion
from tiebreak.features.mediation.parser.fields import is_filled
from tiebreak.features.mediation.parser.outline import Part
from tiebreak.findings import Edit
from tiebreak.text.patterns import regex

_EVEN = regex(r"\W*(?:parity|comparable|tie|draw|neither)\b", re.IGNORECASE)
_YES_OR_NO = regex(r"\b(?:yes|no)\b(?! ?/)(?<!/no)(?<!/ no)", re.IGNORECASE)
_STATUS = regex(
    r"(?:^|[:|?—–(\[✅→]|\buser\b|\bwas\b)[\s\"]*(?:user[- ])?"
    r"(?P<word>approved|pending|declined|skip(?:ped)?|rejected|not (?:yet )?approved)\b(?! ?[/?])",
    re.IGNORECASE,
)
_ON_APPENDIX = (Part.PROPOSAL, Part.APPENDIX, Part.ENVELOPE)
_OF_APPROVAL = regex(r"status|approv|user|decision|synthesis|appendix")


class Approval(StrEnum):
    APPROVED = "Approved"
    PENDING = "Pending"
    DECLINED = "Declined"


def stronger_team(conclusion: Conclusion, part: Part = Part.RECOMMENDATION) -> Span | None:
    return conclusion.field(part, r"stronger(?: team)?$|winner$")


def winner_named(conclusion: Conclusion, stated: Span | None) -> str | None:
    """A team's name or Parity. None for words that leave it open."""
    head = re.split(r"[.,;(]| [—–-] ", stated.words if stated else "")[0]
    named = conclusion.teams_in(head)
    if "/" in head or len(named) > 1:
        return None
    return PARITY if _EVEN.match(head) else conclusion.teams[named[0]] if named else None


def winner_of(conclusion: Conclusion) -> str | None:
    return winner_named(conclusion, stronger_team(conclusion))


def yes_or_no(span: Span | None) -> Span | None:
    return span and found_in(span, _YES_OR_NO)


def proposal_of(conclusion: Conclusion) -> Span | None:
    return yes_or_no(conclusion.field(Part.PROPOSAL, "recommend"))


def status_in(conclusion: Conclusion, part: Part) -> tuple[Approval, Span] | None:
    """The last word in a part on whether Appendix D is approved. A question is none."""
    own = conclusion.lines(part)
    lines = [conclusion.heading(part), *own[:3]] if own and part is Part.APPENDIX else own
    for line in reversed(lines):
        is_about = _OF_APPROVAL.search(line.label or line.text[:30].lower())
        for found in reversed([*_STATUS.finditer(shown(line.span))]) if is_about else ():
            word = found["word"].lower()
            if found[0].startswith("[") and word == "pending":
                continue  # a blank to be filled in
            is_open = word == "pending" or word.startswith("not")
            closed = Approval.APPROVED if word == "approved" else Approval.DECLINED
            return Approval.PENDING if is_open else closed, inside(line.span, found, "word")
    return None


def approval_of(conclusion: Conclusion) -> Approval:
    """The body's word counts before the envelope's."""
    said = (status_in(conclusion, part) for part in _ON_APPENDIX)
    return next((each[0] for each in said if each), Approval.PENDING)


def status_edits(conclusion: Conclusion, approval: Approval) -> tuple[Edit, ...]:
    """Records the user's word on Appendix D, wherever the conclusion speaks of it."""
    parts, line = conclusion.parts, f"**Status**: {approval}"
    stated = {part: found[1] for part in _ON_APPENDIX if (found := status_in(conclusion, part))}
    edits = [Edit(conclusion.at(span), approval) for span in stated.values()]
    if Part.PROPOSAL in parts and Part.PROPOSAL not in stated:
        edits.append(conclusion.appended(Part.PROPOSAL, line))
    elif not stated and Part.APPENDIX in parts:
        edits.append(conclusion.inserted(Part.PROPOSAL, line))
    return (*edits,)


def has_appendix(conclusion: Conclusion) -> bool:
    """False for a heading over a note that it is yet to come."""
    lines = [line for line in conclusion.lines(Part.APPENDIX) if is_filled(line.text)]
    is_note = len(lines) == 1 and re.search(
        r"(?i)\bapprov|\bpending\b|\bskipped\b|\bdeclined\b|^not\b", lines[0].text
    )
    return bool(lines) and not is_note
