"""Which merges were tied: when each was made, was another pair of clusters as near?

Equal heights show only some ties. The loser of a tie over one cluster never merges at that height,
so finding it takes a replay of the tree.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from conformance.datasets.neighbours import distance_rows
from conformance.operations.agglomerative.legality.cluster_graph import ClusterGraph
from conformance.operations.agglomerative.legality.definitions import OVER_PAIRS, ward_distances
from conformance.operations.agglomerative.legality.dendrogram import Dendrogram
from conformance.operations.agglomerative.structure import Children
from conformance.protocol.case import Tolerance
from lodestar_ref.agglomerative.graph.growth import completed_graph
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import EUCLIDEAN, measure
from lodestar_ref.common.validation import metric_code

MOST_STEPS = 4_000_000_000
MOST_EDGES = 100_000
"""Past either, a replay would take many times as long as the fit, and is not made."""


class Problem(NamedTuple):
    samples: Floats
    linkage: str
    metric: str
    edges: Ints | None
    steps: int


class Ties(NamedTuple):
    rows: list[int]
    complete: bool
    """False if only equal heights were counted, so that there can be more."""


def find_ties(
    problem: Problem, children: Children, heights: list[float], tolerance: Tolerance
) -> Ties:
    """Within `tolerance`: a tie that only rounding breaks is one that a port can break otherwise."""
    level = [r for r in range(len(heights) - 1) if tolerance.allows(heights[r + 1], heights[r])]
    if problem.linkage == "single":  # Here the loser of a tie is just as near afterwards.
        return Ties(level, complete=True)
    if problem.steps > MOST_STEPS or (
        problem.edges is not None and len(problem.edges) > MOST_EDGES
    ):
        return Ties(level, complete=False)
    reach = [height + tolerance.slack(height) for height in heights]
    with np.errstate(all="ignore"):
        if problem.edges is not None:
            return Ties(list(_under_graph(problem, problem.edges, children, reach)), complete=True)
        if problem.linkage == "ward":
            rivalled = _by_centroids(problem.samples, children, reach)
        else:
            rivalled = _by_pairs(problem, children, heights, reach)
        return Ties(sorted({*level, *rivalled}), complete=True)


def _by_centroids(samples: Floats, children: Children, reach: list[float]) -> Iterator[int]:
    """The clusters that are left stand in the first places, and their centroids in columns."""
    n = len(samples)
    centroids, sizes = (samples - samples[0]).T.copy(), np.ones(n)
    nodes, places = list(range(n)), list(range(n))
    for row, pair in enumerate(children[:-1]):
        last, (a, b) = n - row - 1, sorted(places[node] for node in pair)
        gaps = np.empty(last + 1)
        for side in (a, b):
            measure(EUCLIDEAN, centroids[:, side].copy(), centroids, gaps)
            gaps[a] = gaps[b] = np.inf
            near = np.flatnonzero(gaps <= reach[row])  # Ward's distance is never below the gap.
            if (ward_distances(gaps[near, None], sizes[side], sizes[near]) <= reach[row]).any():
                yield row
        centroids[:, a] += (centroids[:, b] - centroids[:, a]) * sizes[b] / (sizes[a] + sizes[b])
        sizes[a] += sizes[b]
        nodes[a] = n + row
        places.append(a)
        centroids[:, b], sizes[b], nodes[b] = centroids[:, last], sizes[last], nodes[last]
        places[nodes[b]] = b


def _by_pairs(
    problem: Problem, children: Children, heights: list[float], reach: list[float]
) -> Iterator[int]:
    tree, n = Dendrogram(children, heights), len(problem.samples)
    combine, averaged = OVER_PAIRS[problem.linkage], problem.linkage == "average"
    points = tree.lined_up(problem.samples, problem.metric)
    from_samples = distance_rows(points, metric_code(problem.metric))
    for row, sides in tree.to_samples(from_samples, problem.linkage):
        start = tree.start[n + row]
        for node, side in zip(tree.pairs[row], sides, strict=True):
            limit = reach[row] * (tree.size[node] if averaged else 1)
            side[start : start + tree.size[n + row]] = np.inf
            if side.min() <= limit:
                starts, sizes, _ = tree.clusters_before(row)
                if (combine.reduceat(side, starts) <= limit * (sizes if averaged else 1)).any():
                    yield row


def _under_graph(
    problem: Problem, edges: Ints, children: Children, reach: list[float]
) -> Iterator[int]:
    completed = completed_graph(problem.samples, metric_code(problem.metric), edges)
    graph = ClusterGraph(problem.samples, problem.linkage, problem.metric, completed.tolist())
    return (row for row, pair in enumerate(children) if graph.merge(*pair) <= reach[row])
