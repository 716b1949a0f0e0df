"""Replay of a tree built under a graph: only clusters that an edge joins may merge."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from conformance.operations.agglomerative.legality.bridging import Edge, choose_bridges
from conformance.operations.agglomerative.legality.cluster_graph import ClusterGraph
from conformance.operations.agglomerative.legality.definitions import distances_from
from conformance.operations.agglomerative.legality.merges import step_fault
from conformance.operations.agglomerative.structure import Children
from conformance.protocol.case import Request, Tolerance


def graph_fault(
    problem: Request, children: Children, heights: list[float], tolerance: Tolerance
) -> str | None:
    points = np.array(problem["samples"], dtype=np.float64)
    choices = list(bridge_choices(problem, tolerance))

    def fault_under(bridges: list[Edge]) -> str | None:
        edges = [*problem["connectivity"], *bridges]
        graph = ClusterGraph(points, problem["linkage"], problem["metric"], edges)
        return _replay(graph, children, heights, tolerance)

    fault = fault_under([pairs[0] for pairs in choices])
    if fault and any(pairs[1:] for pairs in choices):
        bridges = choose_bridges(problem, points, choices, (children, heights), tolerance)
        return fault_under(bridges) if bridges else f"{fault}, and no tied bridge makes it legal"
    return fault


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
