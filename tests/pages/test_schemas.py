import json

import jsonschema
import pytest

from harnessbook.core.keywords import SUBSCHEMA_KEYWORDS, subschemas
from tests.support.corpus import CORPUS, HARNESS, needs_corpus
from tests.support.documents import SchemaFolder
from tests.support.sites import build

ORDER = {
    "title": "Order",
    "type": "object",
    "required": ["lines", "ghost"],
    "dependentRequired": {"coupon": ["customer"]},
    "x-owner": "billing",
    "if": {"properties": {"rush": {"const": True}}, "required": ["rush"]},
    "then": {"required": ["phone"]},
    "properties": {
        "lines": {
            "type": "array",
            "uniqueItems": True,
            "items": {
                "type": "object",
                "required": ["price"],
                "properties": {"price": {"const": 0.5, "description": "In euros."}},
            },
        },
        "parent": {"$ref": "#"},
        "node": {"$ref": "tree.schema.json#/$defs/node"},
        "note": {"type": ["string", "null"], "not": {"maxLength": 2}},
        "password": {"type": "string", "default": "swordfish"},
    },
}
TREE = {
    "$defs": {
        "node": {
            "type": "object",
            "properties": {"children": {"type": "array", "items": {"$ref": "#/$defs/node"}}},
        }
    }
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "order": ORDER,
        "tree": TREE,
        "broken": {"type": "strng", "properties": {"a": {"$ref": "gone.json"}}},
    }
    return build(
        tmp_path_factory.mktemp("schemas"),
        {f"schemas/{name}.schema.json": value for name, value in files.items()},
    )


def cells(page, anchor):
    return [cell.text for cell in page.by_id(anchor).all("td")]


def test_nested_fields_have_type_requirement_constraints_and_anchor(site):
    page = site["schemas/order.html"]
    assert cells(page, "lines") == ["lines", "array of object", "required", "uniqueItems true"]
    assert cells(page, "lines.price") == ["price", "any", "required", "In euros. const 0.5"]
    assert cells(page, "note")[1:3] == ["string or null", "optional"]
    assert (cells(page, "note.not")[3], cells(page, "then")[3]) == ("maxLength 2", "required phone")
    for text in (
        "x-owner billing",
        "required ghost",
        '{"coupon": ["customer"]}',
        "from harness_models import Order",
    ):
        assert text in page.text
    assert "swordfish" not in page.text


def test_references_link_instead_of_unrolling(site):
    page = site["schemas/order.html"]
    assert (page.by_id("node").links["tree.node"], page.by_id("parent").links["Order"]) == (
        "tree.html#node",
        "order.html",
    )
    assert cells(site["schemas/tree.html"], "node.children")[1] == "array of node"
    assert site.link_faults() == []


def test_a_broken_schema_still_has_a_page_that_says_why(site):
    text = site["schemas/broken.html"].text
    assert "gone.json, which does not exist" in text and "No valid example" in text


def example(page):
    return json.loads(page.all("pre")[-1].raw_text)


def test_the_example_is_valid(site):
    jsonschema.validate(example(site["schemas/order.html"]), ORDER)


def keywords(schema):
    """Each keyword that the page names, as opposed to showing it as a row, a type or a link."""
    if isinstance(schema, dict):
        yield from schema.keys() - {
            *SUBSCHEMA_KEYWORDS,
            "type",
            "title",
            "description",
            "required",
            "$ref",
            "$dynamicRef",
        }
    for child in subschemas(schema):
        yield from keywords(child.value)


@needs_corpus
def test_no_keyword_of_the_json_schema_test_suite_is_dropped(tmp_path):
    files = sorted((CORPUS / "json-schema-test-suite").rglob("*.json"))
    schemas = [group["schema"] for path in files for group in json.loads(path.read_bytes())]
    site = build(
        tmp_path, {f"schemas/s{n}.schema.json": schema for n, schema in enumerate(schemas)}
    )
    for number, schema in enumerate(schemas):
        text = site[f"schemas/s{number}.html"].text
        assert [keyword for keyword in keywords(schema) if keyword not in text] == [], schema


@needs_corpus
def test_every_corpus_schema_has_a_valid_example_and_a_group(corpus_site):
    folder = SchemaFolder(HARNESS / "specs")
    for path in (HARNESS / "specs").glob("*.schema.json"):
        assert folder.accepts(
            path.name, example(corpus_site[f"schemas/{path.name.split('.')[0]}.html"])
        )
    groups = [heading.text.rstrip("¶") for heading in corpus_site["schemas/index.html"].all("h2")]
    assert groups == ["Plan", "Plan review", "Execute", "Review", "Steer", "Whole run", "Other"]
    assert "Governs plan-packet.yaml" in corpus_site["schemas/plan-packet.html"].text
