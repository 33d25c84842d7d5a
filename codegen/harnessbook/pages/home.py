"""The home page: what is here, the latest runs, recent decisions and health."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from harnessbook.core.findings import Finding
from harnessbook.links.documents import Linked
from harnessbook.pages import adrs, health
from harnessbook.pages.badges import badge
from harnessbook.pages.page import Page, Section, Tab
from harnessbook.pages.parts import common, join
from harnessbook.pages.runs import index as runs_index
from harnessbook.pages.writer import Writer
from harnessbook.review.record import RunRecord

PAGE = "index.html"

_MOST_LISTED = 5


def home_page(
    tabs: Sequence[Tab], findings: Sequence[Finding], records: Sequence[RunRecord], linked: Linked
) -> Page:
    writer = Writer(linked, PAGE)
    content = linked.catalog.content
    name = linked.catalog.site_name
    sections = [Section("", name, _cards(tabs, len(records), writer), 1, searchable=False)]

    def add(anchor: str, title: str, body: str, page: str, more: str) -> None:
        sections.append(
            Section(anchor, title, join([body, common.more(page, more)]), searchable=False)
        )

    if records:
        table = runs_index.runs_table(records[:_MOST_LISTED], writer)
        add("runs", "Latest runs", table, runs_index.INDEX, "All runs")
    if content.adrs and content.adrs.records:
        # The sort is stable, so records with one date, or none, stay in number order.
        recent = sorted(content.adrs.records, key=lambda adr: adr.date or "")[
            : -_MOST_LISTED - 1 : -1
        ]
        add(
            "decisions",
            "Recent decisions",
            adrs.adr_table(recent, writer),
            adrs.INDEX,
            "All decisions",
        )
    add("health", "Health", _health(findings, writer), health.PAGE, "All findings")
    return writer.finish(name, sections)


def _cards(tabs: Sequence[Tab], runs: int, writer: Writer) -> Markup:
    catalog = writer.catalog
    about = {
        "Practice map": (
            str(len(catalog.commands) or ""),
            "Commands, their steps and who acts in them",
        ),
        "Decisions": ("", "Why things are the way they are"),
        "Schemas": ("", "Every field, with its constraints and an example"),
        "Agents": ("", "What each agent does, and where it is used"),
        "Settings": (f"{len(catalog.settings):,}", "Environment variables and their defaults"),
        "Documents": ("", "The project's other Markdown files"),
        "Runs": (f"{runs:,}", "A review of each plan, and what came of it"),
    }
    cards = [
        (
            tab.page,
            f"{len(tab.entries):,}" if tab.entries else about[tab.title][0],
            tab.title,
            about[tab.title][1],
        )
        for tab in tabs
        if tab.title in about
    ]
    return Markup(common.cards(cards))


def _health(findings: Sequence[Finding], writer: Writer) -> Markup:
    kinds = Counter(
        (finding.severity, finding.rule) for finding in findings if finding.severity != "note"
    )
    link = Markup('<a href="{}">{}</a>')
    rows = [
        (
            badge(severity),
            link.format(writer.to(health.PAGE, rule), health.rule_title(rule)),
            str(number),
        )
        for (severity, rule), number in list(kinds.items())[:_MOST_LISTED]
    ]
    table = (
        common.table(["Severity", "Kind of fault", "Count"], rows, style="hb-findings")
        if rows
        else ""
    )
    return join([common.byline([health.tally([finding.severity for finding in findings])]), table])
