"""Prim's order on the k-d tree, for many samples of few features.

The edges between each sample and its few nearest are *known*. Any other edge is at least as long as
the radius of either end, which is the distance to the last of those nearest. Each slot has a key,
and the least key is taken next:

- An outside sample's key is the shortest edge offered to it so far, and twice its index.
- An inside sample's key is a bound on its edges that are not known, with an odd rank. When that comes
  up, the sample searches the tree, which holds the outside samples, and offers the edge it finds.

So no sample joins while a shorter edge, or as short an edge to a lower sample, could be hidden.
"""

import numpy as np

from lodestar_ref.common.arrays import NONE, Floats, Ints
from lodestar_ref.common.space import Space, reduced
from lodestar_ref.fast.compiler import compiled, worth_compiling
from lodestar_ref.fast.scan import borrowed
from lodestar_ref.fast.spatial.known_edges import NEAREST, Edges, known_edges
from lodestar_ref.fast.spatial.neighbours import length_of, nearest_in
from lodestar_ref.fast.spatial.search import (
    SAME_ROOT,
    Walk,
    count_within,
    from_box,
    new_walk,
    next_leaf,
    start_walk,
    uncounted,
)
from lodestar_ref.fast.spatial.sorted_rows import FAR, precedes
from lodestar_ref.fast.spatial.tournament import Keys, lower_key, new_keys, raise_bounds, set_key
from lodestar_ref.fast.spatial.tree import (
    GONE,
    WIDTH,
    Tree,
    can_index,
    new_tree,
    node_of,
    remove,
    set_least,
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
    """The samples as they join, from sample 0, and each one's edge. None if a distance underflows."""
    n, tree = len(space.samples), new_tree(space)
    held = tree.samples[:n].copy()
    nearest, lengths = nearest_in(tree, np.arange(n), NEAREST, False)
    # Copies of a sample follow the lowest at once, so only that one need take part.
    copies = np.flatnonzero((lengths[:, 0] == 0) & (nearest[:, 0] < held))
    original = np.arange(n)
    original[held[copies]] = nearest[copies, 0]
    if (space.samples[held[copies]] != space.samples[nearest[copies, 0]]).any():
        return None
    edges = compiled(known_edges)(tree, nearest.ravel(), lengths.ravel())
    keys = new_keys(WIDTH * node_of(tree, 0))
    order, heights = compiled(grow)(tree, new_walk(), keys, edges, copies, int(held.argmin()))
    if not len(copies):
        return order, heights
    turn, joins = np.empty(n, np.int64), np.zeros(n)
    turn[order], joins[order] = np.arange(len(order)), heights
    order = np.sort(turn[original] * n + np.arange(n)) % n
    return order, joins[order]


def grow(
    tree: Tree, walk: Walk, keys: Keys, edges: Edges, copies: Ints, first: int
) -> tuple[Ints, Floats]:
    tree, walk = uncounted(tree, walk)
    keys = Keys(borrowed(keys.lengths), borrowed(keys.ranks), borrowed(keys.slots))
    radii, n = borrowed(edges.radii), len(edges.last) - len(copies)
    order, heights = np.empty(n, np.int64), np.empty(n)
    for slot in copies:
        _leave(tree, radii, slot)
    _offer(tree, keys, first, 0.0)
    for turn in range(n):
        while keys.ranks[1] % 2:
            _tighten(tree, walk, keys, radii, keys.slots[1])
        slot, order[turn], heights[turn] = keys.slots[1], keys.ranks[1] // 2, keys.lengths[1]
        set_key(keys, slot, length_of(tree, radii[slot]), 2 * edges.last[slot] + 1)
        _leave(tree, radii, slot)
        for edge in range(slot * NEAREST, (slot + 1) * NEAREST):
            _offer(tree, keys, edges.ends[edge], edges.lengths[edge])
        edge = edges.incoming[slot]
        while edge != NONE:
            _offer(tree, keys, edge // NEAREST, edges.lengths[edge])
            edge = edges.following[edge]
    return order, heights


def _offer(tree: Tree, keys: Keys, slot: int, length: float) -> None:
    if tree.samples[slot] != GONE:
        lower_key(keys, slot, length, 2 * tree.samples[slot])


def _leave(tree: Tree, radii: Floats, slot: int) -> None:
    remove(tree, slot)
    set_least(radii, tree.floors, slot, np.inf)


def _tighten(tree: Tree, walk: Walk, keys: Keys, radii: Floats, slot: int) -> None:
    """Raises the bound of an inside sample: with its whole leaf's if that helps, or else alone."""
    leaf, level = slot // WIDTH, keys.lengths[1]
    if length_of(tree, tree.floors[node_of(tree, leaf)]) > level:
        bound, _, _ = _least_bound(tree, walk, radii, node_of(tree, leaf))
        if bound > level:
            raise_bounds(keys, leaf * WIDTH, (leaf + 1) * WIDTH, bound)
            return
    for f in range(tree.points.shape[1]):
        tree.boxes[0, 0, f] = tree.boxes[0, 1, f] = tree.points[leaf, f, slot % WIDTH]
    bound, found, length = _least_bound(tree, walk, radii, 0)
    set_key(keys, slot, bound, 2 * tree.samples[found] + 1)
    _offer(tree, keys, found, length)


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
        for lane in range(WIDTH if count_within(bounds, reach * SAME_ROOT) else 0):
            if bounds[lane] <= reach * SAME_ROOT:
                slot, bound = leaf * WIDTH + lane, length_of(tree, bounds[lane])
                if precedes(bound, tree.samples[slot], best, sample):
                    best, sample, found, gap = bound, tree.samples[slot], slot, walk.to_box[lane]
                    reach = reduced(best, tree.metric)
        leaf = next_leaf(tree, walk, box, reach, sample)
    return best, found, length_of(tree, gap)
