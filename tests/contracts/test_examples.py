import random

import pytest
from jsonschema import Draft202012Validator

from harnessbook.contracts.examples import example_for
from harnessbook.sources.schemas import builtin_schemas, read_schemas
from tests.contracts.folders import folder_of
from tests.contracts.random_schemas import random_document, random_schema
from tests.contracts.test_fidelity import fields
from tests.support.corpus import HARNESS, REPO, needs_corpus
from tests.support.documents import SchemaFolder

TEXT = {"type": "string"}


def example(schema):
    folder = folder_of({"a.schema.json": schema})
    return example_for(folder, folder.schemas[0])


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        ({**TEXT, "examples": [1, "own"], "default": "other"}, "own"),
        ({**TEXT, "default": 1}, "text"),
        ({**TEXT, "format": "date"}, "2026-01-01"),
        ({**TEXT, "pattern": r"^WI-\d+$"}, "WI-123"),
        ({"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1}, 0.5),
        ({"type": "integer", "minimum": 10, "multipleOf": 7}, 14),
        (
            {"type": "array", "items": {"type": "integer"}, "minItems": 2, "uniqueItems": True},
            [1, 2],
        ),
        ({**fields(task_id=TEXT, note=TEXT), "required": ["task_id"]}, {"task_id": "task id"}),
        (fields(a=TEXT, b=TEXT), {"a": "a", "b": "b"}),
        (
            {**fields(next={"$ref": "#"}), "type": ["object", "null"], "required": ["next"]},
            {"next": None},
        ),
        (
            {**fields(a=TEXT), "required": ["b"], "if": {}, "then": {"required": ["a"]}},
            {"a": "a", "b": "b"},
        ),
        ({"oneOf": [{"enum": [1, 2]}, {"enum": [1]}]}, 2),
        ({"type": "null"}, None),
    ],
)
def test_examples_are_small_and_readable(schema, value):
    assert example(schema).value == value


@pytest.mark.parametrize(
    "schema",
    [
        "false",
        {"type": "strng"},
        {**TEXT, "minLength": 10**12},
        {**TEXT, "pattern": "^(a{1000}){1000}$"},
        {"type": "array", "minItems": 10**12},
        {"type": "array", "minItems": 150, "items": {"$ref": "#"}},
        {**fields(next={"$ref": "#"}), "required": ["next"]},
    ],
)
def test_no_example_where_none_is_small(schema):
    assert example(schema) is None


def test_definitions_that_all_refer_to_each_other_get_one():
    every = fields(**{f"f{n}": {"$ref": f"#/$defs/d{n}"} for n in range(30)})
    schema = {**every, "$defs": {f"d{n}": every for n in range(30)}}
    assert Draft202012Validator(schema).is_valid(example(schema).value)


def test_random_schemas_that_accept_something_mostly_get_one():
    rng = random.Random(2)
    documents = [random_document(rng) for _ in range(30)]
    schemas = (random_schema(rng) for _ in range(300))
    usable = [s for s in schemas if any(map(Draft202012Validator(s).is_valid, documents))]
    found = [(schema, made) for schema in usable if (made := example(schema))]
    assert all(Draft202012Validator(schema).is_valid(made.value) for schema, made in found)
    assert len(found) > 0.98 * len(usable)


@pytest.mark.parametrize(
    "specs",
    [REPO / "schemas", pytest.param(HARNESS / "specs", marks=needs_corpus)],
    ids=("own", "corpus"),
)
def test_every_real_schema_gets_one(specs):
    folder, judge = read_schemas(specs, specs), SchemaFolder(specs, check_formats=True)
    assert len(folder.schemas) == len(judge.schemas) >= len(builtin_schemas().schemas)
    for schema in folder.schemas:
        assert judge.errors(schema.name, example_for(folder, schema).value) == []
