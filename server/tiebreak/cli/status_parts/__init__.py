"""One module a part of `tiebreak status`. Each has `part(survey)`, and a `RANK`: lowest first."""

from tiebreak.features.decisions.parser.record import Record
from tiebreak.session.status import Survey


class RecordSurvey(Survey, frozen=True):
    records: tuple[Record, ...]  # those under the path, and its dossiers' own
