"""The decision log: an index with a graph of relations, and a page for each record."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from harnessbook.core.graphs import components
from harnessbook.core.wording import count
from harnessbook.links.documents import Linked
from harnessbook.links.nodes import Node
from harnessbook.pages.badges import badge
from harnessbook.pages.diagrams.graph import MOST_COLUMNS, Group, draw_graph
from harnessbook.pages.diagrams.shapes import Box
from harnessbook.pages.docs import front_matter
from harnessbook.pages.markdown import render_document
from harnessbook.pages.page import Entry, Page, Section, Tab
from harnessbook.pages.parts import DASH, common, fault_banners, join, tag
from harnessbook.pages.writer import Writer
from harnessbook.sources.adr_status import DECLINED, UNDECIDED
from harnessbook.sources.adrs import Adr, AdrLog, Relation

INDEX = "adrs/index.html"

_NO_STATUS = "no status"
_LEGEND = (("hb-line hb-amends", "amends"), ("hb-line hb-supersedes", "supersedes"))


def adrs_tab(log: AdrLog, linked: Linked) -> Tab:
    files = linked.catalog.files
    entries = (Entry(adr.title, files[adr.path].page, number=adr.digits) for adr in log.records)
    return Tab("Decisions", INDEX, tuple(entries))


def adr_pages(log: AdrLog, linked: Linked) -> Iterator[Page]:
    relations: dict[str, list[Relation]] = {}
    for relation in log.relations:
        for path in (relation.earlier, relation.later):
            relations.setdefault(path, []).append(relation)
    yield _index(log, Writer(linked, INDEX))
    for adr in log.records:
        yield _record(
            adr, relations.get(adr.path, []), log, Writer(linked, linked.catalog.files[adr.path])
        )


def adr_table(records: Sequence[Adr], writer: Writer, *, sortable: bool = False) -> Markup:
    rows = [
        (
            adr.digits or DASH,
            writer.link(writer.catalog.files[adr.path], adr.title),
            badge(adr.status) if adr.status else common.muted(_NO_STATUS),
            adr.date or DASH,
        )
        for adr in records
    ]
    return Markup(
        common.table(
            ["Number", "Title", "Status", "Date"], rows, style="hb-adrs", sortable=sortable
        )
    )


def _index(log: AdrLog, writer: Writer) -> Page:
    statuses = sorted({adr.status or _NO_STATUS for adr in log.records})
    opening = [
        common.lead(f"{count(len(log.records), 'architecture decision record')}."),
        common.filter_bar("decisions", "Status", statuses),
        adr_table(log.records, writer, sortable=True),
    ]
    sections = [Section("", "Decisions", join(opening), 1, searchable=False)]
    if log.relations:
        title = "What amends or supersedes what"
        sections.append(Section("relations", title, _graph(log, writer), searchable=False))
    return writer.finish("Decisions", sections)


def _graph(log: AdrLog, writer: Writer) -> Markup:
    """Later records stand above the ones that they change."""
    changed_by: dict[str, list[str]] = {}
    neighbours: dict[str, list[str]] = {}
    kinds = {(r.later, r.earlier): r.kind for r in sorted(log.relations, key=lambda r: r.kind)}
    for later, earlier in kinds:
        changed_by.setdefault(later, [])
        changed_by.setdefault(earlier, []).append(later)
        neighbours.setdefault(later, []).append(earlier)
        neighbours.setdefault(earlier, []).append(later)

    # Small families share a band, so that no arrow is longer than it need be.
    bands: list[list[str]] = []
    used = MOST_COLUMNS
    for family in components(neighbours):
        ends = sum(len(neighbours[path]) == len(changed_by[path]) for path in family)
        breadth = max(ends, sum(not changed_by[path] for path in family), 1)
        if used + breadth > MOST_COLUMNS:
            bands.append([])
            used = 0
        bands[-1] += family
        used += breadth

    def box(node: Node, path: str) -> Box:
        style = "hb-retired" if node.status in ("superseded", "deprecated") else ""
        return Box(path, node.label, node.title, writer.href(node), node.hover, style=style)

    groups = [Group("", [box(writer.catalog.files[path], path) for path in band]) for band in bands]
    drawing = draw_graph(
        groups, changed_by, lambda later, earlier: f"hb-{kinds[later, earlier]}", 230
    )
    legend = [entry for entry in _LEGEND if entry[1] in kinds.values()]
    return join(
        [
            common.legend(legend),
            common.scrolling(common.diagram(drawing, "adrs", "Relations between decisions")),
        ]
    )


def _record(adr: Adr, relations: list[Relation], log: AdrLog, writer: Writer) -> Page:
    files = writer.catalog.files
    banners, changes = [], []
    for relation in relations:
        if relation.earlier == adr.path:
            banners.append(_changed_banner(relation, files[relation.later], writer))
        else:
            verb = f"partly {relation.kind}" if relation.partial else relation.kind
            changes.append(join([verb.capitalize(), writer.cite(files[relation.earlier])], " "))
    status = badge(adr.status) if adr.status else badge(_NO_STATUS, "plain")
    lead = [
        common.byline([status, adr.date, *changes, writer.source(adr.path)]),
        fault_banners(log.findings, files[adr.path].key, writer),
        *banners,
        front_matter(adr.markdown, writer),
    ]
    title = files[adr.path].full_name
    return writer.finish(
        title, render_document(writer.linked.docs[adr.path], writer, title, join(lead))
    )


def _changed_banner(relation: Relation, later: Node, writer: Writer) -> str:
    """A proposal changes nothing yet, and a rejected one never will."""
    if later.status in DECLINED:
        return ""
    verb = "amended" if relation.kind == "amends" else "superseded"
    verb = f"partly {verb}" if relation.partial else verb
    verb = f"would be {verb}" if later.status in UNDECIDED else verb
    status = badge(later.status) if later.status not in (None, "accepted") else ""
    parts = [tag("strong", f"{verb.capitalize()} by"), writer.link(later, later.full_name), status]
    return Markup(common.banner("bad" if verb == "superseded" else "warn", join(parts, " ")))
