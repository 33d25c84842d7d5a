"""How changes are judged and worded."""

import json
import random
from collections import Counter

import pytest
from jsonschema import Draft202012Validator

from harnessbook.contracts.diff.changes import compare_folders
from tests.contracts.folders import folder_of
from tests.contracts.random_schemas import edited, random_document, random_schema
from tests.contracts.test_fidelity import DRAFT_7, fields

TEXT, WHOLE, LIST = {"type": "string"}, {"type": "integer"}, {"type": "array"}


def closed(*required, **properties):
    return {**fields(**properties), "required": list(required), "additionalProperties": False}


def tagged(tag, **properties):
    return closed("kind", kind={"const": tag}, **properties)


def compared(old, new):
    (entry,) = compare_folders(folder_of({"a.schema.json": old}), folder_of({"a.schema.json": new}))
    return entry


def assert_example_holds(change, old, new):
    assert Draft202012Validator(old).is_valid(change.example.value)
    assert not Draft202012Validator(new).is_valid(change.example.value)


FAILED = {"if": {"properties": {"state": {"const": "failed"}}, "required": ["state"]}}
JOB = closed(state={"enum": ["done", "failed"]}, why=TEXT, log=TEXT)

BREAKING = [
    (TEXT, WHOLE, "`x` must now be an integer instead of a string."),
    ({"type": "number"}, WHOLE, "`x` must now be an integer instead of a number."),
    ({"enum": ["a", "b"]}, {"enum": ["a"]}, "`x` no longer accepts `b`."),
    ({"const": 1}, {"const": True}, "`x` no longer accepts `1`."),
    (TEXT, {**TEXT, "enum": ["a", "b"]}, "`x` must now be one of `a`, `b`."),
    ({"maximum": 6}, {"maximum": 4}, "`x` must now be at most 4 (was at most 6)."),
    ({"minimum": 0}, {"exclusiveMinimum": 0}, "`x` must now be more than 0 (was at least 0)."),
    (TEXT, {**TEXT, "maxLength": 80}, "`x` must now have at most 80 characters."),
    (LIST, {**LIST, "minItems": 1}, "`x` must now have at least 1 item."),
    (LIST, {**LIST, "uniqueItems": True}, "`x` must no longer repeat an item."),
    ({"multipleOf": 2}, {"multipleOf": 4}, "`x` must now be a multiple of 4."),
    ({"pattern": r"^A\d+$"}, {"pattern": r"^A\d$"}, r"`x` must now match `^A\d$` instead of"),
    (closed(a=TEXT), closed("a", a=TEXT), "`x.a` is now required."),
    (closed(), closed("a", a=TEXT), "`x.a` is a new required field."),
    (closed(a=TEXT), closed(), "`x.a` is no longer allowed."),
    (fields(), closed(), "`x.*` is no longer allowed."),
    (
        {"additionalProperties": TEXT},
        {"properties": {"a": WHOLE}, "additionalProperties": TEXT},
        "`x.a` must now",
    ),
    ({"required": ["a"]}, {"required": ["a"], "properties": {"a": TEXT}}, "`x.a` must now be a"),
    ({"items": fields(a=TEXT)}, {"items": fields(a=WHOLE)}, "`x[].a` must now be an integer"),
    (LIST, {**LIST, "prefixItems": [TEXT]}, "`x[0]` must now be a string."),
    (JOB, {**JOB, "dependentRequired": {"log": ["why"]}}, "`x` now needs `why` whenever it has"),
    (
        JOB,
        {**JOB, **FAILED, "then": {"required": ["why"]}},
        "`x` must meet a new rule when `state`",
    ),
    (
        {**JOB, **FAILED, "then": {"required": ["why"]}},
        {**JOB, **FAILED, "then": {"required": ["why", "log"]}},
        "When `state` is `failed`, `x.log` is now required.",
    ),
    (TEXT, {**TEXT, "not": {"const": "none"}}, "`x` has a new rule for what it must not be."),
    (LIST, {**LIST, "contains": TEXT}, "`x` has a new rule for what it must contain."),
    ({"oneOf": [TEXT, WHOLE]}, {"oneOf": [TEXT, LIST]}, "`x` can no longer be an integer."),
    ({"oneOf": [tagged("a"), tagged("b")]}, {"oneOf": [tagged("a")]}, "`x` has lost one of its"),
    (
        {"oneOf": [TEXT, WHOLE]},
        {"oneOf": [TEXT, {"type": "number"}, WHOLE]},
        "`x` must fit exactly",
    ),
    (WHOLE, {**WHOLE, "oneOf": [{}, {"const": 1}]}, "`x` must fit exactly one"),
    ({"not": {"enum": [1]}}, {"not": {"enum": [1, 2]}}, "`x` has a changed rule"),
    (
        {"allOf": [fields(a=TEXT)]},
        {"allOf": [fields(a=TEXT)], "unevaluatedProperties": False},
        "`x.*` is no",
    ),
]
COMPATIBLE = [
    (WHOLE, {"type": "number"}, "`x` may now be a fraction."),
    (TEXT, {"type": ["string", "null"]}, "`x` may now also be null."),
    (TEXT, {"anyOf": [TEXT, {"type": "null"}]}, "`x` may now also be null."),
    ({"const": "a"}, {"oneOf": [{"const": "a"}, {"const": "b"}]}, "`x` now also accepts `b`."),
    ({"const": 6}, {**WHOLE, "maximum": 12}, "`x` is no longer limited to `6`."),
    ({"maximum": 4}, {"maximum": 12}, "`x` now only has to be at most 12 (was at most 4)."),
    ({"minLength": 2}, {}, "`x` no longer has to have at least 2 characters."),
    (closed("a", a=TEXT), closed(a=TEXT), "`x.a` is no longer required."),
    (closed(), closed(a=TEXT), "`x.a` is a new optional field."),
    ({"oneOf": [tagged("a")]}, {"oneOf": [tagged("b"), tagged("a")]}, "`x` has a new form."),
    (
        {"oneOf": [tagged("a"), tagged("b")]},
        {"oneOf": [tagged("b", n=WHOLE), tagged("a")]},
        "`x.n` is a new optional field.",
    ),
    (
        {"allOf": [fields(a=TEXT)], "unevaluatedProperties": False},
        {"allOf": [fields(a=TEXT, b=TEXT)], "unevaluatedProperties": False},
        "`x.b` is a new optional field.",
    ),
]


