"""The stages of a build, in order: read, judge, link, check, render, write."""

from dataclasses import dataclass
from pathlib import Path

from harnessbook.checks.project import project_findings, run_findings
from harnessbook.core.findings import Finding, in_order
from harnessbook.core.writes import OutputFolder
from harnessbook.links.catalog import Catalog
from harnessbook.links.documents import Linked
from harnessbook.output.site import site_files
from harnessbook.pages.site import make_site
from harnessbook.run_records import judge_runs
from harnessbook.sources.content import read_content
from harnessbook.sources.project import Project


@dataclass(frozen=True)
class Built:
    pages: int
    findings: list[Finding]


def build_site(project: Project, out: Path) -> Built:
    project.refuse_output_in_sources(out)
    folder = OutputFolder(out)
    content = read_content(project)
    records = judge_runs(project, content.schemas)
    content.require_something("publish", besides=bool(records))
    linked = Linked(Catalog(content, records))
    findings = project_findings(linked)
    site = make_site(linked, records, findings)
    folder.replace(site_files(site))
    return Built(len(site.pages), in_order([*findings, *run_findings(records, project)]))
