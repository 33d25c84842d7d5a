"""Documents made from JSON Schemas: valid ones, and others that differ from those in one place.

    folder = SchemaFolder(Path("schemas"))
    for document in folder.valid_documents("plan-packet.schema.json"):
        ...
    for mutation in folder.mutations("plan-packet.schema.json"):
        expected = folder.accepts("plan-packet.schema.json", mutation.document)

A mutation is not always a fault: values on a boundary, removed optional fields and extra keys on
open objects are mutations too, so ask `accepts`. Its verdicts come from the `jsonschema` library,
which the product does not use. Nothing is fetched, and the same seed gives the same documents.
"""

import copy
import json
import random
import re
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urljoin

from jsonschema import Draft202012Validator, FormatChecker
from referencing import Registry
from referencing.jsonschema import DRAFT202012

# Every JSON type, with the values that lax validators take for one another.
_PROBES = (None, True, False, 0, 1, -1, 1.0, 0.5, 10**6, "", "1", "x", [], ["x"], [1], {})
_WORDS = ("cart", "refund", "x", "no", "12:30", "café 日本語", "two\nlines", "<b>&</b>")
_FORMATS = {
    "date-time": "2026-10-05T09:30:00Z",
    "date": "2026-10-05",
    "email": "team@example.com",
    "uri": "https://example.com/a",
    "uuid": "123e4567-e89b-42d3-a456-426614174000",
}
# Strings are not derived from patterns: add one here when a new pattern matches none of these.
_PATTERN_SAMPLES = ("AC-1", "AC-204", "1.0.0", "abc", "harness-plan", "0" * 40, "0" * 64)
_MAX_DEPTH = 10  # Below this, only what is required is made, so that recursive schemas end.
_ATTEMPTS = 200
_REMOVE = object()

_format_checker = FormatChecker(formats=())


@_format_checker.checks("date-time", raises=ValueError)
def _is_date_time(value):
    # jsonschema passes every date-time unless an optional package is installed.
    return not isinstance(value, str) or datetime.fromisoformat(value).tzinfo is not None


@dataclass(frozen=True)
class Mutation:
    """A valid document after one change, at the JSON pointer `pointer`."""

    pointer: str
    change: str
    document: object

    def __str__(self):
        return f"{self.pointer or '(root)'}: {self.change}"


