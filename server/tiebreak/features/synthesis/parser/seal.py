"""A digest in each file that `synthesize` writes, which shows whether anyone has changed it."""

import json
from typing import Any

from tiebreak.text.digest import digest_of
from tiebreak.text.patterns import regex
from tiebreak.text.source import Source

SEAL_OPENING = "<!-- Written by tiebreak synthesize."
_SEAL = regex(rf"(?m)^{SEAL_OPENING} Digest: (\w*) -->$")
_KEY = "digest"


def sealed(markdown: str) -> str:
    """With the seal below its title."""
    title, _, rest = markdown.partition("\n\n")
    return f"{title}\n\n{SEAL_OPENING} Digest: {_digest(markdown)} -->\n\n{rest}"


def is_as_sealed(markdown: str) -> bool:
    text = Source(markdown).text
    found = _SEAL.search(text)
    return found is not None and found[1] == _digest(_SEAL.sub("", text, count=1))


def sealed_json(data: dict[str, Any]) -> str:
    whole = {**data, _KEY: _digest(json.dumps(data, sort_keys=True))}
    return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"


def is_json_as_sealed(text: str) -> bool:
    try:
        data = json.loads(Source(text).text)
        seal = data.pop(_KEY, None) if isinstance(data, dict) else None
        return seal == _digest(json.dumps(data, sort_keys=True))
    except (ValueError, RecursionError):
        return False


def _digest(text: str) -> str:
    """Blind to spacing, which git and editors change unasked."""
    return digest_of(" ".join(text.split()))
