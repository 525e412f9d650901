"""What can go wrong with a call, in words for the user."""

from tiebreak.text.patterns import regex

_EXCERPT_LENGTH = 300
_KEY = regex(r"\b(?:sk-|Bearer\s+)[\w*.~+/=-]{6,}")
_COLOUR = regex(r"\x1b\[[0-9;]*m")


class BackendError(Exception):
    """A call failed. `str()` is one message that says what happened and what to do."""


class PromptTooLong(BackendError):
    """The model cannot read the whole prompt. A shorter one may succeed."""


class NoBackend(BackendError):
    """There is no model to call. The message says how to get one."""


def prompt_too_long(cause: str) -> PromptTooLong:
    return PromptTooLong(
        f"The text is too long for the model: {cause}. Use a model with a larger context, and "
        "set context_tokens in Tiebreak's config.toml to what it can read."
    )


def excerpt(text: str, *secrets: str | None) -> str:
    """Someone else's words, made fit for a message: one short printable line with no key."""
    # A placeholder key such as "x" would garble every word.
    for secret in (secret for secret in secrets if secret and len(secret) > 3):
        text = text.replace(secret, "(key)")
    text = _KEY.sub("(key)", _COLOUR.sub("", text[: _EXCERPT_LENGTH * 20]))
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    # An editor's notification turns [text](command:…) into a link that runs the command.
    line = line.replace("](", "] (")
    return line if len(line) <= _EXCERPT_LENGTH else line[:_EXCERPT_LENGTH] + "…"
