"""Makes every page of a project's site, and ends each with its backlinks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from harnessbook.core.findings import Finding
from harnessbook.core.memo import Memo
from harnessbook.links.catalog import PRACTICE_MAP_PAGE, SETTINGS_PAGE
from harnessbook.links.documents import Linked
from harnessbook.links.nodes import Backlinks, Edge, Node
from harnessbook.links.paths import href
from harnessbook.pages import health, home
from harnessbook.pages.adrs import adr_pages, adrs_tab
from harnessbook.pages.agents import agent_pages, agents_tab
from harnessbook.pages.backlinks import backlinks_section
from harnessbook.pages.docs import doc_pages, docs_tab
from harnessbook.pages.page import Page, Tab
from harnessbook.pages.practice_map import practice_map_page
from harnessbook.pages.runs import index as runs_index
from harnessbook.pages.runs.page import ReviewedRun
from harnessbook.pages.schemas import schema_pages, schemas_tab
from harnessbook.pages.settings import settings_page
from harnessbook.pages.writer import Writer


@dataclass(frozen=True)
class Site:
    name: str
    url: str | None
    tabs: tuple[Tab, ...]
    pages: tuple[Page, ...]
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]

    def url_of(self, page: Page) -> str:
        return f"{(self.url or '').rstrip('/')}/{href('', page.path)}"


def make_site(
    linked: Linked, runs: Sequence[ReviewedRun], findings: Sequence[Finding], examples: Memo
) -> Site:
    """`runs` are newest first, as the catalog has them."""
    catalog, content = linked.catalog, linked.catalog.content
    records = [run.record for run in runs]
    tabs = [Tab("Home", home.PAGE)]
    pages: list[Page] = []
    if content.practice_map:
        tabs.append(Tab("Practice map", PRACTICE_MAP_PAGE))
        pages.append(practice_map_page(content.practice_map, linked))
    if content.adrs and content.adrs.records:
        tabs.append(adrs_tab(content.adrs, linked))
        pages += adr_pages(content.adrs, linked)
    if content.schemas and content.schemas.schemas:
        tabs.append(schemas_tab(content.schemas, linked))
        pages += schema_pages(content.schemas, linked, examples)
    if content.manifest:
        tabs.append(agents_tab(linked))
        pages += agent_pages(content.manifest, linked)
    if content.settings:
        tabs.append(Tab("Settings", SETTINGS_PAGE))
        pages.append(settings_page(content.settings, linked))
    if content.docs:
        tabs.append(docs_tab(linked))
        pages += doc_pages(linked)
    if records:
        tabs.append(Tab("Runs", runs_index.INDEX))
        pages.append(runs_index.runs_index_page(runs, linked))
        pages += (run.page for run in runs)
    tabs.append(Tab("Health", health.PAGE))
    pages.append(health.health_page(findings, records, linked))
    pages.insert(0, home.home_page(tabs, findings, records, linked))

    nodes = {node.address: node for node in catalog.nodes}
    edges = [edge for doc in linked.docs.values() for edge in doc.edges]
    edges += (Edge(nodes[page.path, ""], nodes[cited]) for page in pages for cited in page.cites)
    backlinks = Backlinks(edges)
    for index, page in enumerate(pages):
        if (page.path, "") in nodes:
            section = backlinks_section(backlinks.to_page(page.path), Writer(linked, page.path))
            pages[index] = replace(page, sections=(*page.sections, section))
    return Site(
        catalog.site_name,
        content.project.site_url,
        tuple(tabs),
        tuple(pages),
        tuple(catalog.nodes),
        tuple(backlinks.edges),
    )
