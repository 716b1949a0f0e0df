"""The spatial index: a k-d tree whose leaves hold WIDTH samples each, laid out for vector loops.

Node 1 is the root, and node k has the children 2k and 2k + 1. A sample sits in a *slot*, which is
`leaf * WIDTH + lane`. The slots past the last sample lie at infinity.
"""

from typing import Any, NamedTuple

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import CHEBYSHEV, EUCLIDEAN, MANHATTAN
from lodestar_ref.common.space import Space
from lodestar_ref.fast.compiler import compiled

WIDTH = 32
GONE = 2**60
"""In place of a sample that was removed, or never there."""
METRICS = (EUCLIDEAN, MANHATTAN, CHEBYSHEV)
LARGEST = 1e140
"""Between values below this, no distance overflows."""


class Tree(NamedTuple):
    metric: int
    points: Floats
    """By leaf, feature and lane."""
    samples: Ints
    """By slot, the index of its sample."""
    boxes: Floats
    """By node, the least and the greatest value of each feature. Node 0 is free for a query."""
    lowest: Ints
    """By node, the lowest index of a sample in it."""
    floors: Floats
    """By node, a reduced distance that searches take it to be at least. It starts at 0."""


def can_index(space: Space) -> bool:
    return space.metric in METRICS and max(space.samples.max(), -space.samples.min()) < LARGEST


def new_tree(space: Space) -> Tree:
    points, samples, boxes, lowest = compiled(_build)(space.samples)
    return Tree(space.metric, points, samples, boxes, lowest, np.zeros(len(lowest)))


def node_of(tree: Tree, leaf: int) -> int:
    return len(tree.lowest) // 2 + leaf


def slots_of(tree: Tree, n: int) -> Ints:
    """By sample, before any is removed."""
    slots = np.empty(n, np.int64)
    for slot in range(n):
        slots[tree.samples[slot]] = slot
    return slots


def remove(tree: Tree, slot: int) -> None:
    """Searches then pass over a node that has no sample left."""
    was_lowest = tree.samples[slot] == tree.lowest[node_of(tree, slot // WIDTH)]
    tree.samples[slot] = GONE
    if was_lowest:
        update_least(tree.samples, tree.lowest, slot // WIDTH)


def update_least(by_slot: Any, by_node: Any, leaf: int) -> None:
    """After values in a leaf have changed, where each node holds the least value under it."""
    node, least = len(by_node) // 2 + leaf, by_slot[leaf * WIDTH]
    for lane in range(WIDTH):
        least = min(least, by_slot[np.uint64(leaf * WIDTH + lane)])
    while node and by_node[node] != least:
        by_node[node] = least
        least = min(least, by_node[node ^ 1])
        node //= 2


def _build(data: Floats) -> tuple[Floats, Ints, Floats, Ints]:
    n, features = data.shape
    leaves, first = (n + WIDTH - 1) // WIDTH, 1
    while first < leaves:
        first *= 2
    samples, keys, span = np.arange(leaves * WIDTH), np.empty(n), first * WIDTH
    while span > WIDTH:
        for start in range(0, n - span // 2, span):
            stop = min(start + span, n)
            f, g = _widest_features(data, samples, start, stop)
            origin = data[samples[start], g]
            for slot in range(start, stop):
                # Tied samples are parted along a second feature, so that the halves do not mingle.
                keys[slot] = data[samples[slot], f] + 1e-6 * (data[samples[slot], g] - origin)
            _select(keys, samples, start, stop, start + span // 2)
        span //= 2
    points, lowest = np.empty((leaves, features, WIDTH)), np.full(2 * first, GONE)
    boxes = np.empty((2 * first, 2, features))
    for node in range(2 * first):
        for f in range(features):
            boxes[node, 0, f], boxes[node, 1, f] = np.inf, -np.inf
    for slot in range(leaves * WIDTH):
        node = first + slot // WIDTH
        samples[slot] = samples[slot] if slot < n else GONE
        lowest[node] = min(lowest[node], samples[slot])
        for f in range(features):
            value = data[samples[slot], f] if slot < n else np.inf
            points[slot // WIDTH, f, slot % WIDTH] = value
            if slot < n:
                widen(boxes, node, f, value, value)
    for node in range(2 * first - 1, 1, -1):
        lowest[node // 2] = min(lowest[node // 2], lowest[node])
        for f in range(features):
            widen(boxes, node // 2, f, boxes[node, 0, f], boxes[node, 1, f])
    return points, samples, boxes, lowest


def widen(boxes: Floats, node: int, f: int, low: float, high: float) -> None:
    boxes[node, 0, f], boxes[node, 1, f] = min(boxes[node, 0, f], low), max(boxes[node, 1, f], high)


def _widest_features(data: Floats, samples: Ints, start: int, stop: int) -> tuple[int, int]:
    """Judged on a few of the samples, since the choice decides only the speed."""
    widest, most, second, next_most = 0, -1.0, 0, -1.0
    for f in range(data.shape[1]):
        low, high = np.inf, -np.inf
        for slot in range(start, stop, (stop - start) // WIDTH):
            low, high = min(low, data[samples[slot], f]), max(high, data[samples[slot], f])
        if high - low > most:
            widest, most, second, next_most = f, high - low, widest, most
        elif high - low > next_most:
            second, next_most = f, high - low
    return widest, second


def _select(keys: Floats, samples: Ints, start: int, stop: int, middle: int) -> None:
    """Quickselect: no key before `middle` is left above a key from there on."""
    turn = 1
    while start < middle < stop:
        turn = turn * 48271 % 2147483647  # Scattered pivots, which no usual order of rows defeats.
        third = (stop - start) // 3
        at = start + turn % (stop - start - 2 * third)
        a, b, c = keys[at], keys[at + third], keys[at + 2 * third]
        pivot = max(min(a, b), min(max(a, b), c))
        split = _partition(keys, samples, start, stop, pivot)
        if split == start:  # The pivot is the least key, so set all its equals aside.
            start = _partition(keys, samples, start, stop, np.nextafter(pivot, np.inf))
        elif split < middle:
            start = split
        else:
            stop = split


def _partition(keys: Floats, samples: Ints, start: int, stop: int, pivot: float) -> int:
    """Moves the keys below the pivot to the front, with no branch to mispredict."""
    split = np.uint64(start)
    for slot in range(np.uint64(start), np.uint64(stop)):
        key = keys[slot]
        keys[slot], keys[split] = keys[split], key
        samples[slot], samples[split] = samples[split], samples[slot]
        split += np.uint64(key < pivot)
    return int(np.int64(split))
