"""One call to a model: a prompt and a schema in, a validated answer out."""

from tiebreak.models.backends.answer import parse_answer
from tiebreak.models.backends.base import REASONING_LEVELS, Backend, Request, Usage, estimate_tokens
from tiebreak.models.backends.choice import choose_backend
from tiebreak.models.backends.errors import BackendError, PromptTooLong
from tiebreak.models.backends.settings import UserSettings, UserSettingsError, load_user_settings

__all__ = [
    "REASONING_LEVELS",
    "Backend",
    "BackendError",
    "PromptTooLong",
    "Request",
    "Usage",
    "UserSettings",
    "UserSettingsError",
    "choose_backend",
    "estimate_tokens",
    "load_user_settings",
    "parse_answer",
]
