"""The section that ends each page: what refers to it."""

from collections.abc import Sequence

from harnessbook.core.wording import shorten
from harnessbook.links.nodes import Edge
from harnessbook.pages.page import Section
from harnessbook.pages.parts import common
from harnessbook.pages.writer import Writer

MOST_PER_KIND = 12

_TITLES = {
    "doc": "Documents",
    "adr": "Decisions",
    "schema": "Schemas",
    "agent": "Agents",
    "run": "Runs",
}


def backlinks_section(edges: Sequence[Edge], writer: Writer) -> Section:
    groups = []
    for kind, title in _TITLES.items():
        if found := [edge for edge in edges if edge.source.kind == kind]:
            links = [
                writer.link(edge.source, _name(edge), edge.anchor) for edge in found[:MOST_PER_KIND]
            ]
            groups.append((title, links, len(found) - len(links)))
    return Section("hb-backlinks", "Referenced by", common.backlinks(groups), searchable=False)


def _name(edge: Edge) -> str:
    node = edge.source
    return shorten(node.full_name, 90) if node.kind in ("adr", "run") else node.label
