"""Another legal choice among equally near clusters."""

from itertools import combinations

import numpy as np

from conformance.operations.agglomerative import CHAINED
from conformance.operations.agglomerative.mistakes.matrix import (
    Merges,
    greedy_merges,
    nearest_pairs,
)
from conformance.operations.agglomerative.mistakes.slots import (
    slots_of,
    tied_nearest,
)
from conformance.protocol.mistake import Replacement, Topic
from conformance.protocol.substitution import replacing
from lodestar_ref.agglomerative.chain import (
    chain_merges,
    chain_start,
    follow_chain,
    nearest_neighbour,
    surviving_slot,
)
from lodestar_ref.agglomerative.clustering import find_merges
from lodestar_ref.agglomerative.graph.kruskal import spanning_edges
from lodestar_ref.agglomerative.linkage import SINGLE
from lodestar_ref.agglomerative.matrix import Clusters, merge, nearest_slot
from lodestar_ref.agglomerative.spanning import first_sample, next_sample, spanning_merges
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import distance_matrix

mistake = Topic("Ties", "core", "search")
USE_THE_CHAIN = "Use the nearest-neighbour chain, and Prim's algorithm for single linkage."
USE_PRIM = "Grow a spanning tree from sample 0 by Prim's algorithm."


@mistake(
    find_merges,
    "Each merge takes the first nearest pair of the whole matrix, and keeps the lower slot.",
    USE_THE_CHAIN,
)
def greedy_search(samples: Floats, linkage: int, metric: int) -> Merges:
    return greedy_merges(samples, linkage, metric, lambda m, _: tuple(nearest_pairs(m)[0][::-1]))


@mistake(
    find_merges,
    "Each merge takes the first nearest pair of the whole matrix, and keeps the higher slot.",
    USE_THE_CHAIN,
)
def greedy_search_into_higher_slot(samples: Floats, linkage: int, metric: int) -> Merges:
    return greedy_merges(samples, linkage, metric, lambda m, _: tuple(nearest_pairs(m)[0]))


@mistake(find_merges, "Each merge takes the last nearest pair of the whole matrix.", USE_THE_CHAIN)
def greedy_search_for_last_pair(samples: Floats, linkage: int, metric: int) -> Merges:
    return greedy_merges(samples, linkage, metric, lambda m, _: tuple(nearest_pairs(m)[-1][::-1]))


@mistake(
    find_merges,
    "Each merge takes the first nearest pair in a scan of the lower triangle.",
    USE_THE_CHAIN,
)
def greedy_search_of_lower_triangle(samples: Floats, linkage: int, metric: int) -> Merges:
    def pick(matrix: Floats, node: Ints) -> tuple[int, int]:
        pairs = nearest_pairs(matrix)
        return tuple(pairs[pairs[:, 1].argmin()][::-1])

    return greedy_merges(samples, linkage, metric, pick)


@mistake(
    find_merges,
    "Each merge takes the first nearest pair from a list that merged clusters are appended to.",
    USE_THE_CHAIN,
)
def greedy_search_by_node_number(samples: Floats, linkage: int, metric: int) -> Merges:
    def pick(matrix: Floats, node: Ints) -> tuple[int, int]:
        pairs = nearest_pairs(matrix)
        return tuple(pairs[(np.sort(node[pairs]) @ [2 * len(node), 1]).argmin()])

    return greedy_merges(samples, linkage, metric, pick)


@mistake(
    nearest_neighbour,
    "A tie goes to the lowest slot even when the chain's predecessor is among the tied.",
    "Start the scan with the predecessor as the best so far.",
    *CHAINED,
)
def chain_ignores_predecessor(clusters: Clusters, tip: int, predecessor: int) -> int:
    return nearest_slot(clusters, tip)


@mistake(
    nearest_neighbour,
    "Among tied neighbours other than the predecessor, the highest slot wins.",
    "Scan the slots upwards, and replace the best only when strictly nearer.",
    *CHAINED,
)
def chain_tie_to_highest_slot(clusters: Clusters, tip: int, predecessor: int) -> int:
    tied = tied_nearest(clusters.distances[tip])
    return predecessor if predecessor in tied else tied[-1]


@mistake(
    nearest_neighbour,
    "The scan compares with <=, so the last tied slot wins, even over the predecessor.",
    "Compare with <.",
    *CHAINED,
)
def chain_compares_with_less_or_equal(clusters: Clusters, tip: int, predecessor: int) -> int:
    return tied_nearest(clusters.distances[tip])[-1]


