import pytest

from harnessbook.core.keywords import subschemas
from harnessbook.core.validation import UnusableSchemaError, Validator, Violation

VALUE = "private words"


@pytest.mark.parametrize(
    ("schema", "value", "message"),
    [
        ({"enum": ["low", "high"]}, VALUE, "must be one of `low`, `high`"),
        ({"const": 0.4}, VALUE, "must be `0.4`"),
        ({"type": ["array", "null"]}, VALUE, "must be a list or null"),
        ({"required": ["title"]}, {}, "lacks the required field `title`"),
        ({"maxLength": 1}, VALUE, "must have at most 1 character"),
        ({"exclusiveMinimum": 3}, 1, "must be more than 3"),
        ({"pattern": "^x"}, VALUE, "must match `^x`"),
        ({"uniqueItems": True}, [VALUE, VALUE], "must not repeat an item"),
        ({"not": {}}, VALUE, "has a form that the schema forbids"),
        (
            {"propertyNames": {"maxLength": 1}},
            {VALUE: 1},
            "has a field with a name that is not allowed",
        ),
        ({"anyOf": [{"type": "null"}, {"type": "integer"}]}, VALUE, "must be an integer or null"),
        ({"anyOf": [{"type": "null"}, {"pattern": "^x"}]}, VALUE, "must match `^x`"),
        ({"anyOf": [{"const": 1}, {"const": 2}]}, VALUE, "fits none of the allowed forms"),
        ({"oneOf": [{}, {"type": "string"}]}, VALUE, "fits more than one of the allowed forms"),
    ],
)
def test_messages_are_plain_and_never_quote_the_value(schema, value, message):
    assert Validator({"items": schema}).violations([value]) == [Violation((0,), message)]


def test_one_violation_for_each_unknown_field():
    found = Validator({"additionalProperties": False}).violations({"x": 1, "y": 2})
    assert [one.message for one in found] == [f"has the unknown field `{name}`" for name in "xy"]


def test_formats_are_annotations_in_draft_7_too():
    schema = {"$schema": "http://json-schema.org/draft-07/schema#", "format": "email"}
    assert Validator(schema).is_valid(VALUE)


def test_a_reference_is_never_read(tmp_path):
    (tmp_path / "other.json").write_text("{}")
    with pytest.raises(UnusableSchemaError):
        Validator({"$ref": (tmp_path / "other.json").as_uri()})


def test_subschemas_have_pointers_and_leave_data_alone():
    schema = {"properties": {"a/b": True}, "items": [{}], "not": {}, "const": {"not": {}}}
    pointers = [child.pointer for child in subschemas(schema, "/x")]
    assert pointers == ["/x/properties/a~1b", "/x/items/0", "/x/not"]
