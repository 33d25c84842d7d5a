"""The stages of a check: a build's, without the pages."""

from functools import partial

from harnessbook.checks.project import blocking_findings, project_findings, run_findings
from harnessbook.core.findings import Finding, in_order
from harnessbook.core.workers import Progress, quietly, spread
from harnessbook.links.catalog import Catalog
from harnessbook.links.documents import Linked
from harnessbook.review.contracts import Contracts
from harnessbook.run_records import LocalRun, local_runs
from harnessbook.sources.content import read_content
from harnessbook.sources.project import Project


def check_project(
    project: Project, *, with_runs: bool, progress: Progress = quietly
) -> list[Finding]:
    content = read_content(project)
    content.require_something("check", besides=project.runs is not None)
    findings = project_findings(Linked(Catalog(content)))
    work = partial(_findings_of, project, Contracts(content.schemas))
    for found in spread(work, local_runs(project) if with_runs else [], progress):
        findings += found
    return in_order(findings)


def _findings_of(project: Project, contracts: Contracts, run: LocalRun) -> list[Finding]:
    records = [run.record(contracts)]
    return [*run_findings(records, project), *blocking_findings(records, project)]
