"""Files as people really save them give the result of clean ones."""

import json
import os
import subprocess
import sys

import pytest
import yaml

from tests.support.harness import H, harness
from tests.support.outputs import sample_run
from tests.support.projects import invoke, read_tree, write_tree
from tests.support.runs import RUNS, in_project, ready_run
from tests.support.sites import adr, build

_RUN = "sample-repaired"
_WORDS = "Größe 決定 решение 🙂"


def block(value):
    return yaml.safe_dump(value, sort_keys=False, allow_unicode=True)


_SAVED = {
    "flow style": lambda value: yaml.safe_dump(value, sort_keys=False, default_flow_style=True),
    "JSON": json.dumps,
    "CRLF": lambda value: block(value).replace("\n", "\r\n"),
    "CR": lambda value: block(value).replace("\n", "\r"),
    "byte order mark": lambda value: "\ufeff" + block(value),
    "comments": lambda value: f"# Start\n---\n{block(value)}# End\n...\n",
    "no final newline": lambda value: block(value).rstrip("\n"),
    "fenced": lambda value: f"Here it is:\n\n```yaml\n{block(value)}```\n",
}


def report(root, write, rename=str):
    files = sample_run(_RUN, lambda value: value)
    for path in [path for path in files if path.endswith(".yaml")]:
        folder, _, name = path.partition(f"{_RUN}/")
        files[f"{folder}{_RUN}/{rename(name)}"] = write(json.loads(files.pop(path)))
    return invoke("report", _RUN, "--root", write_tree(root, files), "--format", "json").stdout


@pytest.mark.parametrize("form", _SAVED)
def test_a_run_in_each_way_of_saving_yaml(tmp_path, form):
    assert report(tmp_path / "a", _SAVED[form]) == report(tmp_path / "b", block) != ""


@pytest.mark.parametrize("rename", [str.upper, str.title, lambda n: n.replace(".yaml", ".yml")])
def test_a_run_whose_file_names_differ_in_case_or_extension(tmp_path, rename):
    renamed = report(tmp_path / "a", block, rename).lower().replace(".yml", ".yaml")
    assert renamed == report(tmp_path / "b", block).lower()


def test_a_file_that_is_not_utf_8_says_so_and_costs_only_itself(tmp_path):
    saved = {
        f"{H}/docs/adrs/0001-a.md": adr(1, "Größe").encode("cp1252"),
        f"{H}/docs/guide.md": "# Guide".encode("utf-16"),
        f"{H}/specs/a.schema.json": "{}".encode("utf-16"),
        f"{H}/env.harness.template": "A=é".encode("cp1252"),
        f"{RUNS}/wish-list-7/artifacts/stack.yaml": "a: 決定".encode("shift_jis"),
    }
    assert "Ready" in build(tmp_path, harness(**saved))["runs/wish-list-7.html"].text
    printed = invoke("check", tmp_path / "project", "--runs", "--format", "json").stdout
    findings = json.loads(printed)["findings"]
    assert {f["path"] for f in findings if "is not UTF-8" in f["message"]} == saved.keys()


def test_any_script_in_any_folder_under_any_locale(tmp_path):
    files = harness(**in_project(ready_run(run_context={"task_summary": _WORDS}), "café 1")) | {
        f"{H}/docs/adrs/0001-größe.md": adr(1, _WORDS),
        f"{H}/specs/größe.schema.json": {"description": _WORDS},
        "harnessbook.toml": f'site_name = "{_WORDS}"',
    }
    commands = (["build"], ["check"], ["models"], ["report", "café 1"], ["adr", "list"])
    # Python would otherwise switch to UTF-8 by itself.
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    results = []
    for name, locale in (("plain", {"LC_ALL": "C.UTF-8"}), ("Mes données (1)", ascii_only)):
        root = write_tree(tmp_path / name, files)
        done = [
            subprocess.run(
                [sys.executable, "-m", "harnessbook", *command],
                cwd=root,
                env=os.environ | locale,
                capture_output=True,
            )
            for command in commands
        ]
        results.append(([(each.returncode, each.stdout) for each in done], read_tree(root)))
    assert results[0] == results[1]
    assert _WORDS.encode() in results[0][1]["_site/runs/café-1.html"]
