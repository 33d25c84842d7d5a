"""Makes small, readable documents for a schema. Each is verified by the validator."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from harnessbook.contracts.places import (
    Place,
    all_accept,
    as_list,
    children,
    field_places,
    fixed_values,
    item_places,
    stated,
    types_of,
    with_parts,
)
from harnessbook.contracts.sample_scalars import names_matching, numbers, strings
from harnessbook.core.documents import Json, Location
from harnessbook.core.keywords import TYPES
from harnessbook.sources.schemas import Schema, SchemaFolder

MOST_ITEMS = 200
_MOST_STEPS = 20_000
_MOST_FORMS = 24
_DEEPEST = 16
_MOST_BYTES = 100_000
_ALTERNATIVES = 4
_SHOWN_DEPTH = 2
_MOST_SHOWN = 10
_TYPE_HINTS = {
    "object": {"properties", "required", "additionalProperties", "minProperties"},
    "array": {"items", "prefixItems", "minItems", "contains"},
    "number": {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"},
}


@dataclass(frozen=True)
class Example:
    value: Json


def example_for(folder: SchemaFolder, schema: Schema) -> Example | None:
    """None if the schema is unusable, or no document of a modest size was found."""
    if folder.validator(schema) is None:
        return None
    return next(map(Example, Sampler().values([Place(folder, schema)])), None)


class Sampler:
    """Proposes values and keeps the valid ones, within one budget of work.

    A `terse` sampler leaves out whatever it may; otherwise a list gets one item to show its form.
    """

    def __init__(self, *, terse: bool = False) -> None:
        self.terse = terse
        self._steps = 0
        self._open: list[list[Place]] = []

    def values(self, places: list[Place], name: str = "") -> Iterator[Json]:
        """Distinct values that all of `places` accept, the most natural first."""
        seen: set[str] = set()
        for form in islice(forms(places), _MOST_FORMS):
            for value in self._candidates(form, name):
                self._steps += 1
                if self._steps > _MOST_STEPS:
                    return
                text = json.dumps(value, sort_keys=True)
                fresh = text not in seen and len(text) <= _MOST_BYTES
                seen.add(text)
                if fresh and all_accept(places, value):
                    yield value

    def holding(
        self, places: list[Place], path: Location, value: Json, also: Sequence[list[Place]] = ()
    ) -> Iterator[Json]:
        """Values that `places` accept and that have `value` at `path`.

        `also` lists further subschemas to meet: for the whole, then after each step of `path`.
        """
        places = [*places, *(also[0] if also else ())]
        if not path:
            yield from [value] if all_accept(places, value) else ()
            return
        step = path[0]
        for form in islice(forms(places), _MOST_FORMS):
            below = item_places(form, step) if isinstance(step, int) else field_places(form, step)
            self._steps += 1
            if self._steps > _MOST_STEPS:
                return
            for inner in islice(self.holding(below, path[1:], value, also[1:]), _ALTERNATIVES):
                outer = (
                    self._arrays(form, "", {step: inner})
                    if isinstance(step, int)
                    else self._objects(form, {step: inner})
                )
                yield from (one for one in outer if all_accept(places, one))

    def _candidates(self, parts: list[Place], name: str) -> Iterator[Json]:
        if any(part.value is False for part in parts):
            return
        for examples in stated(parts, "examples"):
            yield from as_list(examples)
        yield from stated(parts, "default")
        if (fixed := fixed_values(parts)) is not None:
            yield from fixed
            return
        for kind in _types(parts):
            match kind:
                case "object":
                    yield from self._objects(parts, {})
                case "array":
                    yield from self._arrays(parts, name, {})
                case "string":
                    yield from strings(parts, name)
                case "integer" | "number":
                    yield from numbers(parts, whole=kind == "integer")
                case "boolean":
                    yield from (True, False)
                case _:
                    yield None

    def _first(self, places: list[Place], name: str, most: int = 1) -> list[Json]:
        """Values for a part. One that is met again inside itself gets none, so recursion ends."""
        parts = with_parts(places)
        self._steps += 1
        if (
            self._steps > _MOST_STEPS
            or len(self._open) > _DEEPEST
            or (parts and parts in self._open)
        ):
            return []
        self._open.append(parts)
        try:
            return list(islice(self.values(places, name), most))
        finally:
            self._open.pop()

    def _objects(self, parts: list[Place], given: dict[str, Json]) -> Iterator[Json]:
        known = list(dict.fromkeys(name for held in stated(parts, "properties") for name in held))
        required = [name for held in stated(parts, "required") for name in held]
        fewest = min(int(max(stated(parts, "minProperties"), default=0)), MOST_ITEMS)

        def grown(value: dict[str, Json], names: list[str]) -> dict[str, Json] | None:
            value = dict(value)
            for name in _with_dependencies(parts, [*value, *names]):
                if name not in value:
                    if not (found := self._first(field_places(parts, name), name)):
                        return None
                    value[name] = found[0]
            return {name: value[name] for name in (*known, *value) if name in value}

        if (least := grown(given, required)) is None:
            return
        # An object that requires nothing would be empty, which shows nothing.
        shows = not (self.terse or required or len(self._open) > _SHOWN_DEPTH)
        optional = known or (self._other_names(parts, 1)[:1] if _value_schemas(parts) else [])
        full = least
        for name in optional[:_MOST_SHOWN] if shows else ():
            full = grown(full, [name]) or full
        for name in (*known, *self._other_names(parts, fewest)) if fewest else ():
            if len(full) < fewest:
                full = grown(full, [name]) or full
        yield from (full, least)
        # For `not`, `oneOf` and `uniqueItems`: the same with one field added or changed.
        for name in dict.fromkeys((*known, *least, *self._other_names(parts, 1))):
            if name not in given:
                for other in self._first(field_places(parts, name), name, _ALTERNATIVES):
                    yield grown({**least, name: other}, []) or least

    def _other_names(self, parts: list[Place], wanted: int) -> list[str]:
        """Names for fields that `properties` does not list."""
        if rules := children(parts, "propertyNames"):
            return [name for name in self._first(rules, "key", wanted + 2) if isinstance(name, str)]
        patterns = [pattern for held in stated(parts, "patternProperties") for pattern in held]
        names = [name for pattern in patterns for name in names_matching(pattern, wanted + 1)]
        return [*names, "key", *(f"key{number}" for number in range(2, wanted + 1))]

    def _arrays(self, parts: list[Place], name: str, given: dict[int, Json]) -> Iterator[Json]:
        contained = children(parts, "contains")
        matches = int(max(stated(parts, "minContains"), default=1)) if contained else 0
        start = max(given, default=-1) + 1
        least = int(max([*stated(parts, "minItems"), start + matches]))
        natural = max([least, 1, *(len(part.leading_items) for part in parts)])
        for length in dict.fromkeys((least, natural) if self.terse else (natural, least)):
            yield from self._array(parts, name, given, length, range(start, start + matches))
        yield from self._array(parts, name, given, natural + 1, range(start, start + matches))

    def _array(
        self, parts: list[Place], name: str, given: dict[int, Json], length: int, matching: range
    ) -> Iterator[Json]:
        if length > MOST_ITEMS:
            return
        contained = children(parts, "contains")
        unique = any(stated(parts, "uniqueItems"))
        pools: dict[tuple[Place, ...], list[Json]] = {}
        items: list[Json] = []
        for index in range(length):
            places = (*item_places(parts, index), *(contained if index in matching else ()))
            if index not in given and places not in pools:
                pools[places] = self._first(list(places), name, length if unique else 1)
            options = [given[index]] if index in given else pools[places]
            if not (options := [one for one in options if not unique or one not in items]):
                return
            items.append(options[0])
        yield items
        if length and length - 1 not in given:
            for last in self._first(item_places(parts, length - 1), name, _ALTERNATIVES):
                yield [*items[:-1], last]


def forms(
    places: list[Place], settled: frozenset[tuple[Place, str]] = frozenset()
) -> Iterator[list[Place]]:
    """Each way through the `anyOf`s, `oneOf`s and `if`s of `places`, as all that then applies."""
    parts = with_parts(places)
    for part in parts if len(settled) < _MOST_FORMS else ():
        for keyword in ("oneOf", "anyOf", "if"):
            if keyword in part.keywords and (part, keyword) not in settled:
                sides = ([part.child("else")], [part.child("if"), part.child("then")])
                ways = sides if keyword == "if" else [[one] for one in part.branches(keyword)]
                for way in ways:
                    yield from forms([*parts, *filter(None, way)], settled | {(part, keyword)})
                return
    yield parts


def _types(parts: list[Place]) -> list[str]:
    if listed := stated(parts, "type"):
        allowed = [kind for kind in (*as_list(listed[0]), "integer") if kind in types_of(parts)]
        return sorted(dict.fromkeys(allowed), key=lambda kind: kind == "null")
    hinted = [kind for kind, hints in _TYPE_HINTS.items() if any(stated(parts, h) for h in hints)]
    return list(dict.fromkeys((*hinted, "string", *TYPES)))


def _value_schemas(parts: list[Place]) -> list[Json]:
    held = (*stated(parts, "additionalProperties"), *stated(parts, "patternProperties"))
    return [value for value in held if value and value is not True]


def _with_dependencies(parts: list[Place], names: list[str]) -> list[str]:
    tables = [
        table
        for keyword in ("dependentRequired", "dependentSchemas", "dependencies")
        for table in stated(parts, keyword)
    ]
    found = list(dict.fromkeys(names))
    for name in found:
        for rule in (table[name] for table in tables if name in table):
            wanted = rule.get("required", ()) if isinstance(rule, dict) else rule
            found += [
                other for other in as_list(wanted) if isinstance(other, str) and other not in found
            ]
    return found
