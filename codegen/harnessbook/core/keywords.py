"""The vocabulary of JSON Schema: drafts, the keywords that hold subschemas, and pointers."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from harnessbook.core.documents import Json

DRAFTS = {
    "http://json-schema.org/draft-04/schema#": 4,
    "http://json-schema.org/draft-06/schema#": 6,
    "http://json-schema.org/draft-07/schema#": 7,
    "https://json-schema.org/draft/2019-09/schema": 2019,
    "https://json-schema.org/draft/2020-12/schema": 2020,
}
LATEST_DRAFT = "https://json-schema.org/draft/2020-12/schema"
TYPES = ("object", "array", "string", "integer", "number", "boolean", "null")

# How each keyword holds its subschemas. Before 2020-12, `items` may also be a list.
SUBSCHEMA_KEYWORDS: dict[str, Literal["one", "list", "map"]] = {
    "properties": "map",
    "patternProperties": "map",
    "additionalProperties": "one",
    "unevaluatedProperties": "one",
    "propertyNames": "one",
    "dependentSchemas": "map",
    "dependencies": "map",
    "prefixItems": "list",
    "items": "one",
    "additionalItems": "one",
    "unevaluatedItems": "one",
    "contains": "one",
    "allOf": "list",
    "anyOf": "list",
    "oneOf": "list",
    "not": "one",
    "if": "one",
    "then": "one",
    "else": "one",
    "contentSchema": "one",
    "$defs": "map",
    "definitions": "map",
}
DEFINITION_KEYWORDS = ("$defs", "definitions")
REFERENCE_KEYWORDS = ("$ref", "$dynamicRef", "$recursiveRef")
# The keywords that can make a document invalid. All others only describe or name.
ASSERTIONS = frozenset(
    (SUBSCHEMA_KEYWORDS.keys() - {"contentSchema", *DEFINITION_KEYWORDS})
    | {*REFERENCE_KEYWORDS, "type", "enum", "const", "required", "dependentRequired"}
    | {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}
    | {"minLength", "maxLength", "pattern", "minProperties", "maxProperties"}
    | {"minItems", "maxItems", "uniqueItems", "minContains", "maxContains"}
)
# The draft that brought each later keyword. An earlier draft ignores it.
INTRODUCED = {
    **dict.fromkeys(("const", "contains", "propertyNames"), 6),
    **dict.fromkeys(("if", "then", "else"), 7),
    **dict.fromkeys(("dependentRequired", "dependentSchemas", "minContains", "maxContains"), 2019),
    **dict.fromkeys(("unevaluatedItems", "unevaluatedProperties", "$recursiveRef"), 2019),
    **dict.fromkeys(("prefixItems", "$dynamicRef"), 2020),
}


class Child(NamedTuple):
    """A direct subschema. `key` is its name or index where `keyword` holds several."""

    keyword: str
    key: str | int | None
    pointer: str
    value: Json


def subschemas(value: Json, pointer: str = "") -> Iterator[Child]:
    """The direct subschemas of the schema `value` at `pointer`, in the order written."""
    for keyword, held in value.items() if isinstance(value, dict) else ():
        if (shape := SUBSCHEMA_KEYWORDS.get(keyword)) is None:
            continue
        entries: Iterable[tuple[str | int, Json]]
        if shape == "map":
            entries = held.items() if isinstance(held, dict) else ()
        elif isinstance(held, list):
            entries = enumerate(held)
        else:
            entries = ()
            if isinstance(held, dict | bool):
                yield Child(keyword, None, f"{pointer}/{keyword}", held)
        for key, entry in entries:
            if isinstance(entry, dict | bool):
                yield Child(keyword, key, join_pointer(pointer, keyword, key), entry)


def draft_uri(value: Json) -> str | None:
    """The key in `DRAFTS` for a schema's `$schema`, however spelled. None if it is unknown."""
    stated = value.get("$schema", LATEST_DRAFT) if isinstance(value, dict) else LATEST_DRAFT
    address = str(stated).partition("://")[2].rstrip("#")
    if address == "json-schema.org/schema":
        return LATEST_DRAFT
    return next((uri for uri in DRAFTS if uri.rstrip("#").endswith(f"://{address}")), None)


def join_pointer(pointer: str, *steps: str | int) -> str:
    for step in steps:
        pointer += "/" + str(step).replace("~", "~0").replace("/", "~1")
    return pointer


def split_pointer(pointer: str) -> list[str]:
    return [step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:]]


def value_at(value: Json, pointer: str) -> Json:
    """What `pointer` names in `value`, or None."""
    for step in split_pointer(pointer):
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and step in map(str, range(len(value))):
            value = value[int(step)]
        else:
            return None
    return value
