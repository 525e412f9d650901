"""Each Mediated Conclusion, with its gate."""

from tiebreak.features.mediation.parser import MEDIATION
from tiebreak.session.status import Part, Survey
from tiebreak.text.escaping import one_line

RANK = 40


def part(survey: Survey) -> Part:
    entries, lines = [], []
    for analysis in (each for each in survey.analyses if each.layout.dialect == MEDIATION):
        # Only a project that has a conclusion should pay for loading these.
        from tiebreak.features.mediation.rules.case import case_in
        from tiebreak.features.mediation.rules.gate import gate_of

        case = case_in(analysis.dossier)
        if case and case.conclusion:
            at, gate = case.at(case.conclusion.title.span), gate_of(case.conclusion)
            reasons = {"blockers": gate.blockers, "gaps": gate.all_gaps}
            entries.append({**survey.as_json(at), "gate": gate.grade, **reasons})
            lines.append(f"{one_line(survey.where(at))}  Gate: {gate.summary}")
    return Part({"conclusions": entries}, {"Mediated Conclusions": lines})
