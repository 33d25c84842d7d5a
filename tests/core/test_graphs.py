"""The graph code against brute force, on seeded random graphs."""

import random
from itertools import pairwise, product

import pytest

from harnessbook.core.graphs import Reach, components, cycles, dependency_order, longest_chain


def random_graph(seed, *, acyclic):
    rng = random.Random(seed)
    names = [f"n{i}" for i in range(rng.randint(1, 9))]
    density = rng.random() * (0.6 if acyclic else 0.3)
    needs = {
        name: [other for other in (names[:i] if acyclic else names) if rng.random() < density]
        for i, name in enumerate(names)
    }
    return {
        name: rng.sample(needs[name], len(needs[name])) for name in rng.sample(names, len(names))
    }


def closure(graph):
    reach = {(a, b) for a in graph for b in graph[a]}
    for via, a, b in product(graph, repeat=3):
        if (a, via) in reach and (via, b) in reach:
            reach.add((a, b))
    return reach


def depth(graph, node):
    return 1 + max((depth(graph, need) for need in graph[node]), default=0)


@pytest.mark.parametrize("start", range(0, 400, 100))
def test_components_and_cycles(start):
    for graph in (random_graph(seed, acyclic=False) for seed in range(start, start + 100)):
        reach = closure(graph)
        tangles = {frozenset({a} | {b for b in graph if {(a, b), (b, a)} <= reach}) for a in graph}
        assert set(map(frozenset, components(graph))) == tangles
        found = cycles(graph)
        assert len(found) == sum((min(t), min(t)) in reach for t in tangles)
        assert all(b in graph[a] for loop in found for a, b in pairwise([*loop, loop[0]]))


@pytest.mark.parametrize("start", range(0, 400, 100))
def test_order_reach_and_longest_chain(start):
    for graph in (random_graph(seed, acyclic=True) for seed in range(start, start + 100)):
        reach, order = closure(graph), dependency_order(graph)
        chain = longest_chain(graph, order)
        assert sorted(order) == sorted(graph)
        assert all(order.index(need) < order.index(node) for node, need in reach)
        found = Reach(graph)
        assert {pair for pair in product(graph, repeat=2) if found.needs(*pair)} == reach
        assert len(chain) == max(depth(graph, node) for node in graph)
        assert all(before in graph[after] for before, after in pairwise(chain))


def test_ties_go_to_what_is_listed_first():
    assert longest_chain({"a": [], "b": [], "c": ["b", "a"], "d": ["a"]}, "abcd") == ["b", "c"]
