"""Gathers the findings of all the rules."""

from collections.abc import Iterable

from harnessbook.checks.agents import agent_findings
from harnessbook.checks.decisions import decision_findings
from harnessbook.checks.references import reference_findings
from harnessbook.core.findings import Finding, in_order
from harnessbook.links.documents import Linked
from harnessbook.review.record import RunRecord


def project_findings(linked: Linked) -> list[Finding]:
    content = linked.catalog.content
    findings = [*content.faults, *reference_findings(linked)]
    if content.adrs:
        findings += decision_findings(content.adrs)
    if content.manifest:
        findings += agent_findings(content.manifest)
    return in_order(findings)


def run_findings(records: Iterable[RunRecord]) -> list[Finding]:
    return [Finding(**finding) for record in records for finding in record["findings"]]
