"""A subschema where it stands, so that its references can be followed and values tried on it."""

from dataclasses import dataclass, field
from functools import cached_property

from harnessbook.core.documents import Json
from harnessbook.core.keywords import TYPES, join_pointer, value_at
from harnessbook.core.validation import matches
from harnessbook.sources.schemas import Schema, SchemaFolder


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
        if self.schema.draft < 2019 and "$ref" in self.value:
            return {"$ref": self.value["$ref"]}
        return self.value

    @cached_property
    def target(self) -> "Place | None":
        """Where `$ref` leads, unless that is a metaschema."""
        ref = self.keywords.get("$ref")
        found = None if ref is None else self.folder.resolve(self.schema, self.pointer, ref)
        return Place(self.folder, *found) if found else None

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
    found = list(dict.fromkeys(places))
    for place in found:
        for part in (place.target, *place.branches("allOf")):
            if part and part not in found:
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


def as_list(value: Json) -> list[Json]:
    return value if isinstance(value, list) else [value]
