"""Judges runs and makes their pages, on every core once there are enough of them."""

import gc
import os
import signal
import threading
from collections.abc import Sequence

from harnessbook.core.errors import HarnessbookError
from harnessbook.links.catalog import Catalog
from harnessbook.links.documents import Linked
from harnessbook.pages.runs.page import ReviewedRun, run_page
from harnessbook.pages.writer import Writer
from harnessbook.review.contracts import Contracts
from harnessbook.review.record import RunHeading
from harnessbook.review.timing import recency
from harnessbook.run_records import RunJob
from harnessbook.sources.content import Content, read_content
from harnessbook.sources.project import Project

# Starting a worker takes about as long as this many runs.
RUNS_PER_WORKER = 40


def review_runs(content: Content, jobs: Sequence[RunJob]) -> list[ReviewedRun]:
    """The latest first."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = min(cores or 1, len(jobs) // RUNS_PER_WORKER, 32)
    # Masking can make two ids alike, and then a page's path depends on the runs' times.
    if workers > 1 and len({job.run_id for job in jobs}) == len(jobs):
        runs = _in_workers(content.project, jobs, workers)
    else:
        contracts = Contracts(content.schemas)
        runs = [ReviewedRun(job.record(contracts)) for job in jobs]
    return sorted(
        runs, key=lambda run: recency(run.record["run_id"], run.record["time"]), reverse=True
    )


def _in_workers(project: Project, jobs: Sequence[RunJob], workers: int) -> list[ReviewedRun]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # `spawn` works on every system, and is safe beside a server's threads.
    arguments = (project, [job.run_id for job in jobs], gc.get_threshold())
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _Worker.start, arguments)
    try:
        return list(pool.map(_Worker.review, enumerate(jobs), chunksize=10))
    except BrokenProcessPool as error:
        raise HarnessbookError(
            "A worker process died, perhaps for lack of memory; nothing was written."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    """A worker whose parent was killed would wait for work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


class _Worker:
    """The state of one worker process. It knows the other runs by their ids alone."""

    linked: Linked
    contracts: Contracts

    @classmethod
    def start(cls, project: Project, run_ids: list[str], thresholds: tuple[int, int, int]) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent reports an interruption.
        threading.Thread(target=_end_with_parent, daemon=True).start()
        gc.set_threshold(*thresholds)
        content = read_content(project)
        runs = [RunHeading(run_id=run_id, task="", verdict="unknown") for run_id in run_ids]
        cls.linked, cls.contracts = Linked(Catalog(content, runs)), Contracts(content.schemas)

    @classmethod
    def review(cls, numbered: tuple[int, RunJob]) -> ReviewedRun:
        index, job = numbered
        record = job.record(cls.contracts)
        writer = Writer(cls.linked, cls.linked.catalog.runs[index])
        page = run_page(record, writer)
        # A link to another run shows that run's task and verdict, which only the parent will know.
        if writer.names_other_runs:
            return ReviewedRun(record)
        record["documents"], record["objections"] = [], []
        return ReviewedRun(record, page.pack())