@mistake(
    nearest_neighbour,
    "Distances within a small tolerance of each other count as tied.",
    "Compare with a plain <.",
    *CHAINED,
)
def chain_compares_with_tolerance(clusters: Clusters, tip: int, predecessor: int) -> int:
    near = tied_nearest(clusters.distances[tip], 1e-12)
    return predecessor if predecessor in near else near[0]


@mistake(
    nearest_neighbour,
    "A distance of zero is read as no distance, so duplicates are passed over.",
    "Mark empty slots by their size, never by a zero distance.",
    *CHAINED,
)
def zero_distance_read_as_missing(clusters: Clusters, tip: int, predecessor: int) -> int:
    row = clusters.distances[tip]
    nonzero = np.where(row == 0, np.inf, row)
    tied = tied_nearest(nonzero if nonzero.min() < np.inf else row)
    return predecessor if predecessor in tied else tied[0]


@mistake(
    chain_start,
    "An empty chain restarts at the highest slot.",
    "Restart at the lowest slot that is not empty.",
    *CHAINED,
)
def chain_starts_at_highest_slot(clusters: Clusters) -> int:
    return slots_of(clusters.sizes > 0)[-1]


def _in_a_list(n: int) -> tuple[list[int], Replacement]:
    """The slots as a list that merged clusters go to the end of, and the merge that keeps it so."""
    slots = list(range(n))

    def merging(clusters: Clusters, linkage: int, x: int, y: int, kept: int) -> None:
        merge(clusters, linkage, x, y, kept)
        slots.remove(x)
        slots.remove(y)
        slots.append(kept)

    return slots, (merge, merging)


@mistake(
    follow_chain,
    "An empty chain restarts at the cluster that was just merged.",
    "Restart at the lowest slot that is not empty.",
    *CHAINED,
)
def chain_starts_at_last_merge(clusters: Clusters, linkage: int) -> Merges:
    n = len(clusters.sizes)
    slots, merging = _in_a_list(n)
    start = chain_start, lambda _: slots[-1] if len(slots) < n else 0
    return replacing(follow_chain, merging, start)(clusters, linkage)


@mistake(
    surviving_slot,
    "The merged cluster stays in the lower slot.",
    "Keep it in the higher slot.",
    *CHAINED,
)
def merged_into_lower_slot(x: int, y: int) -> int:
    return min(x, y)


@mistake(
    follow_chain,
    "A merged cluster goes to the end of the list, so scans meet it last.",
    "Keep it in the higher of its two slots.",
    *CHAINED,
)
def merged_cluster_appended(clusters: Clusters, linkage: int) -> Merges:
    slots, merging = _in_a_list(len(clusters.sizes))

    def oldest_nearest(clusters: Clusters, tip: int, predecessor: int) -> int:
        tied = tied_nearest(clusters.distances[tip])
        return predecessor if predecessor in tied else min(tied, key=slots.index)

    rules = (nearest_neighbour, oldest_nearest), (chain_start, lambda _: slots[0])
    return replacing(follow_chain, merging, *rules)(clusters, linkage)


@mistake(
    next_sample,
    "Among equally near outside samples, the highest joins the tree.",
    "Compare with <, so that the lowest joins.",
    "single",
)
def prim_tie_to_highest_sample(reach: Floats) -> int:
    return tied_nearest(reach)[-1]


@mistake(
    next_sample,
    "Edges within a small tolerance of each other count as tied.",
    "Compare with a plain <.",
    "single",
)
def prim_compares_with_tolerance(reach: Floats) -> int:
    return tied_nearest(reach, 1e-12)[0]


@mistake(
    first_sample,
    "The spanning tree grows from the last sample.",
    "Grow it from sample 0.",
    "single",
)
def prim_starts_at_last_sample(n: int) -> int:
    return n - 1


@mistake(
    spanning_merges,
    "Single linkage sorts all pairs and takes them in turn, as Kruskal does.",
    USE_PRIM,
    "single",
)
def single_by_kruskal(samples: Floats, metric: int) -> Merges:
    pairs = np.array(list(combinations(range(len(samples)), 2)))
    lengths = distance_matrix(samples, metric)[pairs[:, 0], pairs[:, 1]]
    kept = spanning_edges(pairs, lengths.argsort(kind="stable"), len(samples))
    return pairs[kept], lengths[kept]


@mistake(
    spanning_merges,
    "Single linkage goes through the chain, like the other three.",
    USE_PRIM,
    "single",
)
def single_by_chain(samples: Floats, metric: int) -> Merges:
    return chain_merges(samples, metric, SINGLE)


@mistake(
    surviving_slot,
    "The two slots of a merge are sorted as text, as JavaScript's sort does without a comparator.",
    "Compare them as numbers.",
    *CHAINED,
)
def slots_sorted_as_text(x: int, y: int) -> int:
    return max(x, y, key=str)
