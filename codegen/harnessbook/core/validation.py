"""Validates documents against a JSON Schema, offline, and says what is wrong in plain words."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import jsonschema_rs

from harnessbook.core.documents import Json, Location
from harnessbook.core.errors import HarnessbookError
from harnessbook.core.masking import mask_text
from harnessbook.core.wording import count, listing, shorten

_MOST_OPTIONS = 12
_TYPE_WORDS = {
    "object": "an object",
    "array": "a list",
    "string": "a string",
    "integer": "an integer",
    "number": "a number",
    "boolean": "a boolean",
    "null": "null",
}
_NUMBER_LIMITS = {
    "minimum": "at least",
    "maximum": "at most",
    "exclusiveMinimum": "more than",
    "exclusiveMaximum": "less than",
    "multipleOf": "a multiple of",
}
_SIZE_LIMITS = {
    "minLength": ("at least", "character"),
    "maxLength": ("at most", "character"),
    "minItems": ("at least", "item"),
    "maxItems": ("at most", "item"),
    "additionalItems": ("at most", "item"),
    "minContains": ("at least", "matching item"),
    "maxContains": ("at most", "matching item"),
    "minProperties": ("at least", "field"),
    "maxProperties": ("at most", "field"),
}
LIMIT_KEYWORDS = (*_NUMBER_LIMITS, *_SIZE_LIMITS)
_PHRASES = {
    "uniqueItems": "must not repeat an item",
    "contains": "lacks an item of the kind that it must contain",
    "unevaluatedItems": "has more items than the schema describes",
    "not": "has a form that the schema forbids",
    "falseSchema": "is not allowed",
}


class UnusableSchemaError(HarnessbookError):
    """The validator cannot be built from the schema."""


@dataclass(frozen=True, slots=True)
class Violation:
    """`message` continues a sentence that starts with the place, and never quotes its value."""

    location: tuple[str | int, ...]
    message: str


class Validator:
    """Formats are annotations in every draft. `resources` are what `$ref`s may name, by URI."""

    def __init__(self, schema: Json, resources: Mapping[str, Json] | None = None) -> None:
        try:
            registry = jsonschema_rs.Registry(list((resources or {}).items()), retriever=_refuse)
            self._compiled = jsonschema_rs.validator_for(
                schema, registry=registry, validate_formats=False, offline=True
            )
        except (ValueError, jsonschema_rs.ReferencingError) as error:
            raise UnusableSchemaError(str(error).partition("\n")[0]) from error

    def is_valid(self, value: Json) -> bool:
        return self._compiled.is_valid(value)

    def violations(self, value: Json) -> list[Violation]:
        if self._compiled.is_valid(value):
            return []
        errors = self._compiled.iter_errors(value)
        return list(dict.fromkeys(found for error in errors for found in _explain(error)))


@cache
def metaschema_validator(draft_uri: str) -> Validator:
    return Validator({"$ref": draft_uri})


@cache
def pattern_validator(pattern: str) -> Validator | None:
    """Accepts the strings that match. None if `pattern` is no regular expression."""
    try:
        return Validator({"pattern": pattern})
    except UnusableSchemaError:
        return None


def matches(pattern: str, text: str) -> bool:
    """By the validator's own rules, which are ECMAScript's and not Python's."""
    validator = pattern_validator(pattern)
    return validator is not None and validator.is_valid(text)


def simplified(schema: Json) -> Json:
    """An equivalent of a self-contained schema, in normal form; False if it accepts nothing."""
    try:
        normal = jsonschema_rs.canonicalize(schema, validate_formats=False, offline=True)
        if normal.satisfiability() == jsonschema_rs.canonical.Satisfiability.NO:
            return False
        # The result may hold decimals, which are not plain JSON values.
        return json.loads(json.dumps(normal.to_json_schema(), default=float))
    except ValueError:
        return schema


def quoted(value: Json) -> str:
    """A name or value from a schema as a short code span."""
    text = value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)
    return f"`{shorten(mask_text(text), 80)}`"


def type_words(types: list[str]) -> str:
    return listing((word for name, word in _TYPE_WORDS.items() if name in types), last="or")


def limit_words(keyword: str, limit: Json) -> str:
    """What one of `LIMIT_KEYWORDS` asks: `must be at least 1`, `must have at most 3 items`."""
    if keyword in _NUMBER_LIMITS:
        return f"must be {_NUMBER_LIMITS[keyword]} {limit}"
    bound, noun = _SIZE_LIMITS[keyword]
    return f"must have {bound} {count(int(limit), noun)}"


def option_words(options: list[Json]) -> str:
    shown = ", ".join(map(quoted, options[:_MOST_OPTIONS]))
    rest = f" and {len(options) - _MOST_OPTIONS:,} more" if len(options) > _MOST_OPTIONS else ""
    return f"must be {'one of ' * (len(options) > 1)}{shown}{rest}" if options else "is not allowed"


def field_path(location: Location) -> str:
    """`work_items[2].title`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in location)
    return "".join(steps).removeprefix(".")


def _refuse(uri: str) -> Json:
    raise LookupError(f"{uri} is not in the schema folder")


def _explain(error: jsonschema_rs.ValidationError) -> Iterator[Violation]:
    location = tuple(error.instance_path)
    keyword, details = error.kind.name, error.kind.as_dict()
    if keyword in ("additionalProperties", "unevaluatedProperties"):
        for name in details["unexpected"]:
            yield Violation(location, f"has the unknown field {quoted(name)}")
    elif keyword in ("anyOf", "oneOf"):
        yield from _explain_choice(location, getattr(error.kind, "context", []))
    else:
        yield Violation(location, _phrase(keyword, details))


def _explain_choice(location: tuple[str | int, ...], branches: list[Any]) -> Iterator[Violation]:
    """Where the value has the type of one branch alone, that branch's faults say the most."""
    if sum(not errors for errors in branches) > 1:
        yield Violation(location, "fits more than one of the allowed forms")
        return
    wanted: list[str] = []
    close = []
    for errors in branches:
        here = (error for error in errors if tuple(error.instance_path) == location)
        types = [name for e in here if e.kind.name == "type" for name in e.kind.types]
        wanted += types
        if not types:
            close.append(errors)
    if len(close) == 1 and close[0]:
        for error in close[0]:
            yield from _explain(error)
    elif wanted and not close:
        yield Violation(location, f"must be {type_words(wanted)}")
    else:
        yield Violation(location, "fits none of the allowed forms")


def _phrase(keyword: str, details: dict[str, Any]) -> str:
    detail: Json = next(iter(details.values()), None)
    match keyword:
        case "required":
            return f"lacks the required field {quoted(detail)}"
        case "type":
            return f"must be {type_words(detail)}"
        case "enum":
            return option_words(detail)
        case "const":
            return option_words([detail])
        case "pattern":
            return f"must match {quoted(detail)}"
        case "propertyNames":
            return "has a field with a name that is not allowed"
        case _ if keyword in LIMIT_KEYWORDS:
            return limit_words(keyword, detail)
    return _PHRASES.get(keyword, f"does not meet `{keyword}`")
