"""Other ways to find the merges: any scan order, and any place for the merged cluster."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np

from conformance.operations.agglomerative.mistakes.matrix import Merges
from conformance.protocol.substitution import Step
from lodestar_ref.agglomerative.matrix import Clusters, lone_samples, merge
from lodestar_ref.common.arrays import Floats

Pick = Callable[[Clusters, list[int], list[int], list[int]], tuple[int, int]]
"""To the pair that merges, from the clusters, their slots in the order of a scan, the chain, and
each slot's node number."""

PLACES = ("later-slot", "earlier-slot", "first-found", "second-found", "end", "front", "swap-gap")
STARTS: dict[str, Callable[[Clusters, list[int]], int]] = {
    "first": lambda clusters, slots: slots[0],
    "last": lambda clusters, slots: slots[-1],
    "smallest": lambda clusters, slots: min(slots, key=clusters.sizes.__getitem__),
    "largest": lambda clusters, slots: max(slots, key=clusters.sizes.__getitem__),
}
TIES = {"first": 0, "last": -1}
QUEUES = ("insertion", "lower-node", "higher-node")


def searches() -> Iterator[tuple[str, str, Step, tuple[str, ...]]]:
    """Each with its name, its cause, and the linkages that it is limited to."""
    for place, scan, tie in product(PLACES, ("upper", "lower"), TIES):
        name = f"greedy-{tie}-pair-of-{scan}-triangle-merged-to-{place}"
        cause = f"Each merge takes the {tie} nearest pair of the matrix's {scan} triangle."
        yield name, cause + _put(place), partial(_merges, partial(_greedy, scan, tie), place), ()
    for key, tie, place in product(QUEUES, TIES, PLACES):
        # By node numbers, merging to the end is a scan of one triangle.
        if "found" not in place and (key == "insertion" or place != "end"):
            name = f"queue-ties-to-{tie}-by-{key}-merged-to-{place}"
            cause = (
                f"A priority queue of pairs gives a tie to the {tie} by {key.replace('-', ' ')}."
            )
            yield name, cause + _put(place), partial(_merges, partial(_queue, key, tie), place), ()
    for rule, tie, start, place in product(("kept", "cleared"), TIES, STARTS, PLACES):
        if start in ("first", "last") or (place, tie) == ("later-slot", "first"):
            name = f"chain-{rule}-from-{start}-cluster-ties-to-{tie}-merged-to-{place}"
            cause = (
                f"The chain is {rule} after a merge, starts at the {start} cluster, and gives a tie "
                f"to the {tie}."
            )
            pick = partial(_chain, rule, start, tie)
            yield name, cause + _put(place), partial(_merges, pick, place), ()
    for root, tie, scan, end in product(
        (0, 1, -1),
        TIES,
        ("in-order", "swap-removed"),
        ("last-added", "first-nearest", "last-nearest"),
    ):
        origin = "the-last-sample" if root < 0 else f"sample-{root}"
        name = f"prim-from-{origin}-ties-to-{tie}-of-list-{scan}-edge-from-{end}"
        cause = (
            f"Prim's algorithm starts at {origin}, gives a tie to the {tie} of a list that is {scan}, "
            f"and records each edge from the {end} sample inside."
        )
        yield name, cause.replace("-", " "), partial(_prim, root, tie, scan, end), ("single",)


def _put(place: str) -> str:
    if place == "swap-gap":
        return " The merged cluster takes the earlier slot, and the last cluster fills the gap."
    return f" The merged cluster's place is the {place.replace('-', ' ')}."


def _merges(pick: Pick, place: str, samples: Floats, linkage: int, metric: int) -> Merges:
    clusters, slots = lone_samples(samples, metric), list(range(len(samples)))
    pairs, heights, chain, nodes = list[tuple[int, int]](), [], list[int](), slots.copy()
    while len(slots) > 1:
        first, second = pick(clusters, slots, chain, nodes)
        x, y = sorted((first, second), key=slots.index)
        kept = {"later-slot": y, "first-found": first, "second-found": second}.get(place, x)
        nodes[kept] = len(samples) + len(pairs)
        pairs.append((x, y))
        heights.append(clusters.distances[x, y])
        merge(clusters, linkage, x, y, kept)
        if place == "swap-gap":
            slots[slots.index(y)] = slots[-1]
            slots.pop()
        else:
            slots.remove(x + y - kept)
        if place in ("end", "front"):
            slots.remove(kept)
            slots.insert(len(slots) if place == "end" else 0, kept)
    return np.array(pairs), np.array(heights)


def _greedy(
    scan: str, tie: str, clusters: Clusters, slots: list[int], *_: object
) -> tuple[int, int]:
    matrix = clusters.distances[slots][:, slots]
    rows, columns = (matrix == matrix.min()).nonzero()
    chosen = (rows < columns if scan == "upper" else rows > columns).nonzero()[0][TIES[tie]]
    return slots[rows[chosen]], slots[columns[chosen]]


def _queue(
    key: str, tie: str, clusters: Clusters, slots: list[int], _: object, nodes: list[int]
) -> tuple[int, int]:
    """Pairs of samples are inserted row by row, and each new cluster's pairs in scan order."""

    def rank(pair: tuple[int, int]) -> tuple[int, ...]:
        older, newer = (nodes[slot] for slot in pair)
        if key == "insertion":
            return (newer, slots.index(pair[0])) if newer >= len(nodes) else (0, older, newer)
        return (older, newer) if key == "lower-node" else (newer, older)

    tied = np.argwhere(clusters.distances == clusters.distances.min()).tolist()
    pairs = [(x, y) for x, y in tied if nodes[x] < nodes[y] and x in slots and y in slots]
    return sorted(pairs, key=rank)[TIES[tie]]


def _chain(
    rule: str,
    start: str,
    tie: str,
    clusters: Clusters,
    slots: list[int],
    chain: list[int],
    _: object,
) -> tuple[int, int]:
    if rule == "cleared" or not chain:
        chain[:] = [STARTS[start](clusters, slots)]
    for _step in range(len(slots) + 1):
        row = clusters.distances[chain[-1], slots]
        tied = [slots[i] for i in (row == row.min()).nonzero()[0]]
        if len(chain) > 1 and chain[-2] in tied:
            return chain.pop(), chain.pop()
        chain.append(tied[TIES[tie]])
    raise RecursionError("the chain goes round in a circle")


def _prim(
    start: int, tie: str, scan: str, end: str, samples: Floats, linkage: int, metric: int
) -> Merges:
    matrix, outside = lone_samples(samples, metric).distances, list(range(len(samples)))
    last, pairs, heights = outside.pop(start), [], []
    reach, nearest = np.full(len(samples), np.inf), np.zeros(len(samples), np.int64)
    while outside:
        nearest[matrix[last] <= reach if end == "last-nearest" else matrix[last] < reach] = last
        reach = np.minimum(reach, matrix[last])
        position = (reach[outside] == reach[outside].min()).nonzero()[0][TIES[tie]]
        added = outside[position]
        if scan == "swap-removed":
            outside[position], position = outside[-1], -1
        outside.pop(position)
        pairs.append((last if end == "last-added" else nearest[added], added))
        heights.append(reach[added])
        last = added
    return np.array(pairs), np.array(heights)
