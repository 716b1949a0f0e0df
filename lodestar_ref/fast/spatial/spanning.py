"""Prim's order on the k-d tree, for many samples of few features.

The edges between each sample and those near it are *known*, and are offered as it joins. Any other
edge is at least as long as the *radius* of either end, which is how far its known edges reach.

An inside sample has a key: a length and a sample that none of its unknown edges precedes. While a key
precedes the shortest offer, its sample searches the tree, which holds the outside samples, offers the
edge that it finds, and raises its key.

So no sample joins while a shorter edge, or as short an edge to a lower sample, could be hidden.
"""

import numpy as np

from lodestar_ref.common.arrays import NONE, Floats, Ints
from lodestar_ref.common.space import Space, reduced
from lodestar_ref.fast.compiler import compiled, worth_compiling
from lodestar_ref.fast.scan import borrowed, lowest_bit
from lodestar_ref.fast.spatial.copies import find_copies, with_copies
from lodestar_ref.fast.spatial.known_edges import ROW, Edges, known_edges
from lodestar_ref.fast.spatial.neighbours import length_of
from lodestar_ref.fast.spatial.offers import first_shortest, new_offers, offer, shortest, withdraw
from lodestar_ref.fast.spatial.search import (
    SAME_ROOT,
    Walk,
    from_box,
    lanes_within,
    new_walk,
    next_leaf,
    start_walk,
    uncounted,
)
from lodestar_ref.fast.spatial.sorted_rows import FAR, precedes
from lodestar_ref.fast.spatial.tournament import Keys, lower_key, new_keys, raise_bounds, set_key
from lodestar_ref.fast.spatial.tree import (
    GONE,
    LARGEST,
    WIDTH,
    Tree,
    can_index,
    new_tree,
    node_of,
    update_least,
)

MOST_FEATURES = 6
FEWEST_SAMPLES = 2000
"""With more features or fewer samples, measuring every pair is as quick."""


def merges_on_tree(space: Space, seconds: float) -> tuple[Ints, Floats] | None:
    """What `spanning_merges` gives, if the tree suits a job that would otherwise take `seconds`."""
    n, features = space.samples.shape
    suits = n >= FEWEST_SAMPLES and features <= MOST_FEATURES and can_index(space)
    if not (suits and worth_compiling(grow, seconds) and (found := prim_order(space))):
        return None
    order, heights = found
    return np.column_stack((order[:-1], order[1:])), heights[1:]


def prim_order(space: Space) -> tuple[Ints, Floats] | None:
    """The samples as they join, from sample 0, and each one's edge. None if a distance may underflow."""
    samples = np.add(space.samples, 0.0, order="C")  # It leaves no negative zero.
    originals, following = compiled(find_copies)(samples)
    n, tree = len(originals), new_tree(Space(samples.take(originals, axis=0), space.metric))
    edges, keys = known_edges(tree, n), new_keys(WIDTH * node_of(tree, 0))
    if edges.lengths.min() < 1 / LARGEST:
        return None
    order, heights = compiled(grow)(tree, new_walk(), keys, edges, *new_offers(n))
    return compiled(with_copies)(originals[order], heights, following)


