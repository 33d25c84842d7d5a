"""Times the runs index, its filter and search in Chromium, on a site that is already built.

Run from the repository's root:  python -m benchmarks.browsing SITE
"""

import argparse
import shutil
import statistics
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

_ROUNDS = 5
_STATUS = "#hb-run-list [role=status]"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    site = parser.parse_args().site.resolve()
    # The longest id is no part of another.
    run_id = max((path.stem for path in (site / "runs").glob("*.html")), key=len)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        rounds = [one_visit(browser.new_page(), site, run_id) for _ in range(_ROUNDS)]
    for step in rounds[0]:
        print(f"{step}: {statistics.median(times[step] for times in rounds):.2f} s")


def one_visit(page, site, run_id):
    def until(selector, action, *arguments):
        start = time.perf_counter()
        action(*arguments)
        page.wait_for_function("s => document.querySelector(s)", arg=selector, polling=10)
        return time.perf_counter() - start

    index, link = (site / "runs/index.html").as_uri(), f"a[href*='{run_id}']"
    only_row = f".hb-runs tbody tr:only-child {link}"
    search = page.get_by_role("textbox", name="Search")

    def type_in_search():
        search.click()
        search.fill(run_id[:-1])
        search.press(run_id[-1])  # Material listens for keys.

    times = {
        "open the index": until(f"{_STATUS}:not(:empty)", page.goto, index),
        "filter it": until(only_row, page.get_by_role("searchbox").fill, run_id),
        "search": until(f".md-search-result {link}", type_in_search),
    }
    page.close()
    return times


if __name__ == "__main__":
    main()
