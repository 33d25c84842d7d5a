"""The stages of a build, in order: read, judge, link, check, render, write."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from harnessbook.checks.project import project_findings, run_findings
from harnessbook.core.findings import Finding, in_order
from harnessbook.core.writes import OutputFolder
from harnessbook.links.catalog import Catalog
from harnessbook.links.documents import Linked
from harnessbook.output.export import ExportFiles
from harnessbook.output.site import SiteFiles
from harnessbook.pages.site import Site, make_site
from harnessbook.run_records import RunJob, local_runs
from harnessbook.run_workers import review_runs
from harnessbook.sources.content import read_content
from harnessbook.sources.project import Project


@dataclass(frozen=True)
class Built:
    """`findings` are the project's, and the faults in its runs' files."""

    site: Site
    linked: Linked
    findings: list[Finding]


def build_site(
    project: Project, out: Path, files: Callable[[Site], Mapping[str, bytes]] = SiteFiles
) -> Built:
    project.refuse_output_in_sources(out)
    folder = OutputFolder(out)
    built = make_pages(project, local_runs(project))
    folder.replace(files(built.site))
    return built


def export_site(project: Project, out: Path) -> Built:
    return build_site(project, out, ExportFiles)


def make_pages(project: Project, jobs: Sequence[RunJob]) -> Built:
    content = read_content(project)
    content.require_something("publish", besides=bool(jobs))
    runs = review_runs(content, jobs)
    records = [run.record for run in runs]
    linked = Linked(Catalog(content, records))
    findings = project_findings(linked)
    site = make_site(linked, runs, findings)
    return Built(site, linked, in_order([*findings, *run_findings(records, project)]))
