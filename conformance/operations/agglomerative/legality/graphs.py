"""Replay of a tree built under a graph: only clusters that an edge joins may merge."""

from collections.abc import Iterator
from itertools import combinations, islice, product

import numpy as np

from conformance.operations.agglomerative.legality.cluster_graph import ClusterGraph
from conformance.operations.agglomerative.legality.definitions import distances_from
from conformance.operations.agglomerative.legality.merges import step_fault
from conformance.operations.agglomerative.structure import Children
from conformance.protocol.case import Request, Tolerance

Edge = tuple[int, int]

MOST_BRIDGINGS = 256
"""How many ways of breaking ties between bridges are tried. No shipped case has more."""


def graph_fault(
    problem: Request, children: Children, heights: list[float], tolerance: Tolerance
) -> str | None:
    points = np.array(problem["samples"], dtype=np.float64)
    edges = problem["connectivity"]
    faults = []
    for bridges in islice(product(*bridge_choices(problem, tolerance)), MOST_BRIDGINGS):
        graph = ClusterGraph(points, problem["linkage"], problem["metric"], [*edges, *bridges])
        faults.append(_replay(graph, children, heights, tolerance))
        if faults[-1] is None:
            return None
    return faults[0]


def bridge_choices(problem: Request, tolerance: Tolerance) -> Iterator[list[Edge]]:
    """For each two components of the graph, their nearest pairs of samples."""
    points = np.array(problem["samples"], dtype=np.float64)
    for earlier, later in combinations(_components(len(points), problem["connectivity"]), 2):
        gaps = np.array([distances_from(points, problem["metric"], i, earlier) for i in later])
        nearest = np.argwhere(gaps <= gaps.min() + tolerance.slack(gaps.min()))
        yield [(later[i], earlier[j]) for i, j in nearest]


def _components(n: int, edges: list[list[int]]) -> list[list[int]]:
    members = {i: [i] for i in range(n)}
    for i, j in edges:
        if members[i] is not members[j]:
            smaller, larger = sorted((members[i], members[j]), key=len)
            larger += smaller
            members.update(dict.fromkeys(smaller, larger))
    return sorted(sorted(part) for i, part in members.items() if part[0] == i)


def _replay(
    graph: ClusterGraph, children: Children, heights: list[float], tolerance: Tolerance
) -> str | None:
    for row, (pair, height) in enumerate(zip(children, heights, strict=True)):
        if (apart := graph.apart(*pair)) is None:
            return f"row {row} joins {pair}, which no edge of the graph connects"
        least = min(apart, graph.merge(*pair))
        if fault := step_fault(row, pair, height, apart, least, tolerance):
            return fault
    return None
