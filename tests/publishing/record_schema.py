"""Makes the stored record's JSON Schema from `RunRecord`.

After a change to that type, run `python -m tests.publishing.record_schema`. Branches hold records
of every earlier release, so a key added within a format must be `NotRequired`.
"""

import json
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from harnessbook.publishing.records import RECORD_SCHEMA
from harnessbook.review.record import FORMAT, RunRecord

_SCALARS = {str: "string", int: "integer", bool: "boolean", NoneType: "null"}
# What pages rely on, and the types cannot say.
_NARROWER = {
    ("Dag", "cycles"): {"items": {"type": "array", "items": {"type": "string"}, "minItems": 1}},
    ("RunRecord", "format"): {"const": FORMAT},
    ("RunRecord", "run_id"): {"pattern": "^[^/]+$"},
    ("RunRecord", "time"): {"pattern": r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$"},
}
_CONDITIONS = {
    "RunDocument": {
        "if": {"properties": {"state": {"const": "shown"}}},
        "then": {"properties": {"content": {"type": "object"}}},
        "else": {"properties": {"content": {"type": "null"}}},
    }
}


def schema_text():
    definitions = {}
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "RunRecord",
        "description": f"A judged, masked run in format {FORMAT}. Readers ignore unknown keys.",
        **_object(RunRecord, definitions),
        "$defs": dict(sorted(definitions.items())),
    }
    return json.dumps(schema, indent=2) + "\n"


def _object(kind, definitions):
    hints, name = get_type_hints(kind), kind.__name__
    return {
        "type": "object",
        "required": [key for key in hints if key in kind.__required_keys__],
        "properties": {
            key: _schema(hint, definitions) | _NARROWER.get((name, key), {})
            for key, hint in hints.items()
        },
        **_CONDITIONS.get(name, {}),
    }


def _schema(hint, definitions):
    origin, arguments = get_origin(hint), get_args(hint)
    if hint is Any:
        return {}
    if is_typeddict(hint):
        definitions[hint.__name__] = _object(hint, definitions)
        return {"$ref": f"#/$defs/{hint.__name__}"}
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin is list:
        return {"type": "array", "items": _schema(arguments[0], definitions)}
    if origin is dict:
        return {"type": "object", "additionalProperties": _schema(arguments[1], definitions)}
    if origin in (Union, UnionType):
        if all(argument in _SCALARS for argument in arguments):
            return {"type": [_SCALARS[argument] for argument in arguments]}
        return {"anyOf": [_schema(argument, definitions) for argument in arguments]}
    return {"type": _SCALARS[hint]}


if __name__ == "__main__":
    RECORD_SCHEMA.write_text(schema_text(), "utf-8")
