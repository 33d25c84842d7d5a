"""A build that uses the cache gives the bytes of one that does not."""

import errno
import os
import shutil
import tempfile
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from harnessbook.output.export import ExportFiles
from harnessbook.output.site import SiteFiles
from harnessbook.pipeline import build_site, local_pages
from harnessbook.run_pages import cache, maker, store
from harnessbook.sources import runs
from harnessbook.sources.project import open_project
from tests.support.harness import H, harness
from tests.support.outputs import cached_bytes
from tests.support.projects import read_tree, write_tree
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
    "schema described": {f"{H}/specs/plan-packet.schema.json": {"description": "Other."}},
    "schema broken": {f"{H}/specs/plan-packet.schema.json": {"type": "strng"}},
    "run's schema deleted": {f"{H}/specs/plan-packet.schema.json": None},
    "needed schema tightened": {f"{H}/specs/part.schema.json": {"required": ["more"]}},
    "needed schema given an example": {f"{H}/specs/part.schema.json": {"default": {"a": 1}}},
    "needed schema deleted": {f"{H}/specs/part.schema.json": None},
    "schema added for an unknown file": {f"{H}/specs/extra.schema.json": {"required": ["more"]}},
    "schema added in place of ours": {
        f"{H}/specs/plan-review-round-draft.schema.json": {"required": ["more"]}
    },
    "schema deleted": {f"{H}/specs/order.schema.json": None},
    "settings changed": {f"{H}/env.harness.template": "HARNESS_NEW_FLAG=1\n"},
    "agents deleted": {f"{H}/agents.manifest.json": None},
    "practice map changed": {f"{H}/docs/practice-map.md": "# Map\n\n## `/harness-run`\n\nRuns."},
    "run named by a document": {f"{H}/docs/story.md": "# Story\n\nSee batch-run-1."},
    "site renamed": {"harnessbook.toml": 'site_name = "Other"'},
    "site's address set": {"harnessbook.toml": 'site_url = "https://example.com/"'},
    "repository set": {"harnessbook.toml": 'repo_url = "https://example.com/shop"'},
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HARNESSBOOK_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "FEWEST_CACHED", 1)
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
    files |= {
        f"{H}/specs/harness-run-context.schema.json": {"$ref": "part.schema.json"},
        f"{H}/specs/part.schema.json": {"type": "object"},
        f"{RUNS}/batch-run-1/extra.yaml": {"some": "thing"},
    }
    return write_tree(path / "project", files)


def built(root, files_of=SiteFiles):
    """Over the last build's output, so that a page which is wrongly passed over shows."""
    out = root.parent / files_of.__name__
    build_site(open_project(root), out, "build", files_of)
    return {name: data for name, data in read_tree(out).items() if name != ".harnessbook"}


def clean(root, files_of=SiteFiles):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cache, "FEWEST_CACHED", 10**9)
        patch.setenv("HARNESSBOOK_CACHE_DIR", str(root.parent / "no-cache"))
        return dict(files_of(local_pages(open_project(root)).site))


