"""For each dossier, whether a model has read it, and how much has changed since."""

from tiebreak.features.review.coverage import coverage_of
from tiebreak.session.status import Part, Survey
from tiebreak.workspace.root import shown

RANK = 90


def part(survey: Survey) -> Part:
    found = filter(None, (coverage_of(each.dossier) for each in survey.analyses))
    named = [(shown(survey.workspace.root, each.dossier), each) for each in found]
    return Part(
        {"reviews": [each.as_json(name) for name, each in named]},
        {},  # its words are in each dossier's readiness
    )
