"""Decides which classes a schema's module has, and what they are called."""

from collections.abc import Iterator
from dataclasses import dataclass

from harnessbook.contracts.names import (
    class_name,
    distinct_name,
    item_name,
    pascal_case,
    usable_class_name,
)
from harnessbook.contracts.places import Place, stated, types_of, with_parts
from harnessbook.contracts.shapes import Shape, Shapes, fields_of
from harnessbook.core.keywords import DEFINITION_KEYWORDS, split_pointer, subschemas
from harnessbook.core.masking import mask_text
from harnessbook.sources.schemas import Schema, SchemaFolder

_LONGEST_CLASS_NAME = 72


@dataclass(frozen=True)
class Classes:
    """The classes of one module, by the place that each stands for.

    `fields` holds the shape of each class's fields. A schema whose documents need not be objects
    has a root class that wraps a value of the shape `value`, and that class is not in `names`.
    """

    root: Place
    names: dict[Place, str]
    fields: dict[Place, dict[str, Shape | None]]
    wraps_value: bool
    value: Shape | None


def find_classes(folder: SchemaFolder, schema: Schema) -> Classes:
    """The result depends on the schema and what it refers to, never on what refers to it."""
    root, root_name = Place(folder, schema), class_name(schema)
    shapes = Shapes()
    shape = shapes.of(root)
    is_object = types_of(with_parts([root])) == {"object"}
    is_choice = bool(shape and len(shape.classes) > 1)
    wraps_value = not is_object or is_choice
    names = {} if wraps_value else {root: root_name}
    fields: dict[Place, dict[str, Shape | None]] = {}
    pending = list(names)

    def register(found: Shape | None, name: str) -> None:
        for place, wanted in _named_classes(found, name):
            if place.schema is schema and place not in names and not place.is_dynamic:
                wanted = _definition_name(place) or wanted
                if wanted == root_name:
                    wanted += "Object"
                wanted = usable_class_name(wanted[:_LONGEST_CLASS_NAME])
                names[place] = distinct_name(wanted, {root_name, *names.values()})
                pending.append(place)

    for child in subschemas(schema.value):
        if child.keyword in DEFINITION_KEYWORDS:
            definition = Place(folder, schema, child.pointer)
            register(shapes.of(definition), _words(str(child.key)) or "Definition")
    if wraps_value:
        register(shape, root_name)
    for place in pending:
        fields[place] = {name: shapes.first_of(held) for name, held in fields_of(place).items()}
        for name, held_shape in fields[place].items():
            register(held_shape, names[place] + (_words(name) or "Field"))
    return Classes(root, names, fields, wraps_value, shape if wraps_value else None)


def _named_classes(shape: Shape | None, name: str) -> Iterator[tuple[Place, str]]:
    if shape:
        for place in shape.classes:
            yield place, name + (_branch_name(place, shape) if len(shape.classes) > 1 else "")
        yield from _named_classes(shape.items, item_name(name))
        yield from _named_classes(shape.entries, f"{name}Value")


def _definition_name(place: Place) -> str:
    steps = split_pointer(place.pointer)
    return _words(steps[1]) if len(steps) == 2 and steps[0] in DEFINITION_KEYWORDS else ""


def _branch_name(place: Place, union: Shape) -> str:
    """What sets one form apart: its title, its tag, or a field that only it has."""
    own = fields_of(place)
    others = {name for other in union.classes if other != place for name in fields_of(other)}
    tags = [tag for held in own.values() for tag in stated(held, "const")]
    tags += [tag[0] for held in own.values() for tag in stated(held, "enum") if len(tag) == 1]
    marks = [*stated([place], "title"), *tags, *(f"with {n}" for n in own if n not in others)]
    return next(filter(None, (_words(mark) for mark in marks if isinstance(mark, str))), "")


def _words(text: str) -> str:
    return pascal_case(mask_text(text))
