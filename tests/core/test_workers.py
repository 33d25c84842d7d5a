"""Every command gives from workers what it gives from one process."""

import json
import multiprocessing
import os
import signal
import threading
import time

import pytest

from harnessbook.core import workers
from harnessbook.core.errors import HarnessbookError
from harnessbook.core.git import GitError
from harnessbook.run_pages import cache
from harnessbook.sources import runs
from tests.publishing.team import BRANCH, Team, git
from tests.support.harness import H, harness
from tests.support.projects import invoke, read_tree, write_tree
from tests.support.runs import RUNS, in_project, ready_run

pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")


@pytest.fixture(params=[1, 2], ids=["forked", "spawned"])
def use_workers(request, monkeypatch):
    def switch_on():
        monkeypatch.setattr(workers, "RUNS_PER_WORKER", 1)
        monkeypatch.setattr(workers, "_GLANCES_PER_RUN", 1)
        monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
        monkeypatch.setattr(threading, "active_count", lambda: request.param)
        monkeypatch.setattr(cache, "FEWEST_CACHED", 1)
        monkeypatch.setattr(runs, "SETTLING_NANOSECONDS", -(10**9))

    return switch_on


def some_runs():
    files = {f"{RUNS}/broken/plan-packet.yaml": "a: [unclosed"}
    for n in range(6):
        context = {"task_summary": f"After batch-run-{n % 3}, see ADR 0020."}
        files |= in_project(ready_run(run_context=context), f"batch-run-{n}")
    return files


def _process(_task):
    return os.getpid()


def test_work_leaves_the_process_only_when_there_is_enough(use_workers):
    assert set(workers.spread(_process, range(4))) == {os.getpid()}
    use_workers()
    assert os.getpid() not in workers.spread(_process, range(4))


def _fail(_task):
    raise GitError("cat-file", b"fatal: bad object")


def test_an_error_in_a_worker_keeps_its_message(use_workers):
    use_workers()
    with pytest.raises(HarnessbookError, match="`git cat-file` failed: bad object"):
        list(workers.spread(_fail, range(4)))


def _interrupt_twice(task):
    for _ in range(2):
        os.kill(os.getppid(), signal.SIGINT)
        time.sleep(0.005)
    return task


def test_interrupts_end_the_work_and_the_workers(use_workers, request):
    # A shell starts a background job with interrupts ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    use_workers()
    results = []
    with pytest.raises(KeyboardInterrupt):
        results.extend(workers.spread(_interrupt_twice, range(1000)))
    assert results == []
    assert multiprocessing.active_children() == []
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_build(tmp_path, use_workers):
    root = write_tree(tmp_path / "project", harness() | some_runs())
    invoke("build", root, "--out", tmp_path / "alone")
    use_workers()
    for out in ("spread", "cached"):
        invoke("build", root, "--out", tmp_path / out)
        assert read_tree(tmp_path / out) == read_tree(tmp_path / "alone") != {}


def test_latest(tmp_path, use_workers):
    latest = in_project(ready_run(run_context={"updated_at": "2099-01-01"}), "batch-run-2")
    root = write_tree(tmp_path, some_runs() | latest)
    use_workers()
    report = invoke("report", "latest", "--root", root, "--format", "json")
    assert json.loads(report.stdout)["run_id"] == "batch-run-2"


def test_check(tmp_path, use_workers):
    command = ("check", write_tree(tmp_path, harness() | some_runs()), "--runs")
    alone = invoke(*command).output
    use_workers()
    assert "runs/broken/plan-packet.yaml" in alone
    assert invoke(*command).output == alone


def test_diff(tmp_path, use_workers):
    tight = {f"{H}/specs/plan-packet.schema.json": {"required": ["more"]}}
    root = write_tree(tmp_path / "project", some_runs() | tight)
    command = ("diff", write_tree(tmp_path / "old", {"plan-packet.schema.json": {}}))
    alone = invoke(*command, "--root", root).output
    use_workers()
    assert "batch-run-5" in alone
    assert invoke(*command, "--root", root).output == alone


def test_publish(tmp_path, monkeypatch, use_workers):
    """Step by step through the cache, too, and onto records that it has not read again."""
    team = Team(tmp_path, harness() | {".gitignore": "runs/\n"})
    clone = team.first
    write_tree(clone.path, some_runs())
    use_workers()
    clone.publish("--all")
    clone.add_run("late-run-9").publish("late-run-9")
    team.edit_branch({"runs/batch-run-4.html": "Defaced"})
    clone.publish()
    clone.push({f"{H}/specs/other.schema.json": {"type": "object"}})
    clone.publish()
    team.edit_branch({"runs/batch-run-5.html": "Defaced"})
    clone.publish()
    monkeypatch.setattr(workers, "RUNS_PER_WORKER", 10**9)
    monkeypatch.setattr(cache, "FEWEST_CACHED", 10**9)
    clone.publish("--all", "--branch", "clean")
    trees = git(team.bare, "rev-parse", f"{BRANCH}^{{tree}}", "clean^{tree}").split()
    assert trees[0] == trees[1]
