import subprocess
import sys

import pytest

from tests.support.projects import invoke, read_tree, write_tree

SPECS = ".pi/harness/specs"
PACKAGE = "generated/harness_models"


def schema(title, **properties):
    return {"title": title, "type": "object", "properties": properties}


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        f"{SPECS}/cart.schema.json": schema("Cart", line={"$ref": "line.schema.yaml"}),
        f"{SPECS}/line.schema.yaml": "title: Line\ntype: object\nproperties: {n: {minimum: 1}}",
        f"{SPECS}/README.md": "# Schemas",
        ".pi/harness/runs/one/plan-packet.yaml": "{}",
    }
    write_tree(tmp_path, files)
    assert invoke("models").exit_code == 0
    return tmp_path


def stamps(project):
    files = (path for path in (project / PACKAGE).rglob("*") if path.is_file())
    return {path.name: path.stat().st_ino for path in files}


def test_folder_and_root_give_the_same_bytes(project):
    for number, source in enumerate((SPECS, project)):
        assert invoke("models", source, "--out", f"other{number}").exit_code == 0
        assert read_tree(project / f"other{number}") == read_tree(project / PACKAGE)


def test_only_what_changed_is_rewritten(project):
    before = stamps(project)
    assert "no change" in invoke("models").stderr
    assert stamps(project) == before
    write_tree(project, {f"{SPECS}/a.schema.json": schema("Another", line=schema("Line", n={}))})
    invoke("models")
    changed = {name for name, stamp in stamps(project).items() if stamp != before.get(name)}
    assert changed == {"a.py", "a.json", "__init__.py", "_manifest.json", ".harnessbook"}


def test_a_schema_follows_a_change_in_one_that_it_refers_to(project):
    write_tree(project, {f"{SPECS}/line.schema.yaml": "title: Entry\ntype: string"})
    assert (invoke("models").exit_code, invoke("models", "--out", "clean").exit_code) == (0, 0)
    assert read_tree(project / PACKAGE) == read_tree(project / "clean")
    (project / SPECS / "line.schema.yaml").unlink()
    assert "cart.schema.json" in invoke("models").stderr


def test_deleted_schema_loses_its_module_and_other_files_stay(project):
    write_tree(project, {f"{PACKAGE}/mine.py": "x = 1\n"})
    (project / SPECS / "cart.schema.json").unlink()
    invoke("models")
    assert {"mine.py", "line.py"} <= stamps(project).keys()
    assert not {"cart.py", "cart.json"} & stamps(project).keys()


def test_check_lists_what_is_stale_and_writes_nothing(project):
    assert invoke("models", "--check").exit_code == 0
    (project / SPECS / "cart.schema.json").rename(project / SPECS / "basket.schema.json")
    write_tree(project, {f"{PACKAGE}/line.py": "# edited\n"})
    before = read_tree(project)
    result = invoke("models", "--check")
    assert result.exit_code == 1
    stale = {"basket.py is missing", "cart.py has no schema any more", "line.py is out of date"}
    assert stale <= set(result.stdout.splitlines())
    assert read_tree(project) == before
    invoke("models")
    assert invoke("models", "--check").exit_code == 0


def test_reformatting_a_schema_leaves_nothing_stale(project):
    path = project / SPECS / "cart.schema.json"
    path.write_text(path.read_text().replace("  ", "\t"))
    assert invoke("models", "--check").exit_code == 0


@pytest.mark.parametrize("damage", ["", "[]", '{"sources": 1, "plans": 2, "files": 3}'])
def test_damaged_manifest_is_made_again(project, damage):
    before = read_tree(project)
    write_tree(project, {f"{PACKAGE}/_manifest.json": damage})
    assert invoke("models").exit_code == 0
    assert read_tree(project) == before


def test_check_and_a_changed_limit_do_not_load_the_generator(project):
    path = project / SPECS / "line.schema.yaml"
    path.write_text(path.read_text().replace("1", "2"))
    code = (
        "import sys; sys.modules['datamodel_code_generator'] = None\n"
        "from harnessbook.cli import main; main()"
    )
    for options, exit_code in ((["--check"], 1), ([], 0)):
        done = subprocess.run([sys.executable, "-c", code, "models", *options], capture_output=True)
        assert (done.returncode, b"Traceback" in done.stderr) == (exit_code, False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (schema("Bad", a={"type": "strng"}), ":6: `#/properties/a/type` must be one of `array`"),
        (schema("Bad", a={"$ref": "#/$defs/x"}), ":6: `#/properties/a/$ref` refers to `#/$defs/x`"),
        ({"$ref": "https://example.invalid/x"}, ":2: `#/$ref` refers to `https://example.invalid"),
        (schema("Cart"), ":2: `#/title` gives the class `Cart`, as cart.schema.json does"),
        ("{\n,}", ":2: The file is not valid JSON"),
    ],
)
def test_faulty_schema_is_named_and_the_package_stays(project, content, message):
    before = read_tree(project / PACKAGE)
    write_tree(project, {f"{SPECS}/faulty.schema.json": content})
    result = invoke("models")
    assert result.exit_code == 2
    assert f"{SPECS}/faulty.schema.json{message}" in result.stderr
    assert read_tree(project / PACKAGE) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--out", f"{SPECS}/models"), "inside the source folder"),
        (("--out", ".pi/harness/runs/one/models"), "inside the source folder"),
        (("--out", "."), "holds the project"),
        (("--out", "notes"), "did not write"),
        (("notes",), "holds no JSON Schema"),
        (("notes", "--out", "notes/models"), "overlaps the schemas"),
        (("absent",), "is not a folder"),
    ],
)
def test_refusals(project, arguments, message):
    write_tree(project, {"notes/a.txt": "mine"})
    before = read_tree(project)
    result = invoke("models", *arguments)
    assert (result.exit_code, read_tree(project)) == (2, before)
    assert message in result.stderr
