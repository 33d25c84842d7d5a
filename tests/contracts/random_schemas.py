"""Seeded random schemas, edits to them, and documents, all over one small vocabulary.

The vocabulary is small so that random documents often meet random schemas.
"""

import copy

from harnessbook.core.keywords import TYPES, subschemas

NAMES = ("a", "b", "a-b", "a_b", "class")
SCALARS = (None, True, False, 0, 1, 1.0, 2, 3, 1.5, -1, "", "a", "ab", "b", "1", "abc")
PATTERNS = ("^a", "b$", "^[ab]*$")


def random_document(rng, depth=2):
    kind = rng.random() if depth else 1
    if kind < 0.4:
        names = rng.sample((*NAMES, "z"), rng.randint(0, 3))
        return {name: random_document(rng, depth - 1) for name in names}
    if kind < 0.6:
        return [random_document(rng, depth - 1) for _ in range(rng.randint(0, 3))]
    return rng.choice(SCALARS)


def random_schema(rng):
    """Only the fields and items of the definition refer to it, so no reference loops in place."""
    shared = _subschema(rng, 1, refer=False) or {}
    shared = {} if shared is True else shared
    if rng.random() < 0.5:
        shared.setdefault("properties", {})["b"] = {"$ref": "#/$defs/shared"}
    root = _subschema(rng, 2, refer=True)
    return {**(root if isinstance(root, dict) else {}), "$defs": {"shared": shared}}


def edited(rng, schema):
    """A copy with one keyword added, replaced or removed."""
    schema = copy.deepcopy(schema)
    places = [schema]
    for place in places:
        places += [child.value for child in subschemas(place) if isinstance(child.value, dict)]
    place = rng.choice(places)
    if (present := sorted(place.keys() - {"$defs"})) and rng.random() < 0.35:
        del place[rng.choice(present)]
    else:
        place.update(_keyword(rng, 1, refer=False))
    return schema


def _subschema(rng, depth, *, refer):
    if rng.random() < 0.08:
        return rng.random() < 0.6
    schema = {}
    if rng.random() < 0.6:
        schema["type"] = rng.choice((*TYPES, "object", "object", rng.sample(TYPES, 2)))
    if schema.get("type") == "object" and depth:
        schema["properties"] = _by_name(rng, depth, refer)
    for _ in range(rng.randint(0, 2)):
        schema.update(_keyword(rng, depth, refer=refer))
    return schema


def _by_name(rng, depth, refer, names=NAMES):
    chosen = rng.sample(names, rng.randint(1, 3))
    return {name: _subschema(rng, depth - 1, refer=refer) for name in chosen}


def _keyword(rng, depth, *, refer):
    def sub():
        return _subschema(rng, depth - 1, refer=refer)

    sizes = [f"{end}{what}" for end in ("min", "max") for what in ("Length", "Items", "Properties")]
    bounds = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
    holders = ("items", "additionalProperties", "not", "contains", "propertyNames", "then", "else")
    plain = [
        lambda: {"type": rng.choice((*TYPES, rng.sample(TYPES, 2)))},
        lambda: {"enum": rng.sample(SCALARS[:5] + SCALARS[6:], rng.randint(1, 4))},
        lambda: {"const": random_document(rng, 1)},
        lambda: {"required": rng.sample(NAMES, rng.randint(1, 2))},
        lambda: {rng.choice((*sizes, "minContains", "maxContains")): rng.randint(0, 2)},
        lambda: {rng.choice(bounds): rng.choice((0, 1, 1.5, 2))},
        lambda: {"multipleOf": rng.choice((0.5, 1, 2))},
        lambda: {"pattern": rng.choice(PATTERNS)},
        lambda: {"uniqueItems": rng.random() < 0.8},
        lambda: {"additionalProperties": False},
        lambda: {"dependentRequired": {rng.choice(NAMES): [rng.choice(NAMES)]}},
    ]
    nested = [
        lambda: {"properties": _by_name(rng, depth, refer)},
        lambda: {"patternProperties": _by_name(rng, depth, refer, PATTERNS)},
        lambda: {"dependentSchemas": _by_name(rng, depth, refer)},
        lambda: {rng.choice(holders): sub()},
        lambda: {rng.choice(holders[:3]): sub()},
        lambda: {rng.choice(("unevaluatedProperties", "unevaluatedItems")): sub()},
        lambda: {rng.choice(("anyOf", "oneOf")): [sub(), sub()]},
        lambda: {rng.choice(("allOf", "anyOf", "oneOf", "prefixItems")): [sub(), sub()]},
        lambda: {"if": sub(), rng.choice(("then", "else")): sub()},
    ]
    references = [lambda: {"$ref": "#/$defs/shared"}] * 2 if refer else []
    return rng.choice(plain + references + (nested if depth > 0 else []))()
