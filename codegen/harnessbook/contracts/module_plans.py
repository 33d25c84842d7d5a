"""Prepares each schema for the generator: only shapes, names and masked descriptions reach it.

The generator reads extension keywords as code, and names classes by the order in which it meets
them, so it is never shown a user's schema.
"""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from harnessbook.contracts.classes import Classes, find_classes
from harnessbook.contracts.names import class_name, distinct_name, module_name, renamed_fields
from harnessbook.contracts.places import Place, stated, with_parts, without_prose
from harnessbook.contracts.shapes import Shape, fields_of
from harnessbook.core.documents import Json
from harnessbook.core.masking import mask_text, mask_value
from harnessbook.core.validation import quoted
from harnessbook.sources.schemas import Schema, SchemaFolder

# A whole number fits `bool` too, so `int` must come first.
_UNION_ORDER = ("array", "object", "string", "integer", "number", "boolean", "null")
_DOCSTRING_WIDTH = 88
_PLAIN_DICTIONARY = {"type": "object", "additionalProperties": True}


@dataclass(frozen=True)
class Import:
    """A class of another module. In a cycle, it is imported after our own classes exist."""

    module: str
    name: str
    local_name: str
    in_cycle: bool


@dataclass(frozen=True)
class ModulePlan:
    """All that decides a module's text. `definitions` is the prepared schema of each class."""

    source: str
    root_class: str
    wraps_value: bool
    definitions: dict[str, Json]
    renamed: dict[str, str]
    imports: list[Import]


class Planner:
    def __init__(self, folder: SchemaFolder) -> None:
        self.folder = folder
        self.classes_of = cache(partial(find_classes, folder))

    def plan(self, schema: Schema) -> ModulePlan:
        return _Module(self.classes_of, schema).plan()

    def contract(self, schema: Schema) -> Json:
        """What the module validates with at run time."""
        classes = self.classes_of(schema)
        places = {class_name(schema): classes.root} | {n: p for p, n in classes.names.items()}
        return {
            "uri": self.folder.uri(schema),
            "needs": [module_name(other) for other in self.folder.needed_by(schema)[1:]],
            "classes": {n: self.folder.address(schema, p.pointer) for n, p in places.items()},
            "schema": without_prose(self.folder, schema),
        }


class _Module:
    def __init__(self, classes_of: Callable[[Schema], Classes], schema: Schema) -> None:
        self.classes_of = classes_of
        self.schema = schema
        self.own = classes_of(schema)
        self.names = dict(self.own.names)
        self.imports: list[Import] = []

    def plan(self) -> ModulePlan:
        root_class = class_name(self.schema)
        definitions = {name: self.definition(place) for place, name in self.own.names.items()}
        if self.own.wraps_value:
            value = {"properties": {"root": self.prepared(self.own.value)}, "required": ["root"]}
            definitions[root_class] = {"type": "object", **value, **_described([self.own.root])}
        # The root comes last, after the classes that it is made of.
        definitions[root_class] = definitions.pop(root_class)
        fields = (name for held in self.own.fields.values() for name in held)
        renamed = renamed_fields(fields, {root_class, *self.names.values()})
        source = mask_text(self.schema.name)
        return ModulePlan(
            source, root_class, self.own.wraps_value, definitions, renamed, self.imports
        )

    def definition(self, place: Place) -> Json:
        parts = with_parts([place])
        described, shapes = fields_of(place), self.own.fields[place]
        required = {name for names in stated(parts, "required") for name in names}
        closed = any(
            part.keywords.get("additionalProperties") is False
            and not part.keywords.get("patternProperties")
            for part in parts
        )
        return {
            "type": "object",
            "properties": {
                name: self.prepared(shape) | _described(described[name], is_field=True)
                for name, shape in shapes.items()
            },
            "required": [name for name in shapes if name in required],
            **({"additionalProperties": False} if closed else {}),
            **_described([place]),
        }

    def prepared(self, shape: Shape | None) -> dict[str, Json]:
        if shape is None:
            return {}
        options = [self.reference(place) for place in shape.classes]
        options += [self.option(shape, kind) for kind in _UNION_ORDER if kind in shape.types]
        if "number" in shape.types and "integer" not in shape.types:
            options.append({"type": "integer"})
        distinct = [one for index, one in enumerate(options) if one not in options[:index]]
        return dict(distinct[0]) if len(distinct) == 1 else {"anyOf": distinct}

    def option(self, shape: Shape, kind: str) -> Json:
        if kind == "array":
            return {"type": kind, "items": self.prepared(shape.items)}
        if kind == "object":
            return {"type": kind, "additionalProperties": self.prepared(shape.entries) or True}
        values = list(dict.fromkeys(shape.literals.get(kind, ())))
        # Python takes `1`, `1.0` and `True` for one another, so a literal must have no such rival.
        rivals = kind != "string" and len(shape.types & {"integer", "number", "boolean"}) > 1
        huge = kind == "integer" and any(abs(value) >= 2**63 for value in values)
        if values and not rivals and not huge and mask_value(values) == values:
            return {"enum": values}
        return {"type": kind}

    def reference(self, place: Place) -> Json:
        name = self.classes_of(place.schema).names.get(place)
        if name is None or place.is_dynamic:
            return _PLAIN_DICTIONARY
        if place not in self.names:
            taken = {class_name(self.schema), *self.names.values()}
            local = class_name(place.schema) + name if name in taken else name
            self.names[place] = distinct_name(local, taken)
            in_cycle = self.schema in place.folder.needed_by(place.schema)
            module = module_name(place.schema)
            self.imports.append(Import(module, name, self.names[place], in_cycle))
        return {"$ref": f"#/$defs/{self.names[place]}"}


def _described(places: list[Place], *, is_field: bool = False) -> dict[str, str]:
    """The docstring. A field does not repeat that of the class which it holds."""
    parts = [part for part in with_parts(places) if part in places or not _is_class(part)]
    texts = [part.value.get("description") for part in parts if isinstance(part.value, dict)]
    text = mask_text(next(filter(None, texts), ""))
    if is_field and (defaults := stated(parts, "default")):
        name = places[0].pointer.rpartition("/")[2]
        shown = next(iter(mask_value({name: defaults[0]}).values()))
        text += f" The schema's default is {quoted(shown)}."
    lines = (
        textwrap.fill(line, _DOCSTRING_WIDTH, break_on_hyphens=False, break_long_words=False)
        for line in text.strip().splitlines()
    )
    return {"description": "\n".join(lines)} if text.strip() else {}


def _is_class(place: Place) -> bool:
    return bool(place.keywords.get("properties"))
