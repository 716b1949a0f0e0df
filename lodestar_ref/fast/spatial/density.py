"""DBSCAN on the k-d tree, or for small input in NumPy's blocks."""

from sys import float_info

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints, Mask
from lodestar_ref.common.space import Space, reduced
from lodestar_ref.dbscan.clusters import (
    NOISE,
    is_core,
    neighbourhood,
    seeds,
    spreading,
    total_weight,
    unclaimed,
    within,
)
from lodestar_ref.fast.compiler import compiled, worth_compiling
from lodestar_ref.fast.spatial.blocks import in_blocks, seconds_for_all_pairs
from lodestar_ref.fast.spatial.density_kernels import label_slots, weigh_leaves
from lodestar_ref.fast.spatial.search import new_walk, over_leaves
from lodestar_ref.fast.spatial.tree import WIDTH, can_index, new_tree


def cluster(space: Space, eps: float, min_samples: int, weights: Floats) -> tuple[Ints, Ints]:
    n, radius = len(weights), reduced(eps, space.metric)
    slack, totals = _rounding_of_sums(weights), np.empty(n)
    suits_tree = n > 2 * WIDTH and can_index(space)
    if on_tree := suits_tree and worth_compiling(weigh_leaves, seconds_for_all_pairs(space)):
        tree, radius = new_tree(space), min(radius, float_info.max)  # Empty slots lie at infinity.
        enough = min_samples + 2 * slack if weights.min() >= 0 else np.inf
        by_slot = weights.take(tree.samples, mode="clip") if (weights != 1).any() else np.empty(0)
        over_leaves(compiled(weigh_leaves), tree, radius, by_slot, enough, totals)
    else:
        for rows, distances in in_blocks(space, np.arange(n)):
            totals[rows] = (within(distances, radius) * weights).sum(axis=1)
    for i in np.flatnonzero(abs(totals - min_samples) < slack):
        totals[i] = total_weight(weights, neighbourhood(space, eps, i))
    core, labels = np.asarray(is_core(totals, min_samples)), np.full(n, NOISE)
    if on_tree:
        compiled(label_slots)(tree, new_walk(), radius, core, labels)
    else:
        _label_in_blocks(space, radius, core, labels)
    return np.flatnonzero(core), labels


def _rounding_of_sums(weights: Floats) -> float:
    """How far the order of adding can move a total. The plain code decides those that it matters to."""
    total = float(abs(weights).sum())
    is_exact = total < 2**40 and (np.rint(weights * 1024) == weights * 1024).all()
    return 0.0 if is_exact else total * len(weights) * float_info.epsilon


def _label_in_blocks(space: Space, radius: float, core: Mask, labels: Ints) -> None:
    clusters = 0
    for seed in seeds(core):
        if labels[seed] == NOISE:
            labels[seed], waiting = clusters, np.array([seed])
            while len(waiting):
                reached = np.zeros(len(core), bool)
                for _, distances in in_blocks(space, waiting):
                    reached |= within(distances, radius).any(axis=0)
                joined = unclaimed(reached.nonzero()[0], labels, core)
                labels[joined], waiting = clusters, spreading(joined, core)
            clusters += 1
