"""The edges between each sample and those near it, to be followed from either end.

A row lists the samples within a radius that suits the leaf. That needs no sorting, and parts no
samples that tie. Where the radius holds too few or too many, the row lists the nearest.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lodestar_ref.common.arrays import NONE, Floats, Ints
from lodestar_ref.common.space import reduced
from lodestar_ref.fast.compiler import compiled
from lodestar_ref.fast.scan import lowest_bit
from lodestar_ref.fast.spatial.neighbours import length_of, search_leaves
from lodestar_ref.fast.spatial.search import (
    SAME_ROOT,
    Walk,
    count_within,
    from_box,
    from_point,
    lanes_within,
    next_other_leaf,
    over_leaves,
    start_walk,
    uncounted,
)
from lodestar_ref.fast.spatial.sorted_rows import insert, precedes
from lodestar_ref.fast.spatial.tree import GONE, WIDTH, Tree, node_of, slots_of

ROW, FEWEST, MOST = 12, 3, 40
"""The length of a row; and how many samples a radius must hold, and may."""
IN_LEAF = 6
"""A radius holds about so many samples of a sample's own leaf, itself included."""


class Edges(NamedTuple):
    """Edge e runs from the slot `e // ROW`. Every edge that precedes a row's last is in the row."""

    ends: Ints
    """By edge, a sample. A row that is not full ends in GONE, at the length of its radius."""
    lengths: Floats
    incoming: Ints
    """By slot, the first of the edges to it that it may not have among its own; or NONE."""
    following: NDArray[np.int32]
    """By edge, the next of those."""
    radii: Floats
    """By slot, the reduced length of its last edge."""
    slots: Ints
    """By sample."""
    samples: Ints
    """By slot, even once it is removed from the tree."""


def known_edges(tree: Tree, n: int) -> Edges:
    unlisted, ends, lengths = np.arange(n), np.empty((n, ROW), np.int64), np.empty((n, ROW))
    over_leaves(compiled(list_within_radius), tree, unlisted, ends, lengths)
    over_leaves(compiled(search_leaves), tree, False, unlisted, ends, lengths)
    return compiled(link_edges)(tree, ends.ravel(), lengths.ravel())


def list_within_radius(
    tree: Tree, walk: Walk, start: int, stop: int, unlisted: Ints, ends: Ints, lengths: Floats
) -> None:
    """Puts NONE in `unlisted` for each row that it fills."""
    tree, walk = uncounted(tree, walk)
    found, squares = np.empty((WIDTH, MOST + WIDTH), np.int64), np.empty((WIDTH, MOST + WIDTH))
    counts, inner = np.empty(WIDTH, np.int64), np.empty(WIDTH * WIDTH)
    for leaf in range(start, min(stop, len(ends) // WIDTH)):
        base = leaf * WIDTH
        for lane in range(WIDTH):
            from_point(tree, base + lane, leaf, inner[lane * WIDTH : (lane + 1) * WIDTH])
            counts[lane] = 0
        reach = _reach_holding(inner, IN_LEAF * WIDTH)
        start_walk(walk)
        other, open_lanes = leaf, (1 << WIDTH) - 1
        while open_lanes and other != NONE:
            from_box(tree, node_of(tree, other), leaf, walk.to_box)
            lanes = lanes_within(walk.to_box, reach) & open_lanes
            while lanes:
                lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
                from_point(tree, base + lane, other, walk.to_point)
                near = lanes_within(walk.to_point, reach) & ~((other == leaf) << lane)
                count = counts[lane]
                while near:
                    at, near = lowest_bit(near), near & (near - 1)
                    found[lane, count] = tree.samples[other * WIDTH + at]
                    squares[lane, count], count = walk.to_point[at], count + 1
                counts[lane], open_lanes = count, open_lanes & ~((count > MOST) << lane)
            other = next_other_leaf(tree, walk, leaf, reach, GONE)
        radius = length_of(tree, reach / SAME_ROOT)  # No square beyond the reach has this root.
        for lane in range(WIDTH):
            slot, count = base + lane, counts[lane]
            if FEWEST <= count <= MOST:
                unlisted[slot] = NONE
                for place in range(ROW):
                    ends[slot, place], lengths[slot, place] = GONE, radius
                for c in range(count):
                    sample, length = found[lane, c], length_of(tree, squares[lane, c])
                    if count < ROW:
                        ends[slot, c], lengths[slot, c] = sample, length
                    elif precedes(length, sample, lengths[slot, -1], ends[slot, -1]):
                        insert(ends, lengths, slot, ROW - 1, sample, length)


def _reach_holding(distances: Floats, most: int) -> float:
    """Nearly the largest that holds no more than `most`, found a bit at a time."""
    bits = 0
    for bit in range(62, 47, -1):
        wider = bits | 1 << bit
        bits = wider if count_within(distances, np.int64(wider).view(np.float64)) <= most else bits
    return float(np.int64(bits).view(np.float64))


def link_edges(tree: Tree, ends: Ints, lengths: Floats) -> Edges:
    """Each node's floor becomes its least radius."""
    n, floors = len(ends) // ROW, tree.floors
    slots, radii = slots_of(tree, n), np.full(len(tree.samples), np.inf)
    for node in range(len(floors)):
        floors[node] = np.inf
    for slot in range(n):
        node = node_of(tree, slot // WIDTH)
        radii[slot] = reduced(lengths[(slot + 1) * ROW - 1], tree.metric)
        floors[node] = min(floors[node], radii[slot])
    for node in range(len(floors) - 1, 1, -1):
        floors[node // 2] = min(floors[node // 2], floors[node])
    incoming, following = np.full(n, NONE), np.empty(len(ends), np.int32)
    for edge in range(len(ends)):
        if ends[edge] != GONE:
            end = slots[ends[edge]]
            if reduced(lengths[edge], tree.metric) >= radii[end]:
                following[edge], incoming[end] = incoming[end], edge
    return Edges(ends, lengths, incoming, following, radii, slots, tree.samples.copy())
