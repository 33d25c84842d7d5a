"""Flattens a schema into the rows of its reference tables. Every keyword lands in some row."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from harnessbook.core.documents import Json
from harnessbook.core.keywords import DEFINITION_KEYWORDS, Child, subschemas
from harnessbook.core.masking import mask_text
from harnessbook.links.paths import Anchors

_ROW_NAMES = {
    "patternProperties": "fields matching {}",
    "additionalProperties": "any other field",
    "unevaluatedProperties": "any field not evaluated",
    "propertyNames": "field names",
    "dependentSchemas": "if {} is present",
    "dependencies": "if {} is present",
    "prefixItems": "item {}",
    "items": "item {}",
    "additionalItems": "any further item",
    "unevaluatedItems": "any item not evaluated",
    "contains": "contains",
    "allOf": "all of: part {}",
    "anyOf": "any of: option {}",
    "oneOf": "exactly one of: option {}",
    "contentSchema": "decoded content",
}


@dataclass(frozen=True)
class Field:
    """One row. `layers` are its subschema, then that of its items if it is a list, and so on."""

    name: str
    path: str
    anchor: str
    depth: int
    is_property: bool
    required: bool
    layers: tuple[tuple[str, Json], ...]


@dataclass
class FieldTable:
    """The root schema, or one of its definitions, and the rows beneath it."""

    head: Field
    rows: list[Field] = field(default_factory=list)


class Outline:
    def __init__(self, schema: Json) -> None:
        self.tables: list[FieldTable] = []
        self._anchors = Anchors("hb-fields", "hb-definitions", "hb-example", "hb-backlinks")
        self._by_pointer: dict[str, Field] = {}
        pending = [("", "", schema)]
        for name, pointer, value in pending:
            table = FieldTable(self._field(name, name, pointer, value, -1))
            self.tables.append(table)
            table.rows += self._rows_under(table.head, pending)

    def field_at(self, pointer: str) -> Field:
        """The row that shows the subschema at `pointer`, or else the nearest above it."""
        while pointer not in self._by_pointer:
            pointer = pointer.rpartition("/")[0]
        return self._by_pointer[pointer]

    def _field(
        self,
        name: str,
        path: str,
        pointer: str,
        value: Json,
        depth: int,
        *,
        is_property: bool = False,
        required: bool = False,
    ) -> Field:
        layers = [(pointer, value)]
        while _has_plain_items(layers[-1][1]):
            layers.append((f"{layers[-1][0]}/items", layers[-1][1]["items"]))
        anchor = self._anchors.claim(path.replace("[]", "")) if pointer else ""
        row = Field(name, path, anchor, depth, is_property, required, tuple(layers))
        self._by_pointer.update((place, row) for place, _ in layers)
        return row

    def _rows_under(
        self, parent: Field, definitions: list[tuple[str, str, Json]]
    ) -> Iterator[Field]:
        for nesting, (pointer, value) in enumerate(parent.layers):
            prefix = parent.path + "[]" * nesting
            for child in subschemas(value, pointer):
                if child.keyword in DEFINITION_KEYWORDS:
                    definitions.append((mask_text(str(child.key)), child.pointer, child.value))
                elif _has_row(child, value):
                    is_property = child.keyword == "properties"
                    name = _row_name(child)
                    if nesting < len(parent.layers) - 1 or (nesting and not is_property):
                        name += " (of each item)" if nesting else " (of the list)"
                    required = is_property and child.key in _required(value)
                    path = f"{prefix}.{name}".removeprefix(".")
                    row = self._field(
                        name,
                        path,
                        child.pointer,
                        child.value,
                        parent.depth + 1,
                        is_property=is_property,
                        required=required,
                    )
                    yield row
                    yield from self._rows_under(row, definitions)


def leftover_keywords(value: Json) -> dict[str, Json]:
    """What a subschema says beyond its rows: its constraints, and keywords that we do not know."""
    if not isinstance(value, dict):
        return {}
    placed: dict[str, set[str | int | None]] = {}
    for child in subschemas(value):
        if child.keyword == "items" or _has_row(child, value):
            placed.setdefault(child.keyword, set()).add(child.key)
    left = {}
    for keyword, held in value.items():
        if keyword not in placed:
            left[keyword] = held
        elif None not in placed[keyword]:
            entries = held.items() if isinstance(held, dict) else enumerate(held)
            left[keyword] = {
                str(key): entry for key, entry in entries if key not in placed[keyword]
            }
    if isinstance(value.get("required"), list):
        properties = placed.get("properties", set())
        left["required"] = [
            n for n in value["required"] if not isinstance(n, str) or n not in properties
        ]
    emptied = (*placed, "required", "properties")
    return {key: held for key, held in left.items() if key not in emptied or held not in ({}, [])}


def _has_plain_items(value: Json) -> bool:
    return (
        isinstance(value, dict)
        and isinstance(value.get("items"), dict)
        and "prefixItems" not in value
    )


def _has_row(child: Child, parent: Json) -> bool:
    """`additionalProperties: false` reads better as a constraint than as a row."""
    if child.keyword == "items":
        return not _has_plain_items(parent)
    return child.key is not None or isinstance(child.value, dict)


def _required(value: Json) -> list[Json]:
    return value["required"] if isinstance(value.get("required"), list) else []


def _row_name(child: Child) -> str:
    if child.keyword == "items" and child.key is None:
        return "any further item"
    key = child.key + 1 if isinstance(child.key, int) else mask_text(child.key or "")
    if child.keyword == "properties":
        return str(key) or '""'
    return _ROW_NAMES.get(child.keyword, child.keyword).format(key)