@pytest.mark.parametrize(("old", "new", "sentence"), BREAKING)
def test_breaking_changes_come_with_a_verified_example(old, new, sentence):
    old, new = closed("id", id=TEXT, x=old), closed("id", id=TEXT, x=new)
    change = compared(old, new).changes[0]
    assert (change.kind, change.message[: len(sentence)]) == ("breaking", sentence)
    assert change.pointer.startswith("/properties/x")
    assert_example_holds(change, old, new)


@pytest.mark.parametrize(("old", "new", "sentence"), COMPATIBLE)
def test_compatible_changes_that_old_models_would_reject(old, new, sentence):
    changes = compared(closed(x=old), closed(x=new)).changes
    assert [(one.kind, one.message, one.widens) for one in changes] == [
        ("compatible", sentence, True)
    ]


def test_new_field_on_an_open_object_breaks_only_in_theory():
    (change,) = compared(fields(), fields(a=TEXT)).changes
    assert (change.kind, change.in_theory, change.widens) == ("compatible", True, False)


@pytest.mark.parametrize(
    "added",
    [
        {"if": False, "then": False},
        {"dependentRequired": {"a": ["a"]}},
        {"prefixItems": [True, {}]},
    ],
)
def test_new_conditions_are_never_compatible(added):
    assert compared({"minimum": 1}, {"minimum": 1, **added}).status == "unknown"


