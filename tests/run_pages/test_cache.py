"""A build that uses the cache gives the bytes of one that does not."""

import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from harnessbook.output.site import SiteFiles
from harnessbook.pipeline import local_pages
from harnessbook.run_pages import cache, maker, reviews
from harnessbook.sources import runs
from harnessbook.sources.project import open_project
from tests.support.harness import H, harness
from tests.support.projects import write_tree
from tests.support.runs import RUNS, in_project, ready_run, review_round
from tests.support.secrets import PLANTED
from tests.support.sites import adr

_MENTIONS = (
    "After late-run-9 and batch-run-1: ADR 0030, ADRs 0020-0023, `Order`, `DEBUG`, `critic`, "
    "env.HARNESS_NEW_FLAG, ./new-guide.md and x/y/.pi/harness/docs/deep/notes.md."
)


def run_files(run_id, task):
    return in_project(ready_run(run_context={"task_summary": task}), run_id)


# Each gives files to write, or with None a path to delete.
EDITS = {
    "named run added": run_files("late-run-9", "Late"),
    "named run retitled": {f"{RUNS}/batch-run-1/run-context.yaml": {"task_summary": "Other"}},
    "named run deleted": {f"{RUNS}/batch-run-1": None},
    "run whose page's name is taken": run_files("Batch-Run-0", "Twin"),
    "run blocked": {
        f"{RUNS}/batch-run-0/artifacts/review-round-r1.yaml": review_round(ready=False)
    },
    "run file added": {f"{RUNS}/batch-run-0/notes.txt": ""},
    "run file deleted": {f"{RUNS}/batch-run-0/plan-packet.yaml": None},
    "revision added": {f"{RUNS}/batch-run-0/artifacts/revisions/1/plan-packet.yaml": {}},
    "debate added": {f"{H}/debates/plan-batch-run-0.consensus.json": {"policy_decision": "block"}},
    "named record added": {f"{H}/docs/adrs/0030-new.md": adr(30)},
    "named record retitled": {f"{H}/docs/adrs/0020-choice.md": adr(20, "Changed")},
    "named record rejected": {
        f"{H}/docs/adrs/0023-choice.md": adr(23, "Choice 23", "", "Rejected")
    },
    "record in a range deleted": {f"{H}/docs/adrs/0021-choice.md": None},
    "named document added": {f"{H}/docs/new-guide.md": "# Guide"},
    "document behind a prefix added": {f"{H}/docs/deep/notes.md": "# Notes"},
    "schema tightened": {f"{H}/specs/plan-packet.schema.json": {"required": ["more"]}},
    "schema deleted": {f"{H}/specs/order.schema.json": None},
    "settings changed": {f"{H}/env.harness.template": "HARNESS_NEW_FLAG=1\n"},
    "agents deleted": {f"{H}/agents.manifest.json": None},
    "practice map changed": {f"{H}/docs/practice-map.md": "# Map\n\n## `/harness-run`\n\nRuns."},
    "repository set": {"harnessbook.toml": 'repo_url = "https://example.com/shop"'},
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HARNESSBOOK_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(reviews, "FEWEST_CACHED", 1)
    monkeypatch.setattr(runs, "SETTLING_NANOSECONDS", -(10**9))
    return tmp_path / "cache"


@pytest.fixture
def made(monkeypatch):
    """The ids of the runs whose pages were made."""
    ids, make = [], maker.Maker.make

    def spy(self, job, place):
        ids.append(job.run_id)
        return make(self, job, place)

    monkeypatch.setattr(maker.Maker, "make", spy)
    return ids


def project_in(path):
    files = harness() | run_files("batch-run-0", _MENTIONS) | run_files("batch-run-1", "Plain")
    return write_tree(path / "project", files)


def built(root):
    return dict(SiteFiles(local_pages(open_project(root)).site))


def clean(root):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reviews, "FEWEST_CACHED", 10**9)
        return built(root)


def apply(root, edit):
    for name, content in edit.items():
        if content is not None:
            write_tree(root, {name: content})
        elif (root / name).is_dir():
            shutil.rmtree(root / name)
        else:
            (root / name).unlink(missing_ok=True)


