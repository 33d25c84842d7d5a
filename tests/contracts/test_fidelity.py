"""A model accepts what its schema accepts, and a dump gives back what was loaded."""

import random
from collections import Counter

import pytest
from jsonschema import Draft202012Validator

from tests.contracts.packages import folder_outcomes, outcome, package_for, suite_outcomes
from tests.contracts.random_schemas import random_document, random_schema
from tests.support.corpus import CORPUS, HARNESS, REPO, needs_corpus

DRAFT_7 = "http://json-schema.org/draft-07/schema#"
DRAFT_2019 = "https://json-schema.org/draft/2019-09/schema"
ODD_NAMES = (
    *("class", "schema", "model_config", "a-b", "a_b", "a.b", "_x", "x", "__init__", "", "1st"),
    *("str", "list", "self", "Config", "MISSING", "Literal", "root", "ﬁle", "file", "日本", "$ref"),
    *("a\nb", 'a"b', "a\\b", "model_dump", "model_name", "copy", "register", "from_file", "l"),
)


def fields(**properties):
    return {"type": "object", "properties": properties}


# Name: (schema, valid documents, invalid documents).
CASES = {
    "if-then": (
        {**fields(a={}, b={}), "if": {"required": ["a"]}, "then": {"required": ["b"]}},
        [{}, {"a": 1, "b": None}],
        [{"a": 1}],
    ),
    "not": (fields(a={"type": "string", "not": {"const": "x"}}), [{"a": "y"}], [{"a": "x"}]),
    "unique": (
        fields(a={"type": "array", "uniqueItems": True}),
        [{"a": [2, 1, True]}],
        [{"a": [1, 1.0]}],
    ),
    "dependent": ({**fields(), "dependentRequired": {"a": ["b"]}}, [{"b": 1}], [{"a": 1}]),
    "float-const": (fields(a={"const": 0.4}), [{"a": 0.4}], [{"a": 0.5}]),
    "no-coercion": (
        fields(text={"type": "string"}, whole={"type": "integer"}, flag={"type": "boolean"}),
        [{}, {"whole": 1.0}, {"whole": 10**30}, {"whole": 1e300}],
        [{"text": None}, {"whole": "1"}, {"whole": True}, {"flag": 1}],
    ),
    "null-and-default": (
        fields(a={"type": ["string", "null"], "default": "x"}),
        [{}, {"a": None}, {"other": [None]}],
        [{"a": 1}],
    ),
    "mixed-enum": (
        fields(a={"enum": [1, True, "1", None, [1], 2.5]}),
        [{"a": value} for value in (1, 1.0, True, "1", None, [1], 2.5)],
        [{"a": False}, {"a": [True]}],
    ),
    "format": (fields(a={"type": "string", "format": "date-time"}), [{"a": "soon"}], [{"a": 1}]),
    "look-ahead": (fields(a={"pattern": "^(?!x)"}), [{"a": "y"}, {"a": 1}], [{"a": "x"}]),
    "odd-names": (
        fields(**{name: {"type": "string"} for name in ODD_NAMES}, last={"type": "array"}),
        [{name: name for name in ODD_NAMES}, {"class_": 1}, {"class": "a", "class_": 1}, {}],
        [{name: 1} for name in ODD_NAMES],
    ),
    "recursive": (
        fields(children={"type": "array", "items": {"$ref": "#"}}),
        [{"children": [{"children": [{}]}]}],
        [{"children": [{"children": [1]}]}],
    ),
    "ping": (fields(pong={"$ref": "pong.schema.json"}), [{"pong": {"ping": {}}}], [{"pong": 1}]),
    "pong": (fields(ping={"$ref": "ping.schema.json"}), [{"ping": {"pong": {}}}], [{"ping": []}]),
    "sub/target": ({"$id": "https://example.com/t", **fields(n={"minimum": 1})}, [{}], [{"n": 0}]),
    "by-id": (fields(t={"$ref": "https://example.com/t"}), [{"t": {"n": 1}}], [{"t": {"n": 0}}]),
    "by-file": (
        {"$id": "urn:other", **fields(t={"$ref": "sub/target.schema.json"})},
        [{"t": {"n": 1}}],
        [{"t": {"n": 0}}],
    ),
    "same-name": (
        {
            **fields(own={"$ref": "#/$defs/ping"}, other={"$ref": "ping.schema.json"}),
            "$defs": {"ping": fields(n={"type": "integer"})},
        },
        [{"own": {"n": 1, "pong": 1}, "other": {"n": "x"}}],
        [{"own": {"n": "x"}}, {"other": {"pong": 1}}],
    ),
    "draft-7": (
        {
            "$schema": DRAFT_7,
            **fields(
                a={"$ref": "#/definitions/text", "type": "integer"},
                b={"type": "array", "items": [{"type": "integer"}], "additionalItems": False},
                c={"format": "email"},
            ),
            "dependencies": {"d": ["a"]},
            "definitions": {"text": {"type": "string"}},
        },
        [{"a": "x", "b": [1], "c": "no address", "d": 1}],
        [{"a": 1}, {"b": [1, 2]}, {"d": 1}],
    ),
    "draft-7-root-ref": (
        {"$schema": DRAFT_7, "$ref": "#/definitions/a", "definitions": {"a": fields(n=False)}},
        [{}],
        [{"n": 1}, 1],
    ),
    "draft-2019": (
        {
            "$schema": DRAFT_2019,
            "$recursiveAnchor": True,
            **fields(next={"$recursiveRef": "#"}, n={"type": "integer"}),
            "unevaluatedProperties": False,
        },
        [{"next": {"n": 1}}],
        [{"next": {"m": 1}}],
    ),
    "list": ({"type": "array", "items": fields(a={"const": 1})}, [[], [{"a": 1}]], [{}, [1]]),
    "untyped": ({"properties": {"a": {"type": "string"}}}, [1, None, [], {"a": ""}], [{"a": 1}]),
    "nothing": ("false", [], [{}, None]),
}


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    schemas = {f"{name}.schema.json": case[0] for name, case in CASES.items()}
    return package_for(tmp_path_factory.mktemp("cases"), schemas)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", CASES)
