"""After any failure no source is harmed, the message names the cause, and the next run is right."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from itertools import count

import pytest

from harnessbook.core import files
from tests.support import failing
from tests.support.harness import H, harness
from tests.support.projects import invoke, read_tree, write_tree
from tests.support.runs import RUNS, in_project, ready_run
from tests.support.sites import adr

_LOG = {
    "adrs/0001-a.md": adr(1, "A", "See [B](0002-b.md)."),
    "adrs/0002-b.md": adr(2, "B", status="Proposed"),
    "adrs/0003-c.md": adr(3, "C", "See [B](0002-b.md)."),
    "adrs/README.md": "| ADR | Status |\n|---|---|\n| [0001](0001-a.md) | Accepted |\n"
    "| [0002](0002-b.md) | Proposed |\n| [0003](0003-c.md) | Accepted |\n",
}
_EDITS = [
    "new Later --supersedes 1 --amends 3 --date 2026-04-01",
    "status 2 accepted",
    "supersede 1 3",
    "link 3 amends 1",
    "renumber 0002-b.md",
]
_SCHEMAS = {f"schemas/{name}.schema.json": {"properties": {name: {}}} for name in "ab"}


def whole_files(root):
    return {name: data for name, data in read_tree(root).items() if not name.endswith("-partial")}


def struck_at_each_step(fault, template, words, stride=1):
    """For each step: a copy of `template` where the command failed there, and its messages."""
    for step in count(1, stride):
        root = shutil.copytree(template, template.parent / str(step) / template.name)
        code, messages = failing.run(fault, step, *words, "--root", root)
        if code == 0:
            assert step > 1
            return
        if fault == "kill":
            assert code == -signal.SIGKILL
        else:
            assert (code, messages.count("\n")) == (2, 1)
            assert "No space left on device" in messages
        yield root


def finished(template, words):
    root = shutil.copytree(template, template.parent / "clean" / template.name)
    assert invoke(*words, "--root", root).exit_code == 0
    return read_tree(root)


@pytest.mark.parametrize("fault", ["kill", "full"])
@pytest.mark.parametrize("edit", _EDITS)
def test_an_edit_of_the_log(tmp_path, fault, edit):
    template, words = write_tree(tmp_path / "project", _LOG), ["adr", *edit.split()]
    before, after = read_tree(template), finished(template, words)
    for root in struck_at_each_step(fault, template, words):
        left = whole_files(root)
        assert left == before or fault == "kill"
        assert all(data in (before.get(name), *after.values()) for name, data in left.items())
        assert invoke(*words, "--root", root).exit_code == 0
        assert read_tree(root) == after


@pytest.mark.parametrize("fault", ["kill", "full"])
@pytest.mark.parametrize(("command", "stride"), [("build", 11), ("models", 5)])
def test_output_that_replaces_an_earlier_one(tmp_path, fault, command, stride):
    template = write_tree(tmp_path / "project", _LOG | _SCHEMAS)
    invoke(command, "--root", template)
    (template / "schemas/a.schema.json").rename(template / "schemas/c.schema.json")
    (template / "adrs/0003-c.md").rename(template / "adrs/0004-d.md")
    before, after = read_tree(template), finished(template, [command])
    for root in struck_at_each_step(fault, template, [command], stride):
        for name, data in whole_files(root).items():
            assert data in (before.get(name), after.get(name)) or name.endswith(".harnessbook")
        assert invoke(command, "--root", root).exit_code == 0
        assert read_tree(root) == after


def test_two_builds_into_one_folder_leave_one_of_the_two_sites(tmp_path):
    roots = [
        write_tree(tmp_path / name, {f"adrs/{n}-{name}.md": adr(n) for n in range(1, 200)})
        for name in "ab"
    ]
    sites = []
    for root in roots:
        invoke("build", root)
        sites.append(read_tree(root / "_site"))
    out = tmp_path / "out"
    builds = [failing.start("kill", 0, "build", "--root", root, "--out", out) for root in roots * 2]
    assert [(build.communicate(), build.returncode)[1] for build in builds] == [0] * 4
    assert read_tree(out) in sites


def test_a_lost_worker(tmp_path):
    runs = {k: v for n in range(40) for k, v in in_project(ready_run(), f"run-{n}").items()}
    root = write_tree(tmp_path, runs)
    before = read_tree(root)
    code, messages = failing.run("worker", 2, "build", root)
    assert (code, messages.count("\n")) == (2, 1)
    assert "A worker process died" in messages
    assert read_tree(root) == before
    assert failing.run("worker", 0, "build", root)[0] == 0


_SOURCES = [
    f"{H}/docs/adrs/0020-choice.md",
    f"{H}/docs/practice-map.md",
    f"{H}/specs/order.schema.json",
    f"{H}/env.harness.template",
    f"{H}/agents.manifest.json",
    ".pi/agents/harness/planning/critic.md",
    f"{RUNS}/wish-list-7/plan-packet.yaml",
]


@pytest.mark.parametrize("cause", [errno.EACCES, errno.ENOENT])
@pytest.mark.parametrize("name", _SOURCES)
def test_a_file_that_is_unreadable_or_gone_when_its_turn_comes(tmp_path, monkeypatch, name, cause):
    root = write_tree(tmp_path / "project", harness())
    after = finished(root, ["build"])

    def refusing(path, *arguments, **options):
        if str(path) == str(root / name):
            raise OSError(cause, os.strerror(cause))
        return open(path, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(files, "open", refusing, raising=False)
        assert invoke("build", root).exit_code == 0
        assert os.strerror(cause) in invoke("check", root, "--runs").stdout
    invoke("build", root)
    assert read_tree(root) == after


@pytest.mark.parametrize(
    "name", [f"{H}/docs/adrs", f"{H}/docs", f"{H}/specs", f"{RUNS}/wish-list-7/artifacts", RUNS]
)
def test_a_folder_that_cannot_be_listed(tmp_path, monkeypatch, name):
    root, scan = write_tree(tmp_path, harness()), os.scandir

    def refusing(path):
        if os.path.normpath(path) == str(root / name):
            raise PermissionError(errno.EACCES, "Permission denied", path)
        return scan(path)

    monkeypatch.setattr(os, "scandir", refusing)
    result = invoke("check", root, "--runs")
    assert result.exit_code != 0
    assert "Permission denied" in result.output


@pytest.mark.parametrize("command", ["build", "export", "models"])
@pytest.mark.parametrize("target", [".", f"{H}/specs", f"{H}/docs/adrs/new", f"{RUNS}/new", ".pi"])
def test_output_aimed_at_the_sources_directly_or_through_a_link(tmp_path, command, target):
    root = write_tree(tmp_path / "project", harness())
    (tmp_path / "link").symlink_to(root / target)
    before = read_tree(root)
    for out in (root / target, tmp_path / "link"):
        result = invoke(command, "--root", root, "--out", out)
        assert (result.exit_code, "give --out" in result.stderr) == (2, True)
    assert read_tree(root) == before


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no device that is always full")
def test_standard_output_on_a_full_disk(tmp_path):
    root = write_tree(tmp_path, in_project(ready_run()))
    with open("/dev/full", "wb") as full:
        command = [sys.executable, "-m", "harnessbook", "report", "run-1"]
        result = subprocess.run(command, cwd=root, stdout=full, stderr=subprocess.PIPE, check=False)
    assert result.returncode == 2
    assert result.stderr == b"Error: Cannot use standard output: No space left on device.\n"
