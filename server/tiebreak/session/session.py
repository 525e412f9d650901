"""What outlasts one request: in an editor until it closes, and in a terminal for one command."""

from tiebreak.models.consent import Consent
from tiebreak.models.model import Answers
from tiebreak.session.jobs import Jobs
from tiebreak.session.options import Options


class Session:
    def __init__(self) -> None:
        self.options = Options()
        self.jobs = Jobs()
        self.consent = Consent()
        self.spare: Answers = {}
