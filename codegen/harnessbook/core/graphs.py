"""Directed graphs as {node: what it needs}. Nothing recurses, so a long chain is safe."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

Graph = Mapping[str, Sequence[str]]


def components(graph: Graph) -> list[list[str]]:
    """The strongly connected components (Tarjan), each after all that it needs."""
    number: dict[str, int] = {}
    lowest: dict[str, int] = {}  # Holds just the nodes whose component is still open.
    open_nodes: list[str] = []
    found: list[list[str]] = []
    for start in graph:
        path = [] if start in number else [(start, iter(graph[start]))]
        while path:
            node, needs = path[-1]
            if node not in number:
                number[node] = lowest[node] = len(number)
                open_nodes.append(node)
            for need in needs:
                if need not in number:
                    path.append((need, iter(graph[need])))
                    break
                if need in lowest:
                    lowest[node] = min(lowest[node], number[need])
            else:
                path.pop()
                if lowest[node] < number[node]:
                    parent = path[-1][0]
                    lowest[parent] = min(lowest[parent], lowest[node])
                    continue
                members: list[str] = []
                while node in lowest:
                    members.append(open_nodes.pop())
                    del lowest[members[-1]]
                found.append(members[::-1])
    return found


def dependency_order(graph: Graph) -> list[str]:
    """Every node, after all that it needs outside its own cycle."""
    return [node for component in components(graph) for node in component]


def cycles(graph: Graph) -> list[list[str]]:
    """One shortest cycle from each tangle: every node needs the next, and the last the first."""
    return [
        _cycle_through(component[0], set(component), graph)
        for component in components(graph)
        if len(component) > 1 or component[0] in graph[component[0]]
    ]


def _cycle_through(start: str, members: set[str], graph: Graph) -> list[str]:
    came_from: dict[str, str] = {}
    queue = deque([start])
    while start not in came_from:
        node = queue.popleft()
        for need in graph[node]:
            if need in members and need not in came_from:
                came_from[need] = node
                queue.append(need)
    backwards = [came_from[start]]
    while backwards[-1] != start:
        backwards.append(came_from[backwards[-1]])
    return backwards[::-1]


def longest_chain(graph: Graph, order: Iterable[str]) -> list[str]:
    """The longest chain of an acyclic graph, given its `dependency_order`.

    Needs come first. Ties go to what is listed first.
    """
    depth: dict[str, int] = {}
    for node in order:
        depth[node] = 1 + max([0, *map(depth.__getitem__, graph[node])])
    chain: list[str] = []
    candidates: Sequence[str] = list(graph)
    while candidates:
        chain.append(max(candidates, key=depth.__getitem__))
        candidates = graph[chain[-1]]
    return chain[::-1]


class Reach:
    """Answers whether one node of an acyclic graph needs another, directly or not."""

    def __init__(self, graph: Graph) -> None:
        self.position = {node: index for index, node in enumerate(dependency_order(graph))}
        self._needs: dict[str, int] = {}  # One bit for each position.
        for node in self.position:
            bits = 0
            for need in graph[node]:
                bits |= self._needs[need] | 1 << self.position[need]
            self._needs[node] = bits

    def needs(self, node: str, other: str) -> bool:
        return bool(self._needs[node] >> self.position[other] & 1)

    def first_dependent_pair(self, nodes: Sequence[str]) -> tuple[str, str] | None:
        """A node that needs another of `nodes`, and that other."""
        bits = sum(1 << self.position[node] for node in set(nodes))
        for node in nodes:
            if self._needs[node] & bits:
                return node, next(other for other in nodes if self.needs(node, other))
        return None
