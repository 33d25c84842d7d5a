"""Spreads runs over the cores, once there are enough of them."""

import gc
import os
import signal
import threading
from collections import deque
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
_RUNS_PER_BATCH = 4
_BATCHES_AHEAD = 3

Task = tuple[RunJob, int]  # A run, and its place among the headings.
Done = tuple[int, Made]  # That place, and the result.


def make_all(
    content: Content, headings: Sequence[RunHeading], tasks: Sequence[Task]
) -> Iterator[Done]:
    """In no set order. This process counts as one of the workers."""
    if not tasks:
        return
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = min(cores or 1, len(tasks) // RUNS_PER_WORKER, _MOST_WORKERS)
    if workers > 1:
        yield from _with_others(content, headings, tasks, workers - 1)
    else:
        yield from _make(Maker(content, headings), tasks)


def _make(maker: Maker, tasks: Sequence[Task]) -> Iterator[Done]:
    return ((place, maker.make(job, place)) for job, place in tasks)


def _with_others(
    content: Content, headings: Sequence[RunHeading], tasks: Sequence[Task], others: int
) -> Iterator[Done]:
    """This process keeps the others supplied, and makes a batch itself instead of waiting."""
    from concurrent.futures import Future
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # `spawn` works on every system, and is safe beside a server's threads.
    arguments = (content.project, headings, gc.get_threshold())
    pool = ProcessPoolExecutor(others, get_context("spawn"), _Worker.start, arguments)
    try:
        starts = range(0, len(tasks), _RUNS_PER_BATCH)
        batches = [tasks[start : start + _RUNS_PER_BATCH] for start in starts]
        sent: deque[Future[list[Done]]] = deque()
        maker = Maker(content, headings)
        while batches or sent:
            if batches and len(sent) < _BATCHES_AHEAD * others:
                sent.append(pool.submit(_Worker.make, batches.pop()))
            elif batches and not sent[0].done():
                yield from _make(maker, batches.pop())
            else:
                yield from sent.popleft().result()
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
    def make(cls, tasks: Sequence[Task]) -> list[Done]:
        return list(_make(cls.maker, tasks))
