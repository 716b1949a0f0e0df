"""DBSCAN's kernels. Each searches for a whole leaf at once."""

import numpy as np

from lodestar_ref.common.arrays import NONE, Floats, Ints, Mask
from lodestar_ref.dbscan.clusters import NOISE, within
from lodestar_ref.fast.scan import lowest_bit
from lodestar_ref.fast.spatial.search import (
    Walk,
    count_within,
    from_box,
    from_point,
    lanes_within,
    next_other_leaf,
    start_walk,
    uncounted,
)
from lodestar_ref.fast.spatial.tree import GONE, WIDTH, Tree, node_of, remove, slots_of


def weigh_leaves(
    tree: Tree,
    walk: Walk,
    start: int,
    stop: int,
    radius: float,
    weights: Floats,
    enough: float,
    totals: Floats,
) -> int:
    """Weighs each neighbourhood until it has `enough`, and counts the leaves that this measures.

    `weights` are by slot.
    """
    tree, walk = uncounted(tree, walk)
    sums, measured = np.empty(WIDTH), 0
    for leaf in range(start, stop):
        base, short = leaf * WIDTH, 0
        for lane in range(WIDTH):
            sums[lane] = 0.0 if tree.samples[base + lane] != GONE else np.inf
            short += sums[lane] < enough
        start_walk(walk)
        other = leaf
        while short and other != NONE:
            from_box(tree, node_of(tree, other), leaf, walk.to_box)
            for lane in range(WIDTH):
                if (sums[lane] < enough) & within(walk.to_box[lane], radius):
                    from_point(tree, base + lane, other, walk.to_point)
                    sums[lane] += _weight_within(walk.to_point, radius, weights, other * WIDTH)
                    short, measured = short - (sums[lane] >= enough), measured + 1
            other = next_other_leaf(tree, walk, leaf, radius, GONE)
        for lane in range(WIDTH):
            if tree.samples[base + lane] != GONE:
                totals[tree.samples[base + lane]] = sums[lane]
    return measured


def _weight_within(distances: Floats, radius: float, weights: Floats, base: int) -> float:
    """No weights means all ones. Counting runs in vector lanes, which adding doubles may not."""
    count, total = count_within(distances, radius), 0.0
    if not count or not len(weights):
        return float(count)
    for lane in range(len(distances)):
        total += weights[base + lane] * within(distances[lane], radius)
    return total


def label_slots(tree: Tree, walk: Walk, radius: float, core: Mask, labels: Ints) -> None:
    """Grows the clusters in the order of their seeds. A labelled sample leaves the tree."""
    tree, walk = uncounted(tree, walk)
    leaves, clusters, slots = len(tree.points), 0, slots_of(tree, len(core))
    # For each leaf, the slots of its core samples that have yet to spread; and a ring of such leaves.
    waiting, counts = np.empty((leaves, WIDTH), np.int64), np.zeros(leaves, np.int64)
    queue = np.empty(leaves, np.int64)
    for seed in range(len(core)):
        if not core[seed] or labels[seed] != NOISE:
            continue
        labels[seed], leaf, head, tail = clusters, slots[seed] // WIDTH, 0, 1
        remove(tree, slots[seed])
        queue[0], waiting[leaf, 0], counts[leaf] = leaf, slots[seed], 1
        while head < tail:
            leaf = other = queue[head % leaves]
            start_walk(walk)
            while other != NONE:
                from_box(tree, node_of(tree, leaf), other, walk.to_point)
                turn, left = 0, count_within(_unlabelled(tree, other, walk.to_point), radius)
                if left:
                    from_box(tree, node_of(tree, other), leaf, walk.to_box)
                # The leaf's own turn comes first, and adds to those that wait in it.
                while left and turn < counts[leaf]:
                    source = waiting[leaf, turn]
                    turn += 1
                    if not within(walk.to_box[source % WIDTH], radius):
                        continue
                    from_point(tree, source, other, walk.to_point)
                    lanes = lanes_within(_unlabelled(tree, other, walk.to_point), radius)
                    while lanes:
                        slot, left = other * WIDTH + lowest_bit(lanes), left - 1
                        lanes &= lanes - 1
                        labels[tree.samples[slot]] = clusters
                        if core[tree.samples[slot]]:
                            if not counts[other]:
                                queue[tail % leaves] = other
                                tail += 1
                            waiting[other, counts[other]] = slot
                            counts[other] += 1
                        remove(tree, slot)
                other = next_other_leaf(tree, walk, leaf, radius, GONE)
            counts[leaf] = 0
            head += 1
        clusters += 1


def _unlabelled(tree: Tree, leaf: int, distances: Floats) -> Floats:
    """The distances to a leaf, with its labelled samples put out of reach."""
    for lane in range(len(distances)):
        is_gone = tree.samples[np.uint64(leaf * WIDTH + lane)] == GONE
        distances[lane] = np.inf if is_gone else distances[lane]
    return distances
