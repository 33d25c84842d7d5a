"""Gives every run's record and page, and makes only those that the cache lacks."""

from collections.abc import Callable, Iterable, Sequence

from harnessbook.links.catalog import Catalog
from harnessbook.pages.runs.page import ReviewedRun
from harnessbook.review.record import RunHeading, RunRecord
from harnessbook.review.timing import recency
from harnessbook.run_pages.maker import Made, setting_of
from harnessbook.run_pages.workers import Done, make_all
from harnessbook.run_records import RunJob
from harnessbook.sources.content import Content

# Fewer are made in less time than a person notices.
FEWEST_CACHED = 20

# Passes on what is made, given how many there will be; it may show a bar meanwhile.
Progress = Callable[[Iterable[Done], int], Iterable[Done]]


def quietly(made: Iterable[Done], _total: int) -> Iterable[Done]:
    return made


def review_runs(
    content: Content, jobs: Sequence[RunJob], cache_name: str, progress: Progress = quietly
) -> list[ReviewedRun]:
    """The latest first."""
    if len(jobs) < FEWEST_CACHED:
        made = _complete(content, jobs, {}, progress)
    else:
        made = _through_cache(content, jobs, cache_name, progress)
    return [made[index].run for index in _latest_first(made)]


def _through_cache(
    content: Content, jobs: Sequence[RunJob], name: str, progress: Progress
) -> dict[int, Made]:
    from harnessbook.run_pages.cache import RunCache

    cache = RunCache(name, setting_of(content))
    keys = [cache.key(job) for job in jobs]
    stored = cache.load(wanted := set(keys))
    known = {index: stored[key] for index, key in enumerate(keys) if key in stored}
    made = _complete(content, jobs, known, progress)
    new = {
        key: made[index]
        for index, key in enumerate(keys)
        if key
        and made[index] is not known.get(index)
        and _was_read(made[index].run.record)
        and key == cache.key(jobs[index])  # Or the run changed while it was read.
    }
    cache.save(new, wanted)
    return made


def _complete(
    content: Content, jobs: Sequence[RunJob], known: dict[int, Made], progress: Progress
) -> dict[int, Made]:
    """By the index of the job.

    A link to a run shows its task and verdict, which are known only once it is judged. So a page
    that names such a run is made twice.
    """
    made = dict(known)

    def make(headings: Sequence[RunHeading], job_at: dict[int, int]) -> None:
        tasks = [(jobs[index], place) for place, index in job_at.items()]
        results = progress(make_all(content, headings, tasks), len(tasks))
        made.update((job_at[place], result) for place, result in results)

    if not jobs:
        return made
    make(
        [
            _heading(made[i].run.record) if i in made else _unjudged(job)
            for i, job in enumerate(jobs)
        ],
        {index: index for index in range(len(jobs)) if index not in made},
    )
    order = _latest_first(made)
    headings = [_heading(made[index].run.record) for index in order]
    catalog = Catalog(content, headings)
    make(
        headings,
        {
            place: i
            for place, i in enumerate(order)
            if not made[i].fits(catalog, catalog.runs[place])
        },
    )
    return made


def _latest_first(made: dict[int, Made]) -> list[int]:
    records = {index: made[index].run.record for index in sorted(made)}
    return sorted(
        records, key=lambda i: recency(records[i]["run_id"], records[i]["time"]), reverse=True
    )


def _heading(record: RunRecord) -> RunHeading:
    return RunHeading(run_id=record["run_id"], task=record["task"], verdict=record["verdict"])


def _unjudged(job: RunJob) -> RunHeading:
    return RunHeading(run_id=job.run_id, task="", verdict="unknown")


def _was_read(record: RunRecord) -> bool:
    """A fault of the disk may pass without any change to the file."""
    return all(finding["rule"] != "unreadable-file" for finding in record["findings"])