class SchemaFolder:
    """The `*.schema.json` files of a folder, which may refer to each other. Names are file names.

    `format` is only an annotation, as in the standard, unless `check_formats` is set; then
    `date-time` is enforced.
    """

    def __init__(self, path, *, check_formats=False):
        self.schemas = {
            file.name: json.loads(file.read_text(encoding="utf-8"))
            for file in sorted(path.glob("*.schema.json"))
        }
        self._uris = {
            name: urljoin(f"file:///{name}", schema.get("$id", ""))
            for name, schema in self.schemas.items()
        }
        self._registry = Registry().with_resources(
            (self._uris[name], DRAFT202012.create_resource(schema))
            for name, schema in self.schemas.items()
        )
        self._validators = {
            name: Draft202012Validator(
                {"$ref": uri},
                registry=self._registry,
                format_checker=_format_checker if check_formats else None,
            )
            for name, uri in self._uris.items()
        }

    def accepts(self, name, document):
        return self._validators[name].is_valid(document)

    def errors(self, name, document):
        """Each violation, as `path: message`."""
        found = self._validators[name].iter_errors(document)
        return [f"{error.json_path}: {error.message}" for error in found]

    def valid_documents(self, name, *, count=10, seed=0):
        """`count` valid documents: the fullest, the smallest, then random ones."""
        rng = random.Random(f"{name}:{seed}")
        fills = [1.0, 0.0, *[0.6] * count][:count]
        return [self._valid_document(name, rng, fill) for fill in fills]

    def mutations(self, name, *, seed=0):
        """Every single change to the fullest valid document, each place taken in turn."""
        (document,) = self.valid_documents(name, count=1, seed=seed)
        for path, value, schema in _places(document, *self._root(name)):
            pointer = "".join("/" + str(k).replace("~", "~0").replace("/", "~1") for k in path)
            changes = dict(_changes(value, schema))
            if path and isinstance(path[-1], str):
                changes["removed"] = _REMOVE
            for change, replacement in changes.items():
                yield Mutation(pointer, change, _replaced(document, path, replacement))

    def _root(self, name):
        return {"$ref": self._uris[name]}, self._registry.resolver()

    def _valid_document(self, name, rng, fill):
        # Conditions such as if/then and not are met by trying again, in the end with other fields.
        for attempt in range(_ATTEMPTS):
            document = _make(*self._root(name), rng, fill if attempt < _ATTEMPTS // 2 else 0.6)
            if self.accepts(name, document):
                return document
        raise ValueError(f"cannot make a valid {name}: {self.errors(name, document)}")


def _resolve(schema, resolver):
    """The schema with its `$ref` folded in, and the resolver for references inside it."""
    if isinstance(schema, bool):
        return {}, resolver
    while "$ref" in schema:
        target = resolver.lookup(schema["$ref"])
        siblings = {key: value for key, value in schema.items() if key != "$ref"}
        schema, resolver = {**target.contents, **siblings}, target.resolver
    return schema, resolver


def _branches(schema):
    return [*schema.get("oneOf", ()), *schema.get("anyOf", ())]


def _make(schema, resolver, rng, fill, depth=0):
    """A value that is probably valid. `fill` is the chance of making each optional part."""
    schema, resolver = _resolve(schema, resolver)
    if branches := _branches(schema):
        branch, resolver = _resolve(rng.choice(branches), resolver)
        rest = {key: value for key, value in schema.items() if key not in ("oneOf", "anyOf")}
        return _make({**rest, **branch}, resolver, rng, fill, depth)
    if "const" in schema:
        return schema["const"]
    if "enum" in schema:
        return rng.choice(schema["enum"])
    if depth > _MAX_DEPTH:
        fill = 0.0

    def child(subschema):
        return _make(subschema, resolver, rng, fill, depth + 1)

    kind = schema.get("type", "object" if "properties" in schema else "string")
    if isinstance(kind, list):
        kind = next((k for k in kind if k != "null"), "null") if fill == 1 else rng.choice(kind)
    match kind:
        case "object":
            properties, required = schema.get("properties", {}), schema.get("required", ())
            keys = [key for key in properties if key in required or rng.random() < fill]
            keys += [key for key in required if key not in properties]
            value = {key: child(properties.get(key, {})) for key in keys}
            if isinstance(schema.get("additionalProperties"), dict) and rng.random() < fill:
                value["extra"] = child(schema["additionalProperties"])
            return value
        case "array":
            wanted = 1 if fill == 1 else sum(rng.random() < fill for _ in range(2))
            length = min(max(wanted, schema.get("minItems", 0)), schema.get("maxItems", 10**6))
            return [child(_item_schema(schema, index)) for index in range(length)]
        case "integer" | "number":
            return _make_number(schema, rng, whole=kind == "integer")
        case "boolean":
            return rng.random() < 0.5
        case "null":
            return None
        case _:
            return _make_string(schema, rng)


def _item_schema(schema, index):
    prefix = schema.get("prefixItems", ())
    return prefix[index] if index < len(prefix) else schema.get("items", {})


def _make_number(schema, rng, *, whole):
    low = schema.get("minimum", schema.get("exclusiveMinimum"))
    high = schema.get("maximum", schema.get("exclusiveMaximum"))
    if low is None:
        low = 0 if high is None else high - 100
    if high is None:
        high = low + 100
    value = rng.uniform(low, high)
    return round(value) if whole else round(value, 3)


def _make_string(schema, rng):
    if "pattern" in schema:
        matching = [text for text in _PATTERN_SAMPLES if re.search(schema["pattern"], text)]
        return rng.choice(matching or _PATTERN_SAMPLES)
    if schema.get("format") in _FORMATS:
        return _FORMATS[schema["format"]]
    return rng.choice(_WORDS).ljust(schema.get("minLength", 0), "x")[: schema.get("maxLength")]


def _places(value, schema, resolver, path=()):
    """Each place in a document, with the schema that governs it. A list's first item stands in."""
    schema, resolver = _resolve(schema, resolver)
    yield path, value, schema
    if isinstance(value, dict):
        for key, child in value.items():
            subschema = schema.get("properties", {}).get(key, schema.get("additionalProperties"))
            yield from _places(child, subschema or {}, resolver, (*path, key))
    elif isinstance(value, list) and value:
        yield from _places(value[0], _item_schema(schema, 0), resolver, (*path, 0))


def _changes(value, schema):
    """(label, replacement) pairs for one place."""
    for replacement in (*_PROBES, *_near_values(value, schema)):
        yield f"set to {json.dumps(replacement)}", replacement
    if isinstance(value, dict):
        yield "unknown key with text", {**value, "unknown_key": "x"}
        yield "unknown key with a number", {**value, "unknown_key": 1}
    elif isinstance(value, list) and value:
        for length in (2, *_around(schema, "minItems", "maxItems")):
            if length >= 0:
                yield f"first item {length} times", [value[0]] * length


def _near_values(value, schema):
    """Values on and just past each limit that the schema states."""
    for option in (schema, *_branches(schema)):
        yield from option.get("enum", ())
        if "const" in option:
            yield option["const"]
    yield from ("x" * n for n in _around(schema, "minLength", "maxLength") if n >= 0)
    limits = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
    yield from _around(schema, *limits)
    if schema.get("type") == "number":
        yield from _around(schema, *limits, step=0.001)
    if isinstance(value, str) and schema.keys() & {"pattern", "enum", "const", "format"}:
        yield from (f"x{value}", f"{value}x", value[:-1], value.swapcase())
    if "pattern" in schema:
        yield from _PATTERN_SAMPLES


def _around(schema, *keywords, step=1):
    return [
        schema[key] + offset for key in keywords if key in schema for offset in (-step, 0, step)
    ]


def _replaced(document, path, replacement):
    """A copy with one place changed. It shares nothing with the original."""
    if not path:
        return copy.deepcopy(replacement)
    result = parent = copy.deepcopy(document)
    for key in path[:-1]:
        parent = parent[key]
    if replacement is _REMOVE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = copy.deepcopy(replacement)
    return result
