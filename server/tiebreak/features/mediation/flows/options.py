"""What the user may ask of a mediation. The editor's command takes the same, as JSON."""

from typing import Literal

import msgspec

ModeName = Literal["weighted", "qualitative", "both"]


class Options(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="camel"):
    """Paths are relative to the workspace's root."""

    second: str | None = None
    brief: str | None = None
    mode: ModeName | None = None
    weights: str | None = None
    questions: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    appendix_d: bool | None = None
    scaffold: bool = False
