"""A JSON schema as a type that msgspec can hold an answer to."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec

_SCALARS = {"string": str, "integer": int, "number": float, "boolean": bool, None: Any}
_STRUCTURE = {"type", "enum", "items", "properties", "required", "additionalProperties"}
BOUNDS = {
    **dict.fromkeys(("minLength", "minItems"), "min_length"),
    **dict.fromkeys(("maxLength", "maxItems"), "max_length"),
    "minimum": "ge",
    "maximum": "le",
}


def type_of(schema: Mapping[str, Any]) -> Any:
    """Raises `KeyError` for a keyword that it does not know, so that none goes unchecked."""
    bounds = {BOUNDS[word]: value for word, value in schema.items() if word not in _STRUCTURE}
    plain = _unbounded(schema)
    return Annotated[plain, msgspec.Meta(**bounds)] if bounds else plain


def _unbounded(schema: Mapping[str, Any]) -> Any:
    if "enum" in schema:
        return Literal[tuple(schema["enum"])]
    if schema.get("type") == "array":
        return list.__class_getitem__(type_of(schema["items"]))
    if schema.get("type") != "object":
        return _SCALARS[schema.get("type")]
    properties, required = schema.get("properties", {}), schema.get("required", ())
    names = {f"field_{number}": name for number, name in enumerate(properties)}
    return msgspec.defstruct(
        "Answer",
        [
            (field, type_of(properties[name]), msgspec.NODEFAULT if name in required else None)
            for field, name in names.items()
        ],
        kw_only=True,
        rename=names,
        forbid_unknown_fields=schema.get("additionalProperties") is False,
    )
