"""Finding the merges in compiled code, by the plain rules, on `table.py` in place of the matrix."""

from typing import Any

import numpy as np

from lodestar_ref.agglomerative import chain, cut, matrix, tree
from lodestar_ref.agglomerative.chain import follow_chain
from lodestar_ref.agglomerative.linkage import SINGLE, WARD
from lodestar_ref.agglomerative.spanning import first_sample
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import PRECOMPUTED
from lodestar_ref.common.space import Space
from lodestar_ref.fast.agglomerative import centroids
from lodestar_ref.fast.agglomerative.heights import ward_heights
from lodestar_ref.fast.agglomerative.layout import new_table, reserve_workspace
from lodestar_ref.fast.agglomerative.paging import paged_ahead
from lodestar_ref.fast.agglomerative.table import distance, lowest_slot, merge, nearest_slot
from lodestar_ref.fast.calls import with_stand_ins
from lodestar_ref.fast.compiler import compiled, inlining, run_compiled, worth_compiling
from lodestar_ref.fast.spatial.spanning import merges_on_tree

LARGEST_MATRIX = 5000
"""Past this many samples, the memory that the table saves is worth a compile whatever the time."""
SMALLEST_FOR_CENTROIDS, MOST_FEATURES = 3000, 32

inlining("early", chain.nearest_neighbour, follow_chain)
follow_chain_on_table: Any = with_stand_ins(
    follow_chain,
    {
        matrix.lowest_slot: lowest_slot,
        matrix.nearest_slot: nearest_slot,
        matrix.distance: distance,
        matrix.merge: merge,
    },
)


follow_chain_on_centroids: Any = with_stand_ins(
    follow_chain,
    {
        matrix.lowest_slot: centroids.lowest_slot,
        matrix.nearest_slot: centroids.nearest_slot,
        matrix.distance: centroids.distance,
        matrix.merge: centroids.merge,
    },
)


def chain_on_table(samples: Floats, metric: int, linkage: int, workspace: Floats) -> Any:
    return follow_chain_on_table(new_table(samples, metric, workspace), linkage)


def spanning_on_table(samples: Floats, metric: int, workspace: Floats) -> tuple[Ints, Floats]:
    """The samples inside are one cluster, in the slot of the last. Its row is their reach."""
    n, table = len(samples), new_table(samples, metric, workspace)
    pairs, heights = np.empty((n - 1, 2), np.int64), np.empty(n - 1)
    last = first_sample(n)
    for k in range(n - 1):
        added = nearest_slot(table, last)
        pairs[k, 0], pairs[k, 1], heights[k] = last, added, distance(table, last, added)
        merge(table, SINGLE, last, added, added)
        last = added
    return pairs, heights


def seconds_in_numpy(samples: Floats, metric: int) -> float:
    n, features = len(samples), 10 if metric == PRECOMPUTED else samples.shape[1]
    return 3e-5 * n + 1e-9 * n * n * (features + 15)


def suits_centroids(samples: Floats) -> bool:
    """Many samples of few features, and no sign of ties: hardly a value repeats in the first."""
    n, features = samples.shape
    if n <= SMALLEST_FOR_CENTROIDS or features > MOST_FEATURES:
        return False
    return len(np.unique(samples[:, 0])) > 0.9 * len(samples)


def ward_by_centroids(samples: Floats) -> tuple[Ints, Floats] | None:
    with np.errstate(all="ignore"):
        clusters = centroids.new_centroids(samples)
    if clusters is None:
        return None
    pairs, _ = compiled(follow_chain_on_centroids)(clusters, WARD)
    return None if clusters.state[centroids.GAVE_UP] else (pairs, ward_heights(samples, pairs))


def chain_merges(samples: Floats, metric: int, linkage: int) -> Any:
    seconds = np.inf if len(samples) > LARGEST_MATRIX else seconds_in_numpy(samples, metric)
    is_suited = linkage == WARD and suits_centroids(samples)
    if is_suited and worth_compiling(follow_chain_on_centroids, seconds):
        merges = ward_by_centroids(samples)
        if merges is not None:
            return merges
    if not worth_compiling(chain_on_table, seconds):
        return NotImplemented
    workspace = reserve_workspace(samples, metric, linkage)
    with paged_ahead(workspace, samples, metric):
        return compiled(chain_on_table)(samples, metric, linkage, workspace)


def spanning_merges(samples: Floats, metric: int) -> Any:
    if on_tree := merges_on_tree(Space(samples, metric), seconds_in_numpy(samples, metric)):
        return on_tree
    if not worth_compiling(spanning_on_table, seconds_in_numpy(samples, metric)):
        return NotImplemented
    return compiled(spanning_on_table)(samples, metric, reserve_workspace(samples, metric, SINGLE))


def number_nodes(pairs: Ints, order: Ints, smaller_first: bool) -> Any:
    return run_compiled(tree.number_nodes, pairs, order, smaller_first, seconds=3e-6 * len(pairs))


def cut_labels(children: Ints, n_clusters: int) -> Any:
    return run_compiled(cut.cut_labels, children, n_clusters, seconds=1e-6 * len(children))
