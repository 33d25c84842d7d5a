"""Spreads the work on many runs over the cores, once there are enough of them."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from harnessbook.core.errors import HarnessbookError

# Starting a worker can take about as long as this many runs.
RUNS_PER_WORKER = 40
_MOST_WORKERS = 32
_RUNS_PER_BATCH = 8
_GLANCES_PER_RUN = 50

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

# Passes on the results, given how many there will be; it may show a bar meanwhile.
Progress = Callable[[Iterable[Any], int], Iterable[Any]]


def quietly(results: Iterable[_Result], _total: int) -> Iterable[_Result]:
    return results


def spread(
    work: Callable[[_Task], _Result], tasks: Sequence[_Task], progress: Progress = quietly
) -> Iterable[_Result]:
    """As `map`, for work like judging a run. `work` goes to each worker once, perhaps pickled."""
    return progress(_spread(work, tasks, tasks_per_run=1), len(tasks))


def spread_glances(work: Callable[[_Task], _Result], tasks: Sequence[_Task]) -> Iterable[_Result]:
    """As `spread`, for work so light that only thousands of tasks are worth a worker."""
    return _spread(work, tasks, _GLANCES_PER_RUN)


def _spread(
    work: Callable[[_Task], _Result], tasks: Sequence[_Task], tasks_per_run: int
) -> Iterator[_Result]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = min(cores or 1, len(tasks) // (RUNS_PER_WORKER * tasks_per_run), _MOST_WORKERS)
    if workers < 2:
        yield from map(work, tasks)
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # A fork starts at once, but is safe only on Linux, and not beside a server's threads.
    may_fork = sys.platform == "linux" and threading.active_count() == 1
    context = get_context("fork") if may_fork else get_context("spawn")
    with _interrupts_held() as stop_if_interrupted:
        pool = ProcessPoolExecutor(workers, context, _Worker.start, (work, gc.get_threshold()))
        try:
            for result in pool.map(_Worker.do, tasks, chunksize=_RUNS_PER_BATCH * tasks_per_run):
                stop_if_interrupted()
                yield result
        except BrokenProcessPool as error:
            stop_if_interrupted()
            raise HarnessbookError(
                "A worker process died, perhaps for lack of memory; nothing was written."
            ) from error
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[Callable[[], None]]:
    """A pool that is interrupted while it starts or shuts down can wait for ever."""
    interrupts: list[int] = []

    def stop_if_interrupted() -> None:
        if interrupts:
            raise KeyboardInterrupt

    in_main = threading.current_thread() is threading.main_thread()
    with ExitStack() as stack:
        if in_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            stack.callback(signal.signal, signal.SIGINT, signal.default_int_handler)
            signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
        yield stop_if_interrupted
    stop_if_interrupted()


class _Worker:
    """The state of one worker process."""

    work: Callable[[Any], Any]

    @classmethod
    def start(cls, work: Callable[[Any], Any], thresholds: tuple[int, int, int]) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent reports an interruption.
        threading.Thread(target=_end_with_parent, daemon=True).start()
        gc.set_threshold(*thresholds)
        cls.work = work

    @classmethod
    def do(cls, task: Any) -> Any:
        try:
            return cls.work(task)
        except HarnessbookError as error:
            raise HarnessbookError(str(error)) from None  # Not every kind of it can be pickled.


def _end_with_parent() -> None:
    """A worker whose parent was killed would wait for work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
