"""Spreads runs over the cores, once there are enough of them."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence

from harnessbook.core.errors import HarnessbookError
from harnessbook.links.catalog import Catalog
from harnessbook.review.record import RunHeading
from harnessbook.run_pages.cache import RunCache
from harnessbook.run_pages.maker import Made, Maker
from harnessbook.run_records import RunJob
from harnessbook.sources.content import Content

# Starting a worker takes about as long as this many runs.
RUNS_PER_WORKER = 40
_MOST_WORKERS = 32
_RUNS_PER_BATCH = 8

Task = tuple[RunJob, int]  # A run, and its place among the headings.


def make_all(
    content: Content, headings: Sequence[RunHeading], tasks: Sequence[Task], cache: RunCache
) -> Iterator[Made]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = min(cores or 1, len(tasks) // RUNS_PER_WORKER, _MOST_WORKERS)
    if workers > 1:
        return _in_workers(content, headings, tasks, cache, workers)
    return map(_Worker(content, headings, cache).make, tasks)


def _in_workers(
    content: Content,
    headings: Sequence[RunHeading],
    tasks: Sequence[Task],
    cache: RunCache,
    workers: int,
) -> Iterator[Made]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # A fork starts at once, but is safe only on Linux, and not beside a server's threads.
    may_fork = sys.platform == "linux" and threading.active_count() == 1
    context = get_context("fork") if may_fork else get_context("spawn")
    arguments = (content, headings, cache, gc.get_threshold())
    pool = ProcessPoolExecutor(workers, context, _start, arguments)
    try:
        yield from pool.map(_make, tasks, chunksize=_RUNS_PER_BATCH)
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
    of_this_process: "_Worker"

    def __init__(self, content: Content, headings: Sequence[RunHeading], cache: RunCache) -> None:
        self._maker, self._cache = Maker(Catalog(content, headings)), cache

    def make(self, task: Task) -> Made:
        return self._cache.make(self._maker, *task)


def _start(
    content: Content,
    headings: Sequence[RunHeading],
    cache: RunCache,
    thresholds: tuple[int, int, int],
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent reports an interruption.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.set_threshold(*thresholds)
    _Worker.of_this_process = _Worker(content, headings, cache)


def _make(task: Task) -> Made:
    return _Worker.of_this_process.make(task)