def test_what_cannot_be_decided_is_unknown():
    assert compared({"pattern": r"^(a)\1$"}, {"pattern": r"^(?=a)a+$"}).status == "unknown"


def test_a_limit_too_large_for_an_example_is_still_breaking():
    (change,) = compared(TEXT, {**TEXT, "maxLength": 10**9}).changes
    assert (change.kind, change.example) == ("breaking", None)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (fields(a=TEXT), fields(a={**TEXT, "description": "A."})),
        (TEXT, {**TEXT, "format": "date-time"}),
        ({"enum": [1, 2]}, {"enum": [2, 1]}),
        (fields(a=TEXT), {**fields(a={"$ref": "#/$defs/a"}), "$defs": {"a": TEXT}}),
        ({"$schema": DRAFT_7, "items": [TEXT]}, {"prefixItems": [TEXT]}),
    ],
)
def test_cosmetic_changes(old, new):
    assert compared(old, new).status == "cosmetic"


def test_a_later_draft_wakes_rules_that_were_ignored():
    rules = {"properties": {"a": {"$ref": "#/definitions/a", **TEXT}}, "definitions": {"a": {}}}
    assert compared({"$schema": DRAFT_7, **rules}, rules).status == "breaking"


def test_recursion_is_reported_once():
    old, new = (fields(n=n, next={"$ref": "#"}) for n in (WHOLE, {**WHOLE, "minimum": 0}))
    assert [one.message for one in compared(old, new).changes] == ["`n` must now be at least 0."]


def test_changes_reach_the_schemas_that_refer_to_them():
    cart = fields(lines={"items": {"$ref": "line.json"}})
    old, new = (folder_of({"cart.json": cart, "line.json": fields(n=n)}) for n in (WHOLE, TEXT))
    found = [
        (e.name, c.pointer, c.field, c.kind) for e in compare_folders(old, new) for c in e.changes
    ]
    assert found == [
        ("cart.json", "/properties/lines/items", "lines[].n", "breaking"),
        ("line.json", "/properties/n", "n", "breaking"),
    ]


def test_whole_files():
    old = {"gone.json": TEXT, "moved.json": TEXT, "torn.json": TEXT, "wrong.json": TEXT}
    new = {"moved.yaml": TEXT, "new.json": TEXT, "torn.json": "{", "wrong.json": {"type": "txt"}}
    assert {e.name: e.status for e in compare_folders(folder_of(old), folder_of(new))} == {
        "gone.json": "breaking",
        "moved.yaml": "unchanged",
        "new.json": "added",
        "torn.json": "unknown",
        "wrong.json": "unknown",
    }


@pytest.mark.parametrize(
    ("versions", "kept"), [(["1.0.0", "1.1.0"], 1), (["1.0.0", "2.0.0"], None)]
)
def test_breaking_change_that_keeps_its_major_version(versions, kept):
    old = fields(schema_version={"const": "1.0.0"}, a=TEXT)
    assert compared(old, fields(schema_version={"enum": versions}, a=WHOLE)).kept_version == kept


def test_whenever_it_says_compatible_old_documents_still_validate():
    rng = random.Random(11)
    documents = [random_document(rng) for _ in range(120)]
    verdicts = Counter()
    for _ in range(1500):
        old = random_schema(rng)
        new = edited(rng, edited(rng, old))
        entry = compared(old, new)
        verdicts[entry.status] += 1
        for change in (change for change in entry.changes if change.example):
            assert_example_holds(change, old, new)
        if entry.status not in ("breaking", "unknown"):
            was, now = Draft202012Validator(old), Draft202012Validator(new)
            declared = [f'"{c.field.rpartition(".")[2]}":' for c in entry.changes if c.in_theory]
            for document in documents if entry.changes_rules else documents[:15]:
                if was.is_valid(document) and not now.is_valid(document):
                    assert any(name in json.dumps(document) for name in declared), (old, new)
    assert min(verdicts["breaking"], verdicts["compatible"]) > 3 * verdicts["unknown"] > 0