@pytest.mark.parametrize("edit", EDITS)
def test_each_kind_of_edit_reaches_the_page(tmp_path, edit):
    root = project_in(tmp_path)
    before = built(root)
    apply(root, EDITS[edit])
    after = built(root)
    assert after == clean(root)
    assert after != before


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.lists(st.sampled_from([*EDITS, "undo"]), min_size=1, max_size=3), min_size=2, max_size=4
    )
)
def test_any_sequence_of_edits_gives_a_clean_build(tmp_path, steps):
    root = project_in(Path(tempfile.mkdtemp(dir=tmp_path)))
    built(root)
    for step in steps:
        for edit in step:
            if edit == "undo":
                shutil.rmtree(root / H / "docs")
                write_tree(root, {k: v for k, v in harness().items() if "/docs/" in k})
            else:
                apply(root, EDITS[edit])
        assert built(root) == clean(root)


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ({}, set()),
        (run_files("other-run-5", "New"), {"other-run-5"}),
        (EDITS["named run added"], {"late-run-9", "batch-run-0"}),
        (EDITS["named record retitled"], {"batch-run-0"}),
        ({f"{H}/docs/adrs/0020-choice.md": adr(20, "Choice 20", "More text.")}, set()),
        ({f"{H}/docs/adrs/0099-new.md": adr(99)}, set()),
    ],
)
def test_only_the_runs_that_an_edit_reaches_are_made(tmp_path, made, edit, expected):
    root = project_in(tmp_path)
    built(root)
    made.clear()
    apply(root, edit)
    built(root)
    assert set(made) == expected


def test_another_program_makes_every_run_again(tmp_path, made, monkeypatch):
    root, packages = project_in(tmp_path), write_tree(tmp_path / "packages", {"a.py": ""})
    os.utime(packages, (0, 0))
    monkeypatch.setattr(cache.site, "getsitepackages", lambda: [str(packages)])
    built(root)
    everything = set(made)
    made.clear()
    (packages / "harnessbook-9.dist-info").mkdir()
    built(root)
    assert set(made) == everything != set()


def test_a_file_that_may_still_change_is_not_trusted(tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "SETTLING_NANOSECONDS", 60 * 10**9)
    root = project_in(tmp_path)
    assert runs.run_fingerprint(root / RUNS / "batch-run-0", root) is None


def test_an_edit_that_keeps_size_and_time_is_seen(tmp_path):
    root = project_in(tmp_path)
    built(root)
    path = root / RUNS / "batch-run-1/run-context.yaml"
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(b"Plain", b"Fancy"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert b"Fancy" in built(root)["runs/batch-run-1.html"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"Plain", b"Wrong"),
        lambda data: data.replace(b"CREATE TABLE", b"CREATE \xffABLE"),
        lambda data: data.replace(b"checksum", b"chocksum"),
    ],
)
def test_a_damaged_cache_only_costs_time(tmp_path, folder, made, damage):
    root = project_in(tmp_path)
    expected = built(root)
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert built(root) == expected
    made.clear()
    assert built(root) == expected
    assert made == []


def test_a_cache_that_cannot_be_written_is_no_fault(tmp_path, folder):
    folder.write_text("a file")
    root = project_in(tmp_path)
    assert built(root) == clean(root)


def test_the_cache_holds_no_secret_and_no_deleted_run(tmp_path, folder):
    root, (secret, hidden) = project_in(tmp_path), PLANTED[0]
    apply(root, run_files("leaky-run-3", f"Leak {secret}"))
    built(root)
    (path,) = folder.iterdir()
    assert b"Leak " in path.read_bytes()
    assert hidden.encode() not in path.read_bytes()
    apply(root, {f"{RUNS}/leaky-run-3": None})
    built(root)
    with closing(sqlite3.connect(path)) as database:
        assert not any(b"Leak " in data for (data,) in database.execute("SELECT data FROM runs"))


def test_the_caches_of_projects_unused_for_a_month_go(tmp_path, folder):
    write_tree(folder, {"runs-old.sqlite": "", "runs-recent.sqlite": "", "notes.txt": ""})
    for name in ("runs-old.sqlite", "notes.txt"):
        os.utime(folder / name, (0, time.time() - 31 * 24 * 3600))
    built(project_in(tmp_path))
    names = {path.name for path in folder.iterdir()}
    assert names >= {"runs-recent.sqlite", "notes.txt"}
    assert "runs-old.sqlite" not in names