def grow(
    tree: Tree, walk: Walk, keys: Keys, edges: Edges, offers: Ints, first: int
) -> tuple[Ints, Floats]:
    """`first` is the place of sample 0 in `offers`."""
    tree, walk = uncounted(tree, walk)
    keys = Keys(borrowed(keys.lengths), borrowed(keys.ranks), borrowed(keys.slots))
    radii, offers, n = borrowed(edges.radii), borrowed(offers), len(edges.slots)
    order, heights, joined = np.empty(n, np.int64), np.empty(n), np.empty(n, np.int64)
    # Samples get their keys and leave the tree in batches, once one of those keys could come up.
    filed, least_unfiled = 0, np.inf
    offer(offers, first, 0.0)
    for turn in range(n):
        sample, length = first_shortest(offers, first) - first, shortest(offers)
        if length >= least_unfiled or precedes(keys.lengths[1], keys.ranks[1], length, sample):
            for slot in joined[filed:turn]:
                last = (slot + 1) * ROW - 1
                lower_key(keys, slot, edges.lengths[last], edges.ends[last] + 1)
            _leave(tree, radii, joined[filed:turn])
            filed, least_unfiled = turn, np.inf
            while precedes(keys.lengths[1], keys.ranks[1], length, sample):
                other, gap = _tighten(tree, walk, keys, radii, keys.slots[1])
                if other != GONE:
                    offer(offers, first + other, gap)
                    sample, length = first_shortest(offers, first) - first, shortest(offers)
        slot = joined[turn] = edges.slots[sample]
        order[turn], heights[turn] = sample, length
        least_unfiled = min(least_unfiled, edges.lengths[(slot + 1) * ROW - 1])
        withdraw(offers, first + sample)
        for edge in range(slot * ROW, (slot + 1) * ROW):
            if edges.ends[edge] == GONE:
                break
            offer(offers, first + edges.ends[edge], edges.lengths[edge])
        edge = edges.incoming[slot]
        while edge != NONE:
            offer(offers, first + edges.samples[edge // ROW], edges.lengths[edge])
            edge = edges.following[edge]
    return order, heights


def _leave(tree: Tree, radii: Floats, slots: Ints) -> None:
    """Each leaf is brought up to date once. Until then its lowest is NONE."""
    for slot in slots:
        tree.samples[slot], radii[slot] = GONE, np.inf
        tree.lowest[node_of(tree, slot // WIDTH)] = NONE
    for slot in slots:
        if tree.lowest[node_of(tree, slot // WIDTH)] == NONE:
            update_least(tree.samples, tree.lowest, slot // WIDTH)
            update_least(radii, tree.floors, slot // WIDTH)


def _tighten(tree: Tree, walk: Walk, keys: Keys, radii: Floats, slot: int) -> tuple[int, float]:
    """Raises the bound of an inside sample: with its whole leaf's if that helps, or else alone.

    Gives the edge that it found, as an outside sample and a length; or GONE.
    """
    leaf, level = slot // WIDTH, keys.lengths[1]
    if length_of(tree, tree.floors[node_of(tree, leaf)]) >= level:
        bound, found, _ = _least_bound(tree, walk, radii, node_of(tree, leaf))
        if precedes(level, keys.ranks[1], bound, tree.samples[found]):
            raise_bounds(keys, leaf * WIDTH, (leaf + 1) * WIDTH, bound, tree.samples[found])
            return GONE, FAR
    for f in range(tree.points.shape[1]):
        tree.boxes[0, 0, f] = tree.boxes[0, 1, f] = tree.points[leaf, f, slot % WIDTH]
    bound, found, length = _least_bound(tree, walk, radii, 0)
    set_key(keys, slot, bound, tree.samples[found] + 1)
    return tree.samples[found], length


def _least_bound(tree: Tree, walk: Walk, radii: Floats, box: int) -> tuple[float, int, float]:
    """On an unknown edge from a node's box to an outside sample; with its slot and its distance."""
    best, sample, found, gap, reach = FAR, GONE, NONE, FAR, FAR * FAR
    bounds = walk.to_point
    start_walk(walk)
    leaf = next_leaf(tree, walk, box, reach, sample)
    while leaf != NONE:
        from_box(tree, box, leaf, walk.to_box)
        for lane in range(len(bounds)):
            bounds[lane] = max(walk.to_box[lane], radii[np.uint64(leaf * WIDTH + lane)])
        lanes = lanes_within(bounds, reach * SAME_ROOT)
        while lanes:
            lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
            slot, bound = leaf * WIDTH + lane, length_of(tree, bounds[lane])
            if precedes(bound, tree.samples[slot], best, sample):
                best, sample, found, gap = bound, tree.samples[slot], slot, walk.to_box[lane]
                reach = reduced(best, tree.metric)
        leaf = next_leaf(tree, walk, box, reach, sample)
    return best, found, length_of(tree, gap)
