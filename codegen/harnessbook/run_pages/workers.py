"""Spreads runs over the cores, once there are enough of them."""

import gc
import os
import signal
import threading
from collections.abc import Iterator, Sequence

from harnessbook.core.errors import HarnessbookError
from harnessbook.review.record import RunHeading
from harnessbook.run_pages.maker import Made, Maker
from harnessbook.run_records import RunJob
from harnessbook.sources.content import Content, read_content
from harnessbook.sources.project import Project

# Starting a worker takes about as long as this many runs.
RUNS_PER_WORKER = 40
_MOST_WORKERS = 32

Task = tuple[RunJob, int]  # A run, and its place among the headings.


def make_all(
    content: Content, headings: Sequence[RunHeading], tasks: Sequence[Task]
) -> Iterator[Made]:
    """In the order of `tasks`."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = min(cores or 1, len(tasks) // RUNS_PER_WORKER, _MOST_WORKERS)
    if workers > 1:
        yield from _in_workers(content.project, headings, tasks, workers)
    elif tasks:
        maker = Maker(content, headings)
        yield from (maker.make(*task) for task in tasks)


def _in_workers(
    project: Project, headings: Sequence[RunHeading], tasks: Sequence[Task], workers: int
) -> Iterator[Made]:
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # `spawn` works on every system, and is safe beside a server's threads.
    arguments = (project, headings, gc.get_threshold())
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _Worker.start, arguments)
    try:
        yield from pool.map(_Worker.make, tasks, chunksize=10)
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
    """The state of one worker process."""

    maker: Maker

    @classmethod
    def start(
        cls, project: Project, headings: Sequence[RunHeading], thresholds: tuple[int, int, int]
    ) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent reports an interruption.
        threading.Thread(target=_end_with_parent, daemon=True).start()
        gc.set_threshold(*thresholds)
        cls.maker = Maker(read_content(project), headings)

    @classmethod
    def make(cls, task: Task) -> Made:
        return cls.maker.make(*task)
