"""The stages of a build, in order: read, judge, link, check, render, write."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from harnessbook.checks.project import project_findings, run_findings
from harnessbook.core.findings import Finding, in_order
from harnessbook.core.ledger import Ledger
from harnessbook.core.workers import Progress, quietly
from harnessbook.core.writes import OutputFolder
from harnessbook.links.documents import Linked
from harnessbook.output.page_files import PageFiles
from harnessbook.pages.site import Site, make_site
from harnessbook.run_pages.cache import RunCache
from harnessbook.run_pages.reviews import review_runs
from harnessbook.run_records import RunJob, local_runs
from harnessbook.sources.content import read_content
from harnessbook.sources.project import Project


@dataclass(frozen=True)
class Built:
    """`findings` are the project's, and the faults in its runs' files."""

    site: Site
    linked: Linked
    findings: list[Finding]
    cache: RunCache


def build_site(
    project: Project,
    out: Path,
    command: str,
    files_of: Callable[[Site], PageFiles],
    progress: Progress = quietly,
) -> Built:
    project.refuse_output_in_sources(out)
    folder = OutputFolder(out, command)
    built = local_pages(project, progress)
    files = files_of(built.site)
    with built.cache.memo(command) as marks:
        folder.replace(files, Ledger(files.recipe, marks))
    return built


def local_pages(project: Project, progress: Progress = quietly) -> Built:
    return make_pages(project, local_runs(project), str(project.root), progress)


def make_pages(
    project: Project, jobs: Sequence[RunJob], cache_name: str, progress: Progress
) -> Built:
    """Builds that give one `cache_name` share their finished runs."""
    content = read_content(project)
    content.require_something("show", besides=bool(jobs))
    cache = RunCache(cache_name, len(jobs))
    runs, catalog = review_runs(content, jobs, cache, progress)
    records = [run.record for run in runs]
    linked = Linked(catalog)
    findings = project_findings(linked)
    with cache.memo("examples") as examples:
        site = make_site(linked, runs, findings, examples)
    return Built(site, linked, in_order([*findings, *run_findings(records, project)]), cache)
