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
from conformance.operations.agglomerative.structure import Children, ClusteringAnswer, read_answer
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
    """For "merge" and "row order", rows before `row` make the same clusters on both sides."""

    kind: Literal["merge", "row count", "height", "cut", "row order", "pair order", "labels"]
    row: int | None = None
    """Of the golden tree."""
    other_row: int | None = None
    """The row of the other tree to set beside it."""
    candidates: tuple[Candidate, ...] = ()
    """For a merge: some of the nearest pairs, led by those that either side took."""
    tied: int = 0
    """How many nearest pairs there are in all."""


def find_departure(request: Request, expected: Answer, reply: Answer | None) -> Departure | None:
    """The difference that earns the grade, at its first row. None unless both are trees that differ."""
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
    golden, other = (
        cluster_names(c, case.size, known)[case.size :]
        for c in (expected["children"], answer.children)
    )
    row_of = {name: row for row, name in enumerate(other)}
    parting = next((r for r, (a, b) in enumerate(zip(golden, other, strict=False)) if a != b), None)
    if parting is None and len(golden) != len(other):
        return Departure("row count", min(len(golden), len(other)))
    if parting is not None and set(golden) != set(other):
        return _among_nearest("merge", case, answer.children, parting)

    # The clusters are the same. Whatever makes an answer wrong comes before what makes it equivalent.
    heights = [
        (Departure("height", row, row_of[name]), answer.distances[row_of[name]], wanted)
        for row, (name, wanted) in enumerate(zip(golden, expected["distances"], strict=True))
    ]
    tolerance = height_tolerance(case)
    for departure, got, wanted in heights:
        if not tolerance.allows(got, wanted):
            return departure
    if labels and not _same_cut(answer, expected):
        return Departure("cut")
    if parting is not None:
        return _among_nearest("row order", case, answer.children, parting)
    for row, pair in enumerate(answer.children):
        if pair != expected["children"][row]:
            return Departure("pair order", row, row)
    if labels and answer.labels != expected["labels"]:
        return Departure("labels")
    return next((d for d, got, wanted in heights if largest_ulp_gap([got], [wanted])), None)


def _same_cut(answer: ClusteringAnswer, expected: Answer) -> bool:
    pairs = {*zip(answer.labels, expected["labels"], strict=True)}
    counts = {len(pairs), len({*answer.labels}), answer.n_clusters, expected["n_clusters"]}
    return len(counts) == 1


def _among_nearest(
    kind: Literal["merge", "row order"], case: Case, children: Children, row: int
) -> Departure:
    golden = case.expected["children"]
    taken = [sorted(golden[row]), sorted(children[row])]
    tied = nearest_pairs(case.request, golden[:row], height_tolerance(case))
    tied.sort(key=lambda candidate: [candidate.left, candidate.right] not in taken)
    return Departure(kind, row, row, tuple(tied[:MOST_CANDIDATES]), len(tied))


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
