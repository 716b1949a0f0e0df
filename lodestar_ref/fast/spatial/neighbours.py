"""Nearest neighbours on the k-d tree, or for small input from the whole matrix."""

from math import sqrt

import numpy as np

from lodestar_ref.common.arrays import NONE, Floats, Ints
from lodestar_ref.common.metric import EUCLIDEAN, PRECOMPUTED
from lodestar_ref.common.space import Space, reduced, unreduced
from lodestar_ref.fast.compiler import compiled, worth_compiling
from lodestar_ref.fast.scan import lowest_bit
from lodestar_ref.fast.spatial.blocks import reduced_between, seconds_for_all_pairs
from lodestar_ref.fast.spatial.screened import is_quicker_screened, nearest_screened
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
from lodestar_ref.fast.spatial.shortlist import (
    nearest_shortlisted,
    seconds_for_shortlists,
    suits_shortlists,
)
from lodestar_ref.fast.spatial.sorted_rows import FAR, insert, merge, precedes
from lodestar_ref.fast.spatial.tree import GONE, WIDTH, Tree, can_index, new_tree, node_of

SORTED_WHOLE = 300
"""Up to this many samples, sorting every row beats selecting from each."""
SPARE = WIDTH
"""The row in which a leaf's candidates are sorted, so that a long row shifts once for them all."""


def nearest_rows(space: Space, k: int, include_self: bool) -> tuple[Ints, Floats]:
    n, indexed = len(space.samples), can_index(space)
    prunes = indexed and n > max(2 * WIDTH, 8 * k)
    if (
        prunes
        and not worth_compiling(search_leaves, seconds_for_shortlists(space, k))
        and suits_shortlists(space)
        and (found := nearest_shortlisted(space, k, include_self))
    ):
        return found
    if prunes and worth_compiling(search_leaves, seconds_for_all_pairs(space)):
        tree = new_tree(space)
        if is_quicker_screened(space, tree, k):
            return nearest_screened(space.samples, k, include_self)
        return nearest_in(tree, tree.samples[:n], k, include_self)
    if n > SORTED_WHOLE or not (indexed or space.metric == PRECOMPUTED):
        return NotImplemented  # type: ignore[no-any-return]
    distances = space.samples.copy()
    if indexed:
        features = space.samples.T.copy()
        block = reduced_between(space.metric, features[:, :, None], features[:, None])
        distances = unreduced(block, space.metric)
    if not include_self:
        np.fill_diagonal(distances, np.inf)
    indices = distances.argsort(kind="stable")[:, :k]
    return indices, distances[np.arange(n)[:, None], indices]


def nearest_in(tree: Tree, rows: Ints, k: int, include_self: bool) -> tuple[Ints, Floats]:
    """`rows` says, by slot, where a sample's neighbours are to be written."""
    indices, lengths = np.empty((len(rows), k), np.int64), np.empty((len(rows), k))
    over_leaves(compiled(search_leaves), tree, include_self, rows, indices, lengths)
    return indices, lengths


def length_of(tree: Tree, reduced_distance: float) -> float:
    return sqrt(reduced_distance) if tree.metric == EUCLIDEAN else reduced_distance


def search_leaves(
    tree: Tree,
    walk: Walk,
    start: int,
    stop: int,
    include_self: bool,
    rows: Ints,
    indices: Ints,
    lengths: Floats,
) -> None:
    tree, walk = uncounted(tree, walk)
    k = indices.shape[1]
    found, apart = np.empty((WIDTH + 1, k), np.int64), np.empty((WIDTH + 1, k))
    reach, lasts = np.empty(len(walk.to_box)), np.empty(WIDTH, np.int64)
    reach_bits = reach.view(np.int64)  # Their maximum runs in vector lanes.
    for leaf in range(start, stop):
        base, wanted = leaf * WIDTH, 0
        for lane in range(WIDTH):
            is_wanted = base + lane < len(rows) and rows[base + lane] != NONE
            wanted |= is_wanted << lane
            reach[lane], lasts[lane] = FAR * FAR if is_wanted else -1.0, 0
            for place in range(k * is_wanted):
                found[lane, place], apart[lane, place] = GONE, FAR
        start_walk(walk)
        other, guess = leaf, FAR * FAR
        while wanted and other != NONE:
            from_box(tree, node_of(tree, other), leaf, walk.to_box)
            lanes = 0
            for lane in range(len(reach)):
                lanes |= (walk.to_box[lane] <= reach[lane] * SAME_ROOT) << lane
            while lanes:
                lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
                from_point(tree, base + lane, other, walk.to_point)
                if other == leaf:
                    walk.to_point[lane] = 0.0 if include_self else np.inf
                    reach[lane] = _first_reach(walk.to_point, k, guess)
                near, count = lanes_within(walk.to_point, reach[lane] * SAME_ROOT), 0
                if not near and other != leaf:
                    continue
                while near:
                    at, near = lowest_bit(near), near & (near - 1)
                    length = length_of(tree, walk.to_point[at])
                    sample = tree.samples[other * WIDTH + at]
                    if k > WIDTH:
                        insert(found, apart, SPARE, count, sample, length)
                        count += 1
                    elif precedes(length, sample, apart[lane, k - 1], found[lane, k - 1]):
                        insert(found, apart, lane, k - 1, sample, length)
                merge(found, apart, lane, SPARE, count)
                reach[lane] = reduced(apart[lane, k - 1], tree.metric)
                lasts[lane], guess = found[lane, k - 1], 0.7 * reach[lane]
            farthest, below = 0, 0
            for lane in range(len(reach)):
                farthest, below = max(farthest, reach_bits[lane]), max(below, lasts[lane])
            other = next_other_leaf(tree, walk, leaf, np.int64(farthest).view(np.float64), below)
        while wanted:
            lane, wanted = lowest_bit(wanted), wanted & (wanted - 1)
            for place in range(k):
                indices[rows[base + lane], place] = found[lane, place]
                lengths[rows[base + lane], place] = apart[lane, place]


def _first_reach(distances: Floats, k: int, guess: float) -> float:
    """One that holds k lanes, but not many more. Counting is far cheaper than inserting."""
    for _ in range(6):
        if count_within(distances, guess) >= k:
            return guess
        guess *= 1.4
    return FAR * FAR
