"""Runs a program as a user would, and measures it."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

PROGRAMS = Path(sys.executable).parent
_SAMPLE_SECONDS = 0.2


class Cost(NamedTuple):
    """`megabytes` is the peak of all its processes together, and is missed by a short run."""

    seconds: float
    megabytes: float

    def __str__(self):
        memory = f", {self.megabytes:.0f} MB" if self.seconds > 5 * _SAMPLE_SECONDS else ""
        return f"{self.seconds:.2f} s{memory}"


def measure(folder, program, *arguments):
    """Our cache is `folder/cache`."""
    environment = os.environ | {"HARNESSBOOK_CACHE_DIR": str(folder / "cache")}
    sizes, done = [0], threading.Event()

    def sample():
        while not done.wait(_SAMPLE_SECONDS):
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                family = (parent, *parent.children(recursive=True))
                sizes.append(sum(each.memory_info().rss for each in family))

    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            [PROGRAMS / program, *arguments],
            cwd=folder,
            env=environment,
            stdout=output,
            stderr=output,
        )
        threading.Thread(target=sample, daemon=True).start()
        code = process.wait()
        seconds = time.perf_counter() - start
        done.set()
        if code > ("check" in arguments or "diff" in arguments):
            output.seek(0)
            sys.exit(output.read().decode())
    return Cost(seconds, max(sizes) / 2**20)
