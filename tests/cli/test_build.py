import json
import os
import subprocess
import sys
from itertools import permutations

import pytest

from tests.support.corpus import REPO
from tests.support.harness import H, harness
from tests.support.hostile import HOSTILE_NAME, HOSTILE_TEXT, everywhere, pages_with_injections
from tests.support.projects import invoke, read_tree, write_tree
from tests.support.runs import RUNS, in_project, item, packet, ready_run
from tests.support.secrets import PLANTED
from tests.support.sites import adr, build


def refusal(*args):
    result = invoke("build", *args)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    return result.stderr


def test_nothing_to_show(tmp_path):
    assert "nothing to show" in refusal(
        write_tree(tmp_path, {"README.md": "# Hi", "schemas/notes.txt": ""})
    )
    assert not (tmp_path / "_site").exists()
    assert "is not a folder" in refusal(tmp_path / "absent")


def test_a_bad_config_key(tmp_path):
    assert "unknown key `colour`" in refusal(
        write_tree(tmp_path, harness(**{"harnessbook.toml": "colour = 1"}))
    )


@pytest.mark.parametrize(
    "out",
    [".", "..", "src", "src/app.py", f"{H}/docs/site", f"{RUNS}/wish-list-7/site", "link/site"],
)
def test_an_output_folder_that_is_not_ours(tmp_path, out):
    root = write_tree(tmp_path / "project", harness(**{"src/app.py": "x"}))
    (root / "link").symlink_to(root / RUNS)
    before = read_tree(tmp_path)
    assert "give --out" in refusal(root, "--out", root / out)
    assert read_tree(tmp_path) == before


def test_the_default_output_ignores_itself_and_sources_are_untouched(tmp_path, monkeypatch):
    before = read_tree(write_tree(tmp_path, harness()))
    monkeypatch.chdir(tmp_path / H / "docs")
    assert invoke("build").exit_code == 0
    assert (tmp_path / "_site/.gitignore").read_text() == "*\n"
    assert {
        name: data for name, data in read_tree(tmp_path).items() if not name.startswith("_site/")
    } == before


@pytest.mark.parametrize(
    ("files", "strict_code"),
    [
        ({"adrs/0001-a.md": adr(1)}, 0),
        ({"adrs/0001-a.md": adr(1), "schemas/a.schema.json": "{"}, 1),
        (in_project(ready_run(stack="a: b: c")), 1),
        (in_project(ready_run(plan_packet=packet([item("A", ["A"]), item("B")]))), 0),
    ],
)
def test_only_strict_fails_on_errors_and_a_blocked_plan_is_no_error(tmp_path, files, strict_code):
    write_tree(tmp_path, files)
    assert [invoke("build", tmp_path, *flags).exit_code for flags in ([], ["--strict"])] == [
        0,
        strict_code,
    ]
    assert (tmp_path / "_site/index.html").exists()


def test_same_input_same_bytes(tmp_path):
    outputs = []
    for seed, locale, zone in (("1", "C", "Asia/Tokyo"), ("2", "C.UTF-8", "America/Lima")):
        environment = os.environ | {"PYTHONHASHSEED": seed, "LC_ALL": locale, "TZ": zone}
        command = [sys.executable, "-m", "harnessbook", "build", REPO, "--out", tmp_path / seed]
        subprocess.run(command, env=environment, check=True, capture_output=True)
        outputs.append(read_tree(tmp_path / seed))
    assert outputs[0] == outputs[1]


def test_windows_line_ends_and_byte_order_marks_change_nothing(tmp_path):
    clean = {
        name: text if isinstance(text, str) else json.dumps(text, indent=1)
        for name, text in harness().items()
    }
    saved = {
        name: "\ufeff" + text.replace("\r\n", "\n").replace("\n", "\r\n")
        for name, text in clean.items()
    }
    assert read_tree(build(tmp_path / "a", clean).out) == read_tree(
        build(tmp_path / "b", saved).out
    )


def test_text_stays_text(tmp_path):
    site = build(tmp_path, everywhere(HOSTILE_TEXT, HOSTILE_NAME))
    assert pages_with_injections(site) == []
    assert HOSTILE_TEXT in site[next(p for p in site.pages if p.startswith("runs/x-evil"))].text
    assert b"<x-evil" not in (site.out / "search/search_index.json").read_bytes()
    assert site.link_faults() == []


@pytest.mark.parametrize(("text", "secret"), PLANTED)
def test_no_secret_leaves(tmp_path, text, secret):
    if "`" in text:
        text = text.replace("`", '"')
    name = text if text.replace("_", "").replace("-", "").isalnum() else "plain"
    site = build(tmp_path, everywhere(text, name))
    written = {
        "output": invoke("build", tmp_path / "project", "--strict").output.encode(),
        **read_tree(site.out),
    }
    assert [
        name
        for name, data in written.items()
        if secret.lower().encode() in name.lower().encode() + data.lower()
    ] == []


@pytest.mark.parametrize(("first", "second"), [*permutations(["build", "export", "models"], 2)])
def test_no_command_replaces_the_output_of_another(tmp_path, first, second):
    place = ("--root", write_tree(tmp_path / "project", harness()), "--out", tmp_path / "out")
    invoke(first, *place)
    before = read_tree(tmp_path)
    assert f"holds the output of `harnessbook {first}`" in invoke(second, *place).stderr
    assert read_tree(tmp_path) == before
