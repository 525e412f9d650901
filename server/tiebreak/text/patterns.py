"""Regular expressions that are compiled at first use. Most runs need fewer than half of them."""

import re
from collections.abc import Callable
from typing import cast


class _Deferred:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        # Kept on the instance, so that this is not called again for the same method.
        found = self.__dict__[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Call its methods. The functions of `re` do not take it."""
    return cast(re.Pattern[str], _Deferred(pattern, flags))


def sieve(pattern: str) -> Callable[[str], bool]:
    """Whether a text has this in any case, for a test that every statement is put to.

    Write the pattern in small letters. `re.IGNORECASE` would take three times as long.
    """
    small = regex(pattern)
    return lambda text: small.search(text.lower()) is not None


DIGIT = regex(r"\d")
