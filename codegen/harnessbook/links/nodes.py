"""What can be linked to, and the links between them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

Kind = Literal["adr", "schema", "agent", "command", "setting", "run", "doc", "part"]
Address = tuple[str, str]  # Page and anchor: the same for a node in every process.
_LONGEST_SHOWN = 300


@dataclass(eq=False, slots=True)
class Node:
    """`label` is the short name and `title` says more. A `part` belongs to one run's plan."""

    kind: Kind
    key: str
    label: str
    title: str
    status: str | None
    page: str
    anchor: str = ""

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.key}"

    @property
    def address(self) -> Address:
        return self.page, self.anchor

    @property
    def full_name(self) -> str:
        if self.title in ("", self.label):
            return _cut(self.label)
        return f"{_cut(self.label)}: {_cut(self.title)}"

    @property
    def hover(self) -> str:
        return f"{self.full_name} ({_cut(self.status)})" if self.status else self.full_name


def _cut(text: str) -> str:
    """Every link repeats it, so an endless title would make a page grow with its square."""
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"


class Edge(NamedTuple):
    """`anchor` is the heading or row of the source's page where the link stands."""

    source: Node
    target: Node
    anchor: str = ""


class Backlinks:
    def __init__(self, edges: Iterable[Edge]) -> None:
        self.edges = [edge for edge in dict.fromkeys(edges) if edge.source is not edge.target]
        self._by_page: dict[str, list[Edge]] = {}
        for edge in self.edges:
            if edge.source.page != edge.target.page:
                self._by_page.setdefault(edge.target.page, []).append(edge)

    def to_page(self, page: str) -> list[Edge]:
        """The first link from each other page, in the order of the edges."""
        first: dict[str, Edge] = {}
        for edge in self._by_page.get(page, ()):
            first.setdefault(edge.source.page, edge)
        return list(first.values())
