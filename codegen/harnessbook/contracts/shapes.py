"""The Python type for a subschema: never narrower than the schema, and looser where it must be."""

from dataclasses import dataclass, field, replace

from harnessbook.contracts.places import (
    Place,
    as_list,
    children,
    fixed_values,
    stated,
    type_of,
    types_of,
    with_parts,
)
from harnessbook.core.documents import Json
from harnessbook.core.keywords import TYPES

_DEEPEST = 8
_LITERAL_TYPES = ("string", "integer", "boolean")


@dataclass(frozen=True)
class Shape:
    """A union. A type in `literals` is limited to those values, and `classes` stand for objects.

    `items` is what lists hold and `entries` what plain dictionaries hold; None means anything.
    """

    types: frozenset[str] = frozenset()
    literals: dict[str, list[Json]] = field(default_factory=dict)
    classes: tuple[Place, ...] = ()
    items: "Shape | None" = None
    entries: "Shape | None" = None


class Shapes:
    """Works out shapes, each once. None is the shape of a value that may be anything."""

    def __init__(self) -> None:
        self._known: dict[tuple[Place, frozenset[str]], Shape | None] = {}
        self._depth = 0

    def of(self, place: Place | None, within: frozenset[str] = frozenset(TYPES)) -> Shape | None:
        """`within` are the types that the surrounding schema allows."""
        if place is None or self._depth > _DEEPEST:
            return None
        if (place, within) not in self._known:
            self._known[place, within] = None  # What holds itself, and is no class, stays loose.
            self._depth += 1
            self._known[place, within] = self._work_out(place, within)
            self._depth -= 1
        return self._known[place, within]

    def first_of(self, places: list[Place]) -> Shape | None:
        """A value meets all of `places`, so the shape of any one of them is safe."""
        return next(filter(None, map(self.of, places)), None)

    def _work_out(self, place: Place, within: frozenset[str]) -> Shape | None:
        parts = with_parts([place])
        types = types_of(parts) & within
        if (fixed := fixed_values(parts)) is not None:
            return _of_values([value for value in fixed if type_of(value) in types])
        has_fields = "object" in types and _has_fields(place)
        if not has_fields and (choice := self._of_choice(parts, types)):
            return choice
        if not types or (len(types) == len(TYPES) and not has_fields):
            return None
        lists = [part for part in parts if part.other_items and not part.leading_items]
        maps = [part for part in parts if not part.keywords.get("patternProperties")]
        entries = children(maps, "additionalProperties")
        return Shape(
            types=types - {"object"} if has_fields else types,
            classes=(class_place(place),) if has_fields else (),
            items=self.of(lists[0].other_items) if lists and "array" in types else None,
            entries=self.first_of(entries) if "object" in types and not has_fields else None,
        )

    def _of_choice(self, parts: list[Place], types: frozenset[str]) -> Shape | None:
        if stated(parts, "items") or any(map(_is_schema, stated(parts, "additionalProperties"))):
            return None
        for part in parts:
            if branches := part.branches("oneOf") or part.branches("anyOf"):
                shapes = [self.of(one, types) for one in branches if one.value is not False]
                if shapes and all(shapes):
                    return _union(shapes)
        return None


def class_place(place: Place) -> Place:
    """The place whose class serves `place`: a reference that adds no field shares its target's."""
    visited = {place}
    while not place.keywords.get("properties"):
        parts = [part for part in (place.target, *place.branches("allOf")) if part]
        holders = list(filter(_has_fields, parts)) if len(parts) > 1 else parts
        if len(holders) != 1 or holders[0] in visited:
            break
        visited.add(place := holders[0])
    return place


def fields_of(place: Place) -> dict[str, list[Place]]:
    """Each field of an object, with the subschemas that describe it."""
    parts = with_parts([place])
    found: dict[str, list[Place]] = {}
    for part in parts:
        for name in part.keywords.get("properties", ()):
            found.setdefault(name, []).append(part.at("properties", name))
    for names in stated(parts, "required"):
        for name in as_list(names):
            found.setdefault(name, [])
    return {name: held for name, held in found.items() if all(p.value is not False for p in held)}


def _has_fields(place: Place) -> bool:
    return any(stated(with_parts([place]), "properties"))


def _is_schema(value: Json) -> bool:
    return isinstance(value, dict) and bool(value)


def _of_values(values: list[Json]) -> Shape | None:
    by_type: dict[str, list[Json]] = {}
    for value in values:
        kind = type_of(value)
        by_type.setdefault(kind, []).append(int(value) if kind == "integer" else value)
    literals = {kind: held for kind, held in by_type.items() if kind in _LITERAL_TYPES}
    return Shape(frozenset(by_type), literals) if values else None


def _union(members: list[Shape | None]) -> Shape | None:
    """One list type and one dictionary type at most, so that no value is coerced to fit."""
    shapes = [shape for shape in members if shape]
    if not shapes or len(shapes) < len(members):
        return None

    def having(kind: str) -> list[Shape]:
        return [shape for shape in shapes if kind in shape.types]

    merged = Shape(
        types=frozenset().union(*(shape.types for shape in shapes)),
        classes=tuple(dict.fromkeys(place for shape in shapes for place in shape.classes)),
        items=_union([shape.items for shape in having("array")]),
        entries=_union([shape.entries for shape in having("object")]),
    )
    literals = {
        kind: [value for shape in having(kind) for value in shape.literals[kind]]
        for kind in _LITERAL_TYPES
        if having(kind) and all(kind in shape.literals for shape in having(kind))
    }
    return replace(merged, literals=literals)
