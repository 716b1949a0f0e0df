"""Measuring in a k-d tree, and walking to the leaves near a box. All distances are reduced.

A distance to a box is summed as one to a sample is, from gaps that are no larger. Rounding keeps
that order, so pruning never loses a sample.
"""

from typing import Any, NamedTuple

import numpy as np

from lodestar_ref.common.arrays import NONE, Floats, Ints
from lodestar_ref.common.metric import EUCLIDEAN, MANHATTAN
from lodestar_ref.fast.scan import borrowed
from lodestar_ref.fast.spatial.tree import GONE, WIDTH, Tree, node_of
from lodestar_ref.fast.threads import in_threads

SAME_ROOT = 1 + 2.0**-50
"""Squares that share a root are within this factor."""
LEAVES_A_TASK = 64
DEPTH = 64


class Walk(NamedTuple):
    """A search's own memory."""

    nodes: Ints
    """Those still to visit, after their count."""
    gaps: Floats
    to_point: Floats
    to_box: Floats


def new_walk() -> Walk:
    return Walk(np.empty(DEPTH, np.int64), np.empty(DEPTH), np.empty(WIDTH), np.empty(WIDTH))


def uncounted(tree: Tree, walk: Walk) -> tuple[Tree, Walk]:
    """For a kernel's arguments. numba would count references to them, and threads would contend."""
    return (
        Tree(
            tree.metric,
            borrowed(tree.points),
            borrowed(tree.samples),
            borrowed(tree.boxes),
            borrowed(tree.lowest),
            borrowed(tree.floors),
        ),
        Walk(
            borrowed(walk.nodes),
            borrowed(walk.gaps),
            borrowed(walk.to_point),
            borrowed(walk.to_box),
        ),
    )


def over_leaves(kernel: Any, tree: Tree, *arguments: Any) -> None:
    """Calls `kernel(tree, walk, start, stop, *arguments)` on runs of leaves, in threads."""
    leaves = len(tree.points)

    def run(start: int) -> None:
        kernel(tree, new_walk(), start, min(start + LEAVES_A_TASK, leaves), *arguments)

    run(0)  # Alone, since it may compile.
    in_threads(run, range(LEAVES_A_TASK, leaves, LEAVES_A_TASK))


def with_gap(metric: int, total: float, gap: float) -> float:
    """One more feature of a reduced distance."""
    if metric == EUCLIDEAN:
        return total + gap * gap
    return total + abs(gap) if metric == MANHATTAN else max(total, abs(gap))


def from_point(tree: Tree, slot: int, leaf: int, out: Floats) -> None:
    """To each lane of the leaf."""
    points, metric, home, at = tree.points, tree.metric, slot // WIDTH, slot % WIDTH
    features = points.shape[1]
    for lane in range(len(out)):
        out[lane] = 0.0
    for f in range(0, features - 3, 4):  # Four at a time, so that a total stays in its register.
        a, b = points[home, f, at], points[home, f + 1, at]
        c, d = points[home, f + 2, at], points[home, f + 3, at]
        for lane in range(len(out)):
            total = with_gap(metric, out[lane], a - points[leaf, f, lane])
            total = with_gap(metric, total, b - points[leaf, f + 1, lane])
            total = with_gap(metric, total, c - points[leaf, f + 2, lane])
            out[lane] = with_gap(metric, total, d - points[leaf, f + 3, lane])
    for f in range(features - features % 4, features):
        a = points[home, f, at]
        for lane in range(len(out)):
            out[lane] = with_gap(metric, out[lane], a - points[leaf, f, lane])


def lanes_within(distances: Floats, reach: float) -> int:
    """A bit for each. Visit them with `lowest_bit`, and `lanes &= lanes - 1`."""
    lanes = 0
    for lane in range(len(distances)):
        lanes |= (distances[lane] <= reach) << lane
    return lanes


def count_within(distances: Floats, reach: float) -> int:
    count = 0
    for lane in range(len(distances)):
        count += distances[lane] <= reach
    return count


def from_box(tree: Tree, node: int, leaf: int, out: Floats) -> None:
    for lane in range(len(out)):
        out[lane] = 0.0
    for f in range(tree.points.shape[1]):
        low, high = tree.boxes[node, 0, f], tree.boxes[node, 1, f]
        for lane in range(len(out)):
            value = tree.points[leaf, f, lane]
            out[lane] = with_gap(tree.metric, out[lane], max(low - value, value - high, 0.0))


def between_boxes(tree: Tree, a: int, b: int) -> float:
    total, boxes = 0.0, tree.boxes
    for f in range(boxes.shape[2]):
        gap = max(boxes[a, 0, f] - boxes[b, 1, f], boxes[b, 0, f] - boxes[a, 1, f], 0.0)
        total = with_gap(tree.metric, total, gap)
    return float(max(total, tree.floors[b]))


def start_walk(walk: Walk) -> None:
    walk.nodes[0], walk.nodes[1], walk.gaps[1] = 1, 1, 0.0


def next_leaf(tree: Tree, walk: Walk, box: int, reach: float, below: int) -> int:
    """Near ones first, a leaf that may hold a sample within `reach` of node `box`; or NONE.

    A sample at exactly `reach` matters only if its index is under `below`.
    """
    top, first = walk.nodes[0], node_of(tree, 0)
    while top:
        node, gap = walk.nodes[top], walk.gaps[top]
        top -= 1
        if gap > reach * SAME_ROOT or tree.lowest[node] >= (below if gap >= reach else GONE):
            continue
        if node >= first:
            walk.nodes[0] = top
            return int(node - first)
        left, right = between_boxes(tree, box, 2 * node), between_boxes(tree, box, 2 * node + 1)
        lower = tree.lowest[2 * node + 1] < tree.lowest[2 * node]
        right_first = (right < left) | ((right == left) & lower)
        walk.nodes[top + 1], walk.gaps[top + 1] = 2 * node + 1 - right_first, max(left, right)
        walk.nodes[top + 2], walk.gaps[top + 2] = 2 * node + right_first, min(left, right)
        top += 2
    return NONE


def next_other_leaf(tree: Tree, walk: Walk, leaf: int, reach: float, below: int) -> int:
    """For a search from a leaf, which has begun with that leaf itself."""
    other = leaf
    while other == leaf:
        other = next_leaf(tree, walk, node_of(tree, leaf), reach, below)
    return other
