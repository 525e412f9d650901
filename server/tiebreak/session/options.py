"""What the editor says about its user."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec import Struct, ValidationError, convert, field

from tiebreak.models.backends.editor import Offered


class Options(Struct, frozen=True):
    """Only ever pushed by the client. Asking for configuration would let a repository answer."""

    settings: Mapping[str, object] = field(default_factory=dict)
    trusted: bool = True  # most editors have no notion of trust
    checks_folders: bool = False  # also the dossiers that are not open
    code_lens: bool = True
    snippets: bool = True  # off where the editor has them already
    overview: bool = False  # for an editor that has a Conflicts view
    language_models: tuple[Offered, ...] | None = None  # None if the client cannot ask any

    def updated(self, sent: object) -> "Options":
        """What was not sent stays as it is: editors also send empty and unrelated changes."""
        if not isinstance(sent, dict):
            return self

        def switch(name: str, now: bool) -> bool:
            return now if sent.get(name) is None else sent[name] is True

        settings = sent.get("settings")
        models = self.language_models
        with suppress(ValidationError):
            models = convert(sent.get("languageModels"), tuple[Offered, ...])
        return Options(
            settings if isinstance(settings, dict) else self.settings,
            switch("trusted", self.trusted),
            switch("checkFolders", self.checks_folders),
            switch("codeLens", self.code_lens),
            switch("snippets", self.snippets),
            switch("overview", self.overview),
            models,
        )
