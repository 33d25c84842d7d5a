"""The stages of a check: a build's, without the pages."""

from harnessbook.checks.project import blocking_findings, project_findings, run_findings
from harnessbook.core.findings import Finding, in_order
from harnessbook.links.catalog import Catalog
from harnessbook.links.documents import Linked
from harnessbook.run_records import judge_runs
from harnessbook.sources.content import read_content
from harnessbook.sources.project import Project


def check_project(project: Project, *, with_runs: bool) -> list[Finding]:
    content = read_content(project)
    content.require_something("check", besides=project.runs is not None)
    findings = project_findings(Linked(Catalog(content)))
    for record in judge_runs(project, content.schemas) if with_runs else ():
        findings += [*run_findings([record], project), *blocking_findings([record], project)]
    return in_order(findings)
