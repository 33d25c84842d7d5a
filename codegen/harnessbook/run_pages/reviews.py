"""Gives every run's record and page, and makes only those that the cache lacks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from harnessbook.core.workers import Progress, quietly, spread
from harnessbook.links.catalog import Catalog
from harnessbook.pages.runs.page import ReviewedRun
from harnessbook.review.record import RunHeading, RunRecord
from harnessbook.review.timing import recency
from harnessbook.run_pages.cache import RunCache
from harnessbook.run_pages.maker import Made, Maker
from harnessbook.run_pages.setting import Setting
from harnessbook.run_records import RunJob
from harnessbook.sources.content import Content


@dataclass(frozen=True)
class _Making:
    """What a worker needs. Each makes a catalog of its own."""

    content: Content
    headings: Sequence[RunHeading]
    cache: RunCache

    @cached_property
    def _maker(self) -> Maker:
        return Maker(Catalog(self.content, self.headings))

    def __call__(self, task: tuple[RunJob, int]) -> Made:
        return self.cache.make(self._maker, *task)


def review_runs(
    content: Content, jobs: Sequence[RunJob], cache: RunCache, progress: Progress = quietly
) -> tuple[list[ReviewedRun], Catalog]:
    """The latest first, as the catalog has them.

    A link to a run shows its task and verdict, which are known only once it is judged. So a page
    that names such a run is made twice.
    """
    cache.keep_only(jobs)
    made = cache.load(jobs, Setting(content))

    def make(order: Sequence[RunJob], wanted: Callable[[RunJob, int], bool]) -> None:
        if tasks := [(job, place) for place, job in enumerate(order) if wanted(job, place)]:
            results = spread(_Making(content, headings(order), cache), tasks, progress)
            made.update(zip((job for job, _ in tasks), results, strict=True))

    def headings(order: Sequence[RunJob]) -> list[RunHeading]:
        return [_heading(made[job].run.record) if job in made else _unjudged(job) for job in order]

    make(jobs, lambda job, _: job not in made)
    latest_first = sorted(jobs, key=lambda job: _recency(made[job].run.record), reverse=True)
    catalog = Catalog(content, headings(latest_first))
    make(latest_first, lambda job, place: not made[job].fits(catalog, catalog.runs[place]))

    runs = []
    for place, job in enumerate(latest_first):
        run, packed = made[job].run, cache.packed(made[job], job, catalog, place)
        runs.append(run._replace(page=replace(run.page, packed=packed)))
    return runs, catalog


def _recency(record: RunRecord) -> tuple[str, str, str]:
    return recency(record["run_id"], record["time"])


def _heading(record: RunRecord) -> RunHeading:
    return RunHeading(run_id=record["run_id"], task=record["task"], verdict=record["verdict"])


def _unjudged(job: RunJob) -> RunHeading:
    return RunHeading(run_id=job.run_id, task="", verdict="unknown")
