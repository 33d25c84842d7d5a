"""Gathers the findings of all the rules that the project has not turned off."""

import difflib
import posixpath
from collections.abc import Iterable
from fnmatch import fnmatchcase

from harnessbook.checks.agents import agent_findings
from harnessbook.checks.decisions import decision_findings
from harnessbook.checks.models import model_findings
from harnessbook.checks.references import reference_findings
from harnessbook.checks.rules import RULES
from harnessbook.core.errors import HarnessbookError
from harnessbook.core.findings import Finding, in_order
from harnessbook.links.documents import Linked
from harnessbook.review.record import RunRecord
from harnessbook.sources.project import Project


def project_findings(linked: Linked) -> list[Finding]:
    """About everything but the runs."""
    content = linked.catalog.content
    _refuse_unknown_rules(content.project)
    findings = [*content.faults, *reference_findings(linked), *model_findings(content)]
    if content.adrs:
        findings += decision_findings(content.adrs)
    if content.manifest:
        findings += agent_findings(content.manifest)
    return in_order(_wanted(findings, content.project))


def run_findings(records: Iterable[RunRecord], project: Project) -> list[Finding]:
    """Faults in the runs' files."""
    findings = (
        Finding(f["rule"], f["severity"], posixpath.normpath(f["path"]), f["line"], f["message"])
        for record in records
        for f in record["findings"]
    )
    return _wanted(findings, project)


def blocking_findings(records: Iterable[RunRecord], project: Project) -> list[Finding]:
    """Why plans are blocked."""
    findings = (
        Finding(
            r["rule"],
            "error",
            posixpath.normpath(f"{record['path']}/{r['file']}"),
            r["line"],
            r["message"],
        )
        for record in records
        for r in record["reasons"]
        if r["blocks"]
    )
    return _wanted(findings, project)


def _wanted(findings: Iterable[Finding], project: Project) -> list[Finding]:
    def is_off(finding: Finding) -> bool:
        patterns = (
            posixpath.normpath(p.replace("\\", "/")) for p in project.ignore.get(finding.rule, ())
        )
        # A pattern that names a folder covers all that is in it.
        return any(fnmatchcase(f"{finding.path}/", f"{p.replace('**/', '*')}/*") for p in patterns)

    return [finding for finding in findings if not is_off(finding)]


def _refuse_unknown_rules(project: Project) -> None:
    for rule in sorted(project.ignore.keys() - RULES.keys()):
        close = difflib.get_close_matches(rule, RULES, n=1)
        advice = f"; did you mean `{close[0]}`?" if close else "."
        raise HarnessbookError(f"The config ignores `{rule}`, which is not a rule{advice}")
