"""A subschema where it stands, so that its references can be followed and values tried on it."""

import copy
import json
from dataclasses import dataclass, field
from functools import cached_property

from harnessbook.core.documents import Json
from harnessbook.core.keywords import INTRODUCED, TYPES, join_pointer, value_at
from harnessbook.core.validation import matches
from harnessbook.sources.schemas import Schema, SchemaFolder

PROSE_KEYWORDS = ("title", "description", "default", "examples", "$comment")


@dataclass(frozen=True)
class Place:
    """A subschema of a usable schema."""

    folder: SchemaFolder = field(compare=False, repr=False)
    schema: Schema
    pointer: str = ""

    @cached_property
    def value(self) -> Json:
        known = self.schema.outline.subschemas.get(self.pointer)
        return value_at(self.schema.value, self.pointer) if known is None else known

    @cached_property
    def keywords(self) -> dict[str, Json]:
        """What applies here. Before 2019-09, all that stands beside a `$ref` is ignored."""
        if not isinstance(self.value, dict):
            return {}
        draft = self.schema.draft
        if draft == 2020:
            return self.value
        if draft < 2019 and "$ref" in self.value:
            return {"$ref": self.value["$ref"]}
        known = {key: held for key, held in self.value.items() if INTRODUCED.get(key, 0) <= draft}
        for flag, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
            # In draft 4 these are flags on the bound.
            if draft == 4 and known.pop(flag, False):
                known[flag] = known.pop(bound)
        return known

    @cached_property
    def target(self) -> "Place | None":
        """Where `$ref` leads, unless that is a metaschema."""
        ref = self.keywords.get("$ref")
        found = None if ref is None else self.folder.resolve(self.schema, self.pointer, ref)
        return Place(self.folder, *found) if found else None

    @cached_property
    def is_dynamic(self) -> bool:
        """With dynamic references, what a part accepts depends on the schema that uses it."""
        return any(one.is_dynamic for one in self.folder.needed_by(self.schema))

    def at(self, *steps: str | int) -> "Place":
        return Place(self.folder, self.schema, join_pointer(self.pointer, *steps))

    def child(self, keyword: str) -> "Place | None":
        return self.at(keyword) if isinstance(self.keywords.get(keyword), dict | bool) else None

    def branches(self, keyword: str) -> list["Place"]:
        held = self.keywords.get(keyword)
        return [self.at(keyword, i) for i in range(len(held))] if isinstance(held, list) else []

    def accepts(self, value: Json) -> bool:
        validator = self.folder.validator(self.schema, self.pointer)
        return validator is not None and validator.is_valid(value)

    def for_field(self, name: str) -> list["Place"]:
        """The subschemas that govern an object's field."""
        found = [self.at("properties", name)] if name in self.keywords.get("properties", ()) else []
        for pattern in self.keywords.get("patternProperties", ()):
            if matches(pattern, name):
                found.append(self.at("patternProperties", pattern))
        other = self.child("additionalProperties")
        return found or ([other] if other else [])

    @property
    def leading_items(self) -> list["Place"]:
        return self.branches("prefixItems" if self.schema.draft >= 2020 else "items")

    @property
    def other_items(self) -> "Place | None":
        positional = isinstance(self.keywords.get("items"), list)
        return self.child("additionalItems" if positional else "items")

    def for_item(self, index: int) -> list["Place"]:
        other = self.other_items
        return self.leading_items[index : index + 1] or ([other] if other else [])


def with_parts(places: list[Place]) -> list[Place]:
    """`places`, and all else that a value must meet there through `$ref` and `allOf`."""
    found, seen = list(dict.fromkeys(places)), set(places)
    for place in found:
        for part in (place.target, *place.branches("allOf")):
            if part and part not in seen:
                seen.add(part)
                found.append(part)
    return found


def stated(places: list[Place], keyword: str) -> list[Json]:
    return [place.keywords[keyword] for place in places if keyword in place.keywords]


def types_of(places: list[Place]) -> frozenset[str]:
    """The types that every `type` of `places` allows. Where `number` is, `integer` is too."""
    allowed = frozenset(TYPES)
    for names in map(as_list, stated(places, "type")):
        allowed &= {*names, "integer"} if "number" in names else {*names}
    return allowed


def type_of(value: Json) -> str:
    """The narrowest JSON Schema type of a value: `1.0` is an integer."""
    if isinstance(value, float):
        return "integer" if value.is_integer() else "number"
    names = {dict: "object", list: "array", str: "string", int: "integer", bool: "boolean"}
    return names.get(type(value), "null")


def json_key(value: Json) -> str:
    """The same for values that JSON Schema calls equal: `1` is `1.0`, but not `true`."""

    def number(text: str) -> float:
        return int(float(text)) if float(text).is_integer() else float(text)

    return json.dumps(json.loads(json.dumps(value), parse_float=number), sort_keys=True)


def fixed_values(places: list[Place]) -> list[Json] | None:
    """What the first `const` or `enum` among `places` lists."""
    lists = [[value] for value in stated(places, "const")] + stated(places, "enum")
    return list(lists[0]) if lists else None


def all_accept(places: list[Place], value: Json) -> bool:
    return all(place.accepts(value) for place in places)


def field_places(places: list[Place], name: str) -> list[Place]:
    return [rule for place in places for rule in place.for_field(name)]


def item_places(places: list[Place], index: int) -> list[Place]:
    return [rule for place in places for rule in place.for_item(index)]


def children(places: list[Place], keyword: str) -> list[Place]:
    return [child for place in places if (child := place.child(keyword))]


def without_prose(folder: SchemaFolder, schema: Schema) -> Json:
    """The linked schema less its text and sample values, which decide nothing."""
    value = copy.deepcopy(folder.linked(schema))
    pointers = schema.outline.subschemas
    # A reference may lead into what would otherwise be a sample value.
    used = {*pointers, *(pointer.rpartition("/")[0] for pointer in pointers)}
    for pointer in pointers:
        subschema = value_at(value, pointer) or {}
        for keyword in subschema.keys() & PROSE_KEYWORDS:
            if f"{pointer}/{keyword}" not in used:
                del subschema[keyword]
    return value


def as_list(value: Json) -> list[Json]:
    return value if isinstance(value, list) else [value]
