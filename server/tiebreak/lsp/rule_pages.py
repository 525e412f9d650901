"""Each rule's explanation as a local file, so that a diagnostic's code can link to it offline."""

import logging
from functools import cache
from importlib.metadata import version

import platformdirs

from tiebreak.engine.registry import all_rules

_log = logging.getLogger(__name__)


@cache
def page_of(name: str) -> str | None:
    """A URI. The file is written when the rule first has a finding."""
    rule = all_rules().get(name)
    folder = platformdirs.user_cache_path("tiebreak", appauthor=False, version=version("tiebreak"))
    # A relative folder would be made in the current one, which may be a repository.
    if rule is None or not folder.is_absolute():
        return None
    file = folder / "rules" / f"{name}.md"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        text = f"# {name} ({rule.severity})\n\n{rule.documentation.strip()}\n"
        file.write_text(text, encoding="utf-8")
    except OSError as error:
        _log.warning("Cannot write the explanation of %s to %s: %s", name, file, error.strerror)
        return None
    return file.as_uri()
