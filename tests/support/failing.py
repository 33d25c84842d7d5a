"""The command line in a process of its own, with one fault injected.

    python -m tests.support.failing FAULT N ARGUMENTS...

`kill` and `full` strike at the Nth change to the disk. `worker` kills each worker at its Nth run.
"""

import errno
import os
import signal
import subprocess
import sys
from itertools import count
from multiprocessing import parent_process

from tests.support.corpus import REPO

_CHANGES = ("os.rename", "os.remove", "os.mkdir", "os.rmdir")


def start(fault, step, *arguments):
    command = [sys.executable, "-m", "tests.support.failing", fault, step, *arguments]
    return subprocess.Popen(list(map(str, command)), cwd=REPO, stderr=subprocess.PIPE, text=True)


def run(fault, step, *arguments):
    """The exit code and the messages."""
    process = start(fault, step, *arguments)
    messages = process.communicate(timeout=120)[1]
    return process.returncode, messages


def _strike_at(fault, step, folder):
    steps = count(1)

    def audit(event, arguments):
        opens = event == "open" and "w" in (arguments[1] or "")
        counts = opens or (event in _CHANGES and fault == "kill")
        if counts and str(arguments[0]).startswith(folder) and next(steps) == step:
            if fault == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), arguments[0])

    sys.addaudithook(audit)


def _lose_workers(step):
    from harnessbook.core import workers
    from harnessbook.run_pages import maker

    workers.RUNS_PER_WORKER, os.sched_getaffinity = 1, lambda _: {0, 1, 2}
    make, steps = maker.Maker.make, count(1)

    def dying(*arguments):
        if parent_process() and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)
        return make(*arguments)

    maker.Maker.make = dying


# A worker that is not forked imports this module anew, under this name.
if __name__ in ("__main__", "__mp_main__"):
    fault, step, *arguments = sys.argv[1:]
    if fault == "worker":
        _lose_workers(int(step))
    else:
        _strike_at(fault, int(step), arguments[arguments.index("--root") + 1])
    if __name__ == "__main__":
        from harnessbook.cli import main

        main(arguments)
