import pytest

from harnessbook.sources.schemas import builtin_schemas, read_schemas
from tests.contracts.folders import folder_of
from tests.support.projects import write_tree

TEXT = {"type": "string"}


def test_reads_schemas_and_skips_the_rest(tmp_path):
    files = {
        "specs/b.schema.json": '\ufeff{\r\n"title": "B"}',
        "specs/sub/a.yml": "type: string",
        "specs/README.md": "# Schemas",
        "specs/package.json": {"name": "x", "type": "module"},
        "specs/sample.json": {"$schema": "./b.schema.json", "type": "object"},
        "specs/list.json": [1],
        "elsewhere.schema.json": TEXT,
    }
    root = write_tree(tmp_path / "project", files)
    (root / "specs/link.schema.json").symlink_to(write_tree(tmp_path, {"o.json": TEXT}) / "o.json")
    folder = read_schemas(root / "specs", root)
    assert [(s.name, s.stem, s.path, s.title) for s in folder.schemas] == [
        ("b.schema.json", "b", "specs/b.schema.json", "B"),
        ("sub/a.yml", "sub/a", "specs/sub/a.yml", None),
    ]
    assert folder.findings == ()


@pytest.mark.parametrize(
    ("ref", "target"),
    [
        ("#/$defs/a~1b%20c", ("from.json", "/$defs/a~1b c")),
        ("#mark", ("from.json", "/$defs/marked")),
        ("inner", ("from.json", "/$defs/inner")),
        ("inner#/not", ("from.json", "/$defs/inner/not")),
        ("#/unknown/keyword", ("from.json", "/unknown/keyword")),
        ("https://example.com/elsewhere/id", ("sub/named.json", "")),
        ("sub/named.json", ("sub/named.json", "")),
        ("./sub/../plain.json#/$defs/text", ("plain.json", "/$defs/text")),
    ],
)
def test_references_resolve_for_us_and_for_the_validator(ref, target):
    definitions = {
        "a/b c": TEXT,
        "marked": {"$anchor": "mark", **TEXT},
        "inner": {"$id": "inner", **TEXT, "not": {**TEXT, "pattern": "^s"}},
    }
    source = {
        "$id": "https://example.com/from",
        "items": {"$ref": ref},
        "$defs": definitions,
        "unknown": {"keyword": {"$ref": "plain.json#/$defs/text"}},
    }
    named = {"$id": "https://example.com/elsewhere/id", **TEXT}
    folder = folder_of(
        {"from.json": source, "sub/named.json": named, "plain.json": {"$defs": {"text": TEXT}}}
    )
    schema = folder.by_name["from.json"]
    found, pointer = folder.resolve(schema, "/items", ref)
    assert (found.name, pointer) == target
    validator = folder.validator(schema)
    assert (validator.is_valid(["s" if ref.endswith("not") else "x"]), validator.is_valid([1])) == (
        True,
        False,
    )


@pytest.mark.parametrize(
    ("content", "rule", "line", "message"),
    [
        ("{\n,", "unreadable-file", 2, "The file is not valid JSON"),
        ("[]", "invalid-schema", 1, "The schema must be an object or a boolean."),
        ({"not": {"minimum": "1"}}, "invalid-schema", 3, "`#/not/minimum` must be a number."),
        ({"properties": [], "$ref": 1}, "invalid-schema", 2, "`#/properties` must be an object."),
        ({"$defs": {"a": {"pattern": "("}}}, "invalid-schema", 4, "`#/$defs/a/pattern` is not a"),
        ({"$schema": "https://example.invalid/s"}, "invalid-schema", 2, "`#/$schema` names an"),
        ({"$id": "a b"}, "invalid-schema", 1, "The schema cannot be used"),
        ({"$ref": "#/$defs/no"}, "dangling-ref", 2, "`#/$ref` refers to `#/$defs/no`"),
        ({"$ref": "../outside.json"}, "dangling-ref", 2, "`#/$ref` refers to `../outside.json`"),
        ({"$ref": "https://example.invalid/a"}, "remote-ref", 2, "`#/$ref` refers to `https:"),
    ],
)
def test_a_bad_schema_costs_only_itself_and_its_users(content, rule, line, message):
    files = {
        "bad.schema.json": content,
        "good.json": TEXT,
        "user.json": {"$ref": "bad.schema.json"},
    }
    folder = folder_of(files)
    finding = folder.findings[0]
    assert (finding.rule, finding.path, finding.line) == (rule, "specs/bad.schema.json", line)
    assert finding.message.startswith(message)
    assert [schema.name for schema in folder.schemas if folder.validator(schema)] == ["good.json"]


def test_a_copied_id_warns_and_each_schema_keeps_its_own_rules():
    def copied(kind):
        return {"$id": "urn:same", "$ref": "urn:same#/$defs/a", "$defs": {"a": {"type": kind}}}

    folder = folder_of({"a.json": copied("string"), "b.json": copied("integer")})
    assert [(one.rule, one.severity) for one in folder.findings] == [("duplicate-id", "warning")]
    assert [folder.validator(schema).is_valid(1) for schema in folder.schemas] == [False, True]


def test_builtin_schemas_are_sound():
    assert "plan-packet.schema.json" in builtin_schemas().by_name
    assert builtin_schemas().findings == ()