def test_model_agrees_with_schema(package, name):
    _, valid, invalid = CASES[name]
    model = package.model_for(f"{name}.schema.json")
    for document, expected in [(one, True) for one in valid] + [(one, False) for one in invalid]:
        assert outcome(model, document, expected) == "right", document


def test_every_odd_name_is_a_field(package):
    declared = package.OddNames.model_validate({}).__class__.model_fields
    keys = {name if field.alias is None else field.alias for name, field in declared.items()}
    assert keys == {*ODD_NAMES, "last"}


def test_random_schemas(tmp_path):
    rng = random.Random(4)
    schemas = {f"s{number}.schema.json": random_schema(rng) for number in range(80)}
    package = package_for(tmp_path, schemas)
    verdicts = Counter()
    for name, schema in schemas.items():
        validator = Draft202012Validator(schema)
        for document in (random_document(rng) for _ in range(80)):
            verdicts[valid := validator.is_valid(document)] += 1
            assert outcome(package.model_for(name), document, valid) == "right", (schema, document)
    assert min(verdicts[True], verdicts[False]) > 1000


@pytest.mark.parametrize(
    "specs",
    [REPO / "schemas", pytest.param(HARNESS / "specs", marks=needs_corpus)],
    ids=("own", "corpus"),
)
def test_real_schemas(specs, tmp_path):
    tally = folder_outcomes(specs, tmp_path, every=7)
    assert tally["right"] == tally["valid"] + tally["invalid"] > 1000


@needs_corpus
def test_json_schema_test_suite(tmp_path):
    suite = CORPUS / "json-schema-test-suite" / "draft2020-12"
    cases = [case for case in suite_outcomes(suite, tmp_path) if case[1] != "needs a remote"]
    assert [case for case in cases if case[1] != "right"] == []
    assert len(cases) > 1200
