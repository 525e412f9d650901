"""Fits an answer to its JSON schema, and makes of the schema a type that msgspec can check."""

from collections.abc import Iterable, Mapping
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


def tidied(value: Any, schema: Mapping[str, Any]) -> Any:
    """Mends what has only one meaning, since many models and chat windows enforce no schema."""
    match value:
        case dict() if "properties" in schema:
            parts = schema["properties"]
            names = {key: _spelling(key, parts) for key in value}
            meant = [*names.values()]
            return {
                name: tidied(value[key], parts[name])
                for key, name in names.items()
                if name in parts and (key == name or meant.count(name) == 1)
                if value[key] is not None or name in schema.get("required", ())
            }
        case list() if "items" in schema:
            return [tidied(item, schema["items"]) for item in value]
        case str() if schema.get("type") == "integer" and value.isdecimal() and len(value) < 19:
            return int(value)
        case str() if "enum" in schema:
            return _spelling(value, schema["enum"])
    return value


def _spelling(word: str, known: Iterable[object]) -> str:
    """The one known word that differs only in case and word breaks, or else the word itself."""
    alike = [each for each in known if isinstance(each, str) and _folded(each) == _folded(word)]
    return alike[0] if len(alike) == 1 else word


def _folded(word: str) -> str:
    return "".join(word.casefold().replace("_", " ").replace("-", " ").split())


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
    )
