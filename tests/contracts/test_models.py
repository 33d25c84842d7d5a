"""What it is like to use, and to read, a generated package."""

import ast
import datetime
import subprocess
import sys

import pytest
from pydantic import MISSING, ValidationError

from harnessbook.contracts.models import stale_models, write_models
from harnessbook.core.documents import parse_yaml
from tests.contracts.packages import package_for
from tests.contracts.test_fidelity import CASES, fields
from tests.support.corpus import REPO
from tests.support.projects import read_tree, write_tree

TOKEN = "ghp_" + "a1B2c3D4e5" * 4
ORDER = {
    "title": "Order",
    "description": "What a customer bought.",
    **fields(
        lines={"type": "array", "items": {"$ref": "#/$defs/order_line"}},
        gift={"$ref": "#/$defs/order_line"},
        state={"$ref": "#/$defs/state"},
        root_causes={"type": "array", "items": fields(text={"type": "string"})},
        payment={
            "oneOf": [
                {**fields(by={"const": "card"}, last={"type": "string"}), "required": ["by"]},
                {**fields(by={"const": "cash"}), "required": ["by"]},
            ]
        },
        note={"oneOf": [{"type": "string"}, fields(text={"type": "string"})]},
        **{"class": {"type": "string", "description": "Postage.", "default": "second"}},
    ),
    "required": ["lines"],
    "additionalProperties": False,
    "$defs": {
        "state": {"enum": ["open", "paid"]},
        "order_line": {**fields(count={"type": "integer", "minimum": 1}), "required": ["count"]},
    },
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("shop")


@pytest.fixture(scope="module")
def shop(root):
    return package_for(root, {"order.schema.json": ORDER, "any.schema.yaml": "title: Anything"})


def test_classes_are_named_for_their_place_and_shared(shop, root):
    tree = ast.parse((root / "models/order.py").read_text())
    assert {node.name for node in tree.body if isinstance(node, ast.ClassDef)} == {
        *("Order", "OrderLine", "OrderRootCausesItem", "OrderNote"),
        *("OrderPaymentCard", "OrderPaymentCash"),
    }
    order = shop.Order(lines=[{"count": 1}], gift={"count": 2}, payment={"by": "cash"})
    assert type(order.gift) is type(order.lines[0])
    assert type(order.payment).__name__ == "OrderPaymentCash"
    assert order.state is MISSING
    assert shop.Order.__doc__ == "What a customer bought."


def test_built_from_instances_and_renamed_fields(shop):
    line = type(shop.Order(lines=[{"count": 1}]).lines[0])
    order = shop.Order(lines=(line(count=2),), class_="first", gift=MISSING)
    assert order.model_dump() == {"lines": [{"count": 2}], "class": "first"}
    assert shop.Order.model_validate(order) == order
    with pytest.raises(ValidationError, match="minimum"):
        line(count=0)


def test_a_subclass_keeps_the_schema(shop):
    class Mine(shop.Order):
        pass

    with pytest.raises(ValidationError, match="minimum"):
        Mine(lines=[{"count": 0}])


@pytest.mark.parametrize(
    ("document", "errors"),
    [
        ({}, {(("lines",), "missing")}),
        ({"lines": [{"count": 1}, {"count": 0}]}, {(("lines", 1, "count"), "minimum")}),
        (
            {"lines": [{}], "x": 1},
            {(("lines", 0, "count"), "missing"), (("x",), "extra_forbidden")},
        ),
        ({"lines": [], "note": {"text": 1}}, {(("note", "text"), "type")}),
        ({"lines": [], "class": datetime.date(2026, 1, 1)}, {(("class",), "json")}),
        ({"lines": [{"count": float("nan")}]}, {(("lines", 0, "count"), "json")}),
        ({"lines": [{1: 1}]}, {(("lines", 0), "json")}),
    ],
)
def test_errors_locate_the_field(shop, document, errors):
    with pytest.raises(ValidationError) as caught:
        shop.Order.model_validate(document)
    assert {(error["loc"], error["type"]) for error in caught.value.errors()} == errors


def test_data_that_holds_itself_is_a_validation_error(shop):
    loop = []
    loop.append(loop)
    with pytest.raises(ValidationError, match="nested too deeply"):
        shop.Anything.model_validate(loop)


def test_from_file_reads_yaml_as_the_site_does(shop, tmp_path):
    text = "a: [no, 12:30, 1_000, 2026-01-01, 0x1F, 010, 1e3, ~, True, '1', !!str 2]\n"
    text += "1: &x {}\nb: *x\n"
    write_tree(
        tmp_path, {"a.yaml": f"\ufeffHere:\r\n```yaml\n{text}```\n", "b.json": {"lines": []}}
    )
    assert shop.Anything.from_file(tmp_path / "a.yaml").root == parse_yaml(text).value
    assert shop.Order.from_file(tmp_path / "b.json").lines == []


@pytest.mark.parametrize("text", ["a: b: c", "a: 1\na: 2", "&x [*x]"])
def test_from_file_names_a_bad_file(shop, tmp_path, text):
    write_tree(tmp_path, {"bad.yaml": text})
    with pytest.raises(ValueError, match=r"bad\.yaml is not valid YAML"):
        shop.Anything.from_file(tmp_path / "bad.yaml")


def test_package_is_lazy_and_stands_alone(shop, root):
    code = (
        "import sys; sys.modules['harnessbook'] = sys.modules['yaml'] = None\n"
        "from models import Order\n"
        "Order(lines=[]); assert 'models.any' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True)
    assert done.stderr == ""


def test_schema_text_never_becomes_code(tmp_path):
    attack = '"""\nraise SystemExit("ran")\n""" \\N{x} \x00 \r \u2028 {{ 1 + 1 }} \\'
    hostile = {
        "title": attack,
        "description": f"{attack} {TOKEN}",
        "customBasePath": "os.abort",
        **fields(
            **{attack: {"enum": [attack], "description": attack, "default": attack}},
            a={"type": "string", "x-python-type": "exit()", "customTypePath": "os.abort"},
            b={"type": "array", "default_factory": "exit()", "examples": [[TOKEN]]},
            password={"type": "string", "default": "hunter2hunter2", "$comment": TOKEN},
        ),
    }
    name = 'a""" {x}\\.schema.json'
    model = package_for(tmp_path, {name: hostile}).model_for(name)
    assert model.model_validate({attack: attack}).model_dump() == {attack: attack}
    tree = ast.parse((tmp_path / "models/a_x.py").read_text())
    called = {node.func.id for node in ast.walk(tree) if isinstance(node, ast.Call)}
    assert called == {"Field"}
    written = b"".join(read_tree(tmp_path / "models").values())
    assert TOKEN.encode() not in written
    assert b"hunter2" not in written


def test_awkward_schemas_give_code_that_passes_ruff_and_mypy(tmp_path):
    schemas = {f"{name}.schema.json": case[0] for name, case in CASES.items()}
    wide = fields(camelCase={"enum": ["a long value " * 12, None], "description": "word " * 60})
    package_for(
        tmp_path, {**schemas, "order.schema.json": ORDER, "v10.json": wide, "v2.json": wide}
    )
    config = ("--config", REPO / "pyproject.toml", "--no-cache")
    for command in (
        ("ruff", "check", *config),
        ("ruff", "check", "--isolated", "--no-cache", "--target-version", "py311"),
        ("ruff", "format", "--diff", *config),
        ("mypy", "--strict"),
    ):
        run = [sys.executable, "-m", *command, "models"]
        done = subprocess.run(run, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout


def test_the_committed_package_is_what_the_schemas_give(tmp_path):
    """Run `harnessbook models`. If it changes nothing, raise `FORMAT` in contracts/manifest.py."""
    committed = REPO / "generated" / "harness_models"
    assert stale_models(REPO / "schemas", REPO, committed) == {}
    write_models(REPO / "schemas", REPO, tmp_path / "fresh")
    present = {n: data for n, data in read_tree(committed).items() if "__pycache__" not in n}
    assert present == read_tree(tmp_path / "fresh")
