"""The health page: every finding about the project, and the runs that have any."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from harnessbook.checks.project import run_findings
from harnessbook.checks.rules import RULES
from harnessbook.core.findings import SEVERITIES, Finding
from harnessbook.core.wording import count
from harnessbook.links.documents import Linked
from harnessbook.pages.badges import badge
from harnessbook.pages.page import Page, Section
from harnessbook.pages.parts import common, join, stack, tag
from harnessbook.pages.writer import Writer
from harnessbook.review.record import RunRecord

PAGE = "health.html"

_MOST_RUNS = 50


def health_page(findings: Sequence[Finding], records: Sequence[RunRecord], linked: Linked) -> Page:
    writer = Writer(linked, PAGE)
    by_rule: dict[str, list[Finding]] = {}
    for finding in findings:
        by_rule.setdefault(finding.rule, []).append(finding)
    lead = "Faults in the decisions, schemas, agents and documents, the gravest first."
    opening = join([common.lead(lead), common.byline([tally([f.severity for f in findings])])])
    sections = [Section("", "Health", opening, 1, searchable=False)]
    for rule, found in by_rule.items():
        rows = [
            (badge(f.severity), stack(writer.sentence(f.message), _place(f, writer))) for f in found
        ]
        table = common.table(["Severity", "Finding"], rows, style="hb-findings")
        body = join([common.byline([RULES.get(rule, ""), tag("code", rule)]), table])
        sections.append(Section(rule, rule_title(rule), body, searchable=False))
    if runs := _runs(records, writer):
        sections.append(Section("runs", "Runs with findings", runs, searchable=False))
    return writer.finish("Health", sections)


def rule_title(rule: str) -> str:
    return rule.replace("-", " ").capitalize().replace("adr", "ADR").replace("Adr", "ADR")


def tally(severities: Sequence[str]) -> Markup:
    """`2 errors`, `1 warning` and so on, as badges."""
    counts = Counter(severities)
    tones = dict(zip(SEVERITIES, ("bad", "warn", "info"), strict=True))
    badges = [
        badge(count(counts[name], name), tone) for name, tone in tones.items() if counts[name]
    ]
    return join(badges, " ") or badge("no findings", "good")


def _place(finding: Finding, writer: Writer) -> Markup:
    node = writer.catalog.files.get(finding.path)
    page = writer.link(node) if node else ""
    return Markup(common.muted(join([page, writer.source(finding.path, finding.line)], " · ")))


def _runs(records: Sequence[RunRecord], writer: Writer) -> Markup:
    project, code = writer.catalog.content.project, Markup("<code>{}</code>")
    found = (run_findings([record], project) for record in records)
    pairs = [pair for pair in zip(writer.catalog.runs, found, strict=True) if pair[1]]
    if not pairs:
        return Markup()
    rows = [
        (
            writer.link(node, anchor="findings"),
            tally([finding.severity for finding in findings]),
            join(map(code.format, sorted({finding.rule for finding in findings})), " "),
        )
        for node, findings in pairs[:_MOST_RUNS]
    ]
    cut = f" The newest {_MOST_RUNS} are listed." if len(pairs) > _MOST_RUNS else ""
    lead = (
        f"{len(pairs):,} of {count(len(records), 'run')}. Each run's page gives the details.{cut}"
    )
    return join([tag("p", lead), common.table(["Run", "Findings", "Rules"], rows)])