def entries(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def apply(root, edit):
    for name, content in edit.items():
        if content is not None:
            write_tree(root, {name: content})
        elif (root / name).is_dir():
            shutil.rmtree(root / name)
        else:
            (root / name).unlink(missing_ok=True)


@pytest.mark.parametrize("files_of", [SiteFiles, ExportFiles])
@pytest.mark.parametrize("edit", EDITS)
def test_each_kind_of_edit_reaches_the_page(tmp_path, edit, files_of):
    root = project_in(tmp_path)
    before = built(root, files_of)
    apply(root, EDITS[edit])
    after = built(root, files_of)
    assert after == clean(root, files_of)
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
        ({f"{H}/specs/order.schema.json": {"title": "Order", "required": ["more"]}}, set()),
        ({f"{H}/specs/unrelated.schema.json": {"type": "object"}}, set()),
        (EDITS["schema added for an unknown file"], {"batch-run-1"}),
        (
            {f"{H}/docs/practice-map.md": harness()[f"{H}/docs/practice-map.md"] + "\nMore."},
            set(),
        ),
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
    monkeypatch.setattr(store.site, "getsitepackages", lambda: [str(packages)])
    monkeypatch.setattr(store, "program_stamp", store.program_stamp.__wrapped__)
    built(root)
    everything = set(made)
    made.clear()
    (packages / "harnessbook-9.dist-info").mkdir()
    built(root)
    assert set(made) == everything != set()


def test_a_file_that_may_still_change_is_not_trusted(tmp_path, monkeypatch):
    monkeypatch.setattr(runs, "SETTLING_NANOSECONDS", 60 * 10**9)
    root = project_in(tmp_path)
    assert runs.run_fingerprint(runs.list_run(root / RUNS / "batch-run-0", root)) is None


def test_a_run_with_a_broken_file_is_cached_too(tmp_path, made):
    root = project_in(tmp_path)
    apply(root, {f"{RUNS}/batch-run-1/plan-packet.yaml": "a: [unclosed"})
    built(root)
    made.clear()
    built(root)
    assert made == []


def test_a_passing_fault_of_the_disk_is_not_cached(tmp_path):
    def failing(path, *arguments, **options):
        if str(path).endswith("batch-run-1/plan-packet.yaml"):
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        return open(path, *arguments, **options)

    root = project_in(tmp_path)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("harnessbook.core.files.open", failing, raising=False)
        faulty = built(root)
    assert faulty != built(root) == clean(root)


def test_a_file_that_goes_after_it_is_listed_costs_only_itself(tmp_path):
    root = project_in(tmp_path)
    listing = runs.list_run(root / RUNS / "batch-run-1", root)
    (listing.folder / "plan-packet.yaml").unlink()
    sources = runs.read_run(listing, root, ()).sources
    assert [source.path for source in sources if source.error] == ["plan-packet.yaml"]
    assert any(source.document for source in sources)


def test_an_edit_that_keeps_size_and_time_is_seen(tmp_path):
    root = project_in(tmp_path)
    built(root)
    path = root / RUNS / "batch-run-1/run-context.yaml"
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(b"Plain", b"Fancy"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert b"Fancy" in built(root)["runs/batch-run-1.html"]


def test_a_page_that_is_in_place_is_not_dressed_again(tmp_path):
    dressed = []

    class Spy(SiteFiles):
        def render(self, page):
            dressed.append(page.path)
            return super().render(page)

    root = project_in(tmp_path)
    built(root, Spy)
    dressed.clear()
    apply(root, run_files("other-run-5", "New"))
    built(root, Spy)
    assert {path for path in dressed if path.startswith("runs/")} == {
        "runs/index.html",
        "runs/other-run-5.html",
    }


@pytest.mark.parametrize(
    "meddle",
    [Path.unlink, lambda path: path.write_bytes(path.read_bytes().replace(b"Plain", b"Wrong"))],
)
def test_a_page_that_was_changed_in_the_output_is_written_again(tmp_path, meddle):
    root = project_in(tmp_path)
    expected = built(root)
    time.sleep(0.02)  # Past the tick of the file system's clock.
    meddle(tmp_path / "SiteFiles/runs/batch-run-1.html")
    assert built(root) == expected


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not an entry" * 100,
        lambda data: data[:40],
        lambda data: data[:-1],
        lambda data: data[:-50] + bytes(50),
        lambda data: data.replace(b"Plain", b"Wrong"),
    ],
)
def test_a_damaged_cache_only_costs_time(tmp_path, folder, made, damage):
    root = project_in(tmp_path)
    expected = built(root)
    for path in entries(folder):
        path.write_bytes(damage(path.read_bytes()))
    assert built(root) == expected
    made.clear()
    shutil.rmtree(tmp_path / "SiteFiles")
    assert built(root) == expected
    assert made == []


def test_an_entry_under_another_name_is_not_used(tmp_path, folder):
    root = project_in(tmp_path)
    expected = built(root)
    for source in entries(folder):
        data = source.read_bytes()
        for path in entries(folder):
            path.write_bytes(data)
        assert built(root) == expected


def test_a_project_that_has_shrunk_leaves_nothing_in_the_cache(tmp_path, folder):
    root = project_in(tmp_path)
    built(root)
    assert entries(folder)
    apply(root, {RUNS: None})
    built(root)
    assert entries(folder) == []


def test_a_site_outlives_its_cache(tmp_path, folder):
    root = project_in(tmp_path)
    files = SiteFiles(local_pages(open_project(root)).site)
    shutil.rmtree(folder)
    assert dict(files) == clean(root)


def test_runs_whose_ids_are_masked_alike_keep_their_own_pages(tmp_path):
    root = project_in(tmp_path)
    for letter in "AB":
        apply(root, run_files(f"ghp_{letter * 4}{'x1' * 16}", f"Task {letter}"))
    assert built(root) == built(root) == clean(root)


def test_a_cache_that_cannot_be_written_is_no_fault(tmp_path, folder):
    folder.write_text("a file")
    root = project_in(tmp_path)
    assert built(root) == clean(root)


def test_the_cache_holds_no_secret_and_no_deleted_run(tmp_path, folder):
    root, (secret, hidden) = project_in(tmp_path), PLANTED[0]
    apply(root, run_files("leaky-run-3", f"Leak {secret}"))
    built(root)
    assert b"Leak " in cached_bytes(folder)
    assert hidden.encode() not in cached_bytes(folder)
    apply(root, {f"{RUNS}/leaky-run-3": None})
    built(root)
    assert b"Leak " not in cached_bytes(folder)


def test_the_caches_of_projects_unused_for_a_month_go(tmp_path, folder):
    old, recent = f"runs-{'a' * 32}", f"runs-{'b' * 32}"
    write_tree(folder, {f"{name}/file": "" for name in (old, recent, "runs-of-mine")})
    for name in (old, "runs-of-mine"):
        os.utime(folder / name, (0, time.time() - 31 * 24 * 3600))
    built(project_in(tmp_path))
    names = {path.name for path in folder.iterdir()}
    assert names >= {recent, "runs-of-mine"}
    assert old not in names
