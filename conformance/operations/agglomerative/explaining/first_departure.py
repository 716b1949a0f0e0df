"""Where an answer first leaves the golden one, and which pairs of clusters were tied there."""

from typing import Literal, NamedTuple

import numpy as np

from conformance.operations.agglomerative.grading import cluster_names
from conformance.operations.agglomerative.legality.cluster_graph import ClusterGraph
from conformance.operations.agglomerative.legality.definitions import (
    OVER_PAIRS,
    Array,
    distances_from,
    symmetric,
    ward_distances,
)
from conformance.operations.agglomerative.legality.graphs import bridge_choices
from conformance.operations.agglomerative.structure import Children, read_answer
from conformance.operations.agglomerative.tolerance import height_tolerance
from conformance.protocol.case import Answer, Case, Request, Tolerance
from conformance.protocol.verdicts import MalformedReplyError, largest_ulp_gap

MOST_CANDIDATES = 12


class Candidate(NamedTuple):
    left: int
    right: int
    distance: float
    """By the linkage's definition, so right only to within rounding."""


class Departure(NamedTuple):
    """Rows before `row` make the same clusters on both sides, so node numbers are common."""

    kind: Literal["merge", "pair order", "height", "row count", "labels"]
    row: int | None = None
    candidates: tuple[Candidate, ...] = ()
    """For a merge: some of the nearest pairs, led by those that either side took."""
    tied: int = 0
    """How many nearest pairs there are in all."""


def find_departure(request: Request, expected: Answer, reply: Answer | None) -> Departure | None:
    """The weightiest kind of difference, at its first row. None unless both sides are trees that differ."""
    if reply is None or "children" not in expected:
        return None
    case, labels = (
        Case(request=request, expected=expected),
        "labels" in reply and "n_clusters" in reply,
    )
    try:
        answer = read_answer(case, reply, labels)
    except MalformedReplyError:
        return None
    if not np.isfinite(answer.distances).all():
        return None
    known: dict[tuple[int, int], int] = {}
    names = [
        cluster_names(c, case.size, known)[case.size :]
        for c in (expected["children"], answer.children)
    ]
    rows = range(min(map(len, names)))
    for row in rows:
        if names[0][row] != names[1][row]:
            taken = [sorted(expected["children"][row]), sorted(answer.children[row])]
            tied = nearest_pairs(request, expected["children"][:row], height_tolerance(case))
            tied.sort(key=lambda candidate: [candidate.left, candidate.right] not in taken)
            return Departure("merge", row, tuple(tied[:MOST_CANDIDATES]), len(tied))
    for row in rows:
        if answer.children[row] != expected["children"][row]:
            return Departure("pair order", row)
    for row in rows:
        if largest_ulp_gap([answer.distances[row]], [expected["distances"][row]]):
            return Departure("height", row)
    if len(names[0]) != len(names[1]):
        return Departure("row count", len(rows))
    if labels and (answer.labels, answer.n_clusters) != (
        expected["labels"],
        expected["n_clusters"],
    ):
        return Departure("labels")
    return None


def clusters_after(n: int, merges: Children) -> dict[int, list[int]]:
    """By node, in rising order, the samples of each cluster that exists after `merges`."""
    members = {i: [i] for i in range(n)}
    for node, (left, right) in enumerate(merges, n):
        members[node] = sorted(members.pop(left) + members.pop(right))
    return members


def nearest_pairs(request: Request, merges: Children, tolerance: Tolerance) -> list[Candidate]:
    points = np.array(request["samples"], dtype=np.float64)
    members = clusters_after(len(points), merges)
    nodes = list(members)
    if "connectivity" in request:
        apart = _under_graph(request, points, merges, nodes, tolerance)
    else:
        apart = _unconstrained(request, points, list(members.values()))
    apart[np.tri(len(nodes), dtype=bool)] = np.inf
    tied = np.argwhere(apart <= apart.min() + tolerance.slack(apart.min())).tolist()
    return [Candidate(nodes[i], nodes[j], float(apart[i, j])) for i, j in tied]


def _unconstrained(request: Request, points: Array, clusters: list[list[int]]) -> Array:
    linkage, metric = request["linkage"], request["metric"]
    order, sizes = np.concatenate(clusters), np.array([len(cluster) for cluster in clusters])
    starts = sizes.cumsum() - sizes
    if linkage == "ward":
        centroids = np.add.reduceat(points[order] - points[0], starts) / sizes[:, None]
        return np.array(
            [ward_distances(centroids - c, n, sizes) for c, n in zip(centroids, sizes, strict=True)]
        )
    points = symmetric(points) if metric == "precomputed" else points
    pairs = np.array([distances_from(points, metric, i)[order] for i in order])
    apart: Array = OVER_PAIRS[linkage].reduceat(
        OVER_PAIRS[linkage].reduceat(pairs, starts), starts, axis=1
    )
    return apart / np.outer(sizes, sizes) if linkage == "average" else apart


def _under_graph(
    request: Request, points: Array, merges: Children, nodes: list[int], tolerance: Tolerance
) -> Array:
    bridges = [choices[0] for choices in bridge_choices(request, tolerance)]
    graph = ClusterGraph(
        points, request["linkage"], request["metric"], [*request["connectivity"], *bridges]
    )
    for left, right in merges:
        graph.merge(left, right)
    lengths = ((graph.apart(a, b) for b in nodes) for a in nodes)
    return np.array([[np.inf if length is None else length for length in row] for row in lengths])
