"""Times `harnessbook serve` from saving a file to its new text in Chromium.

Run from the repository's root:  python -m benchmarks.preview [HARNESS_PROJECT] [--runs 1000]
"""

import argparse
import os
import shutil
import statistics
import tempfile
import time
from itertools import count
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.runs import RunMaker, write_run
from benchmarks.site import CORPUS
from harnessbook.sources.runs import SETTLING_NANOSECONDS
from tests.support.previews import Served

_SAVES = 7
_IDLE_SECONDS = 10
# A path in the harness, its text with a place for a mark, and its page.
_EDITS = {
    "an ADR": ("docs/adrs/9000-timed.md", "# ADR 9000: {}\n", "adrs/9000-timed.html"),
    "a schema": ("specs/timed.schema.json", '{{"title": "{}"}}', "schemas/timed.html"),
    "a schema of every run": (
        "specs/steer-state.schema.json",
        '{{"title": "{}"}}',
        "schemas/steer-state.html",
    ),
    "a run's file": ("runs/timed/run-context.yaml", "task_summary: {}\n", "runs/timed.html"),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path, nargs="?", default=CORPUS)
    parser.add_argument("--runs", type=int, default=1000)
    options = parser.parse_args()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for runs in (5, options.runs):
            with tempfile.TemporaryDirectory() as name:
                print(f"With {runs:,} runs")
                time_preview(Path(name), options.project, runs, page)


def time_preview(folder, source, runs, page):
    os.environ["HARNESSBOOK_CACHE_DIR"] = str(folder / "cache")
    project = shutil.copytree(source, folder / "project", copy_function=shutil.copyfile)
    harness, maker = project / ".pi/harness", RunMaker(seed=3)
    for run_id, files in (maker.run() for _ in range(runs)):
        write_run(harness / "runs" / run_id, files)
    (harness / "runs/timed").mkdir()
    for path, text, _ in _EDITS.values():
        (harness / path).write_text(text.format("Unsaved"))
    time.sleep(SETTLING_NANOSECONDS / 10**9)
    with Served(project) as served:
        marks = (f"Save{number:02}" for number in count())  # Sidebars show other pages' marks.
        for title, (path, text, address) in _EDITS.items():
            page.goto(served.url + address)
            times = [reload(page, harness / path, text, next(marks)) for _ in range(_SAVES)]
            print(f"  {title}: {statistics.median(times):.2f} s, at most {max(times):.2f} s")
        server = next(p for p in psutil.Process().children() if "serve" in p.cmdline())
        before = sum(server.cpu_times()[:2])
        time.sleep(_IDLE_SECONDS)
        used, size = sum(server.cpu_times()[:2]) - before, server.memory_info().rss / 2**20
        print(f"  idle for {_IDLE_SECONDS} s: {used:.2f} s of CPU, {size:.0f} MB")
        page.goto("about:blank")


def reload(page, path, text, mark):
    start = time.perf_counter()
    path.write_text(text.format(mark))
    page.wait_for_function("m => document.body?.textContent.includes(m)", arg=mark, polling=10)
    seconds = time.perf_counter() - start
    time.sleep(0.5)  # Lets the page finish loading.
    return seconds


if __name__ == "__main__":
    main()
