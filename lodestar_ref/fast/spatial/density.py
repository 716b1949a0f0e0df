"""DBSCAN on the k-d tree where that prunes and is worth compiling, and otherwise pair by pair."""

from sys import float_info

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.space import Space, reduced
from lodestar_ref.dbscan.clusters import NOISE, is_core, neighbourhood, total_weight
from lodestar_ref.fast.compiler import compiled, worth_compiling
from lodestar_ref.fast.spatial.density_kernels import label_slots, weigh_leaves
from lodestar_ref.fast.spatial.density_pairs import label_pairs, weigh_pairs
from lodestar_ref.fast.spatial.pairs import PairSearch
from lodestar_ref.fast.spatial.search import new_walk, over_leaves
from lodestar_ref.fast.spatial.tree import WIDTH, Tree, can_index, new_tree

FEW_FEATURES = 5
"""Up to this many, the tree always prunes well."""
PROBES = 16


def cluster(space: Space, eps: float, min_samples: int, weights: Floats) -> tuple[Ints, Ints]:
    n, radius, slack = len(weights), reduced(eps, space.metric), _rounding_of_sums(weights)
    enough = min_samples + 2 * slack if weights.min() >= 0 else np.inf
    search, totals = _weighed(space, radius, weights, enough)
    for i in np.flatnonzero(abs(totals - min_samples) < slack).tolist():
        totals[i] = total_weight(weights, neighbourhood(space, eps, i))
    core, labels = np.asarray(is_core(totals, min_samples)), np.full(n, NOISE)  # type: ignore[arg-type]
    if isinstance(search, Tree):
        compiled(label_slots)(search, new_walk(), radius, core, labels)
    else:
        label_pairs(search, core, labels)
    return np.flatnonzero(core), labels


def _weighed(
    space: Space, radius: float, weights: Floats, enough: float
) -> tuple[Tree | PairSearch, Floats]:
    """The search that suits the samples, and the weight of each neighbourhood up to `enough`."""
    n, features = space.samples.shape
    # In the tree, empty slots lie at infinity.
    suits_tree = n > 2 * WIDTH and radius < float_info.max and can_index(space)
    is_obvious = suits_tree and features <= FEW_FEATURES and worth_compiling(weigh_leaves, 0)
    search = None if is_obvious else PairSearch(space, radius)
    if not search or (suits_tree and worth_compiling(weigh_leaves, 2 * search.seconds)):
        tree, totals, weigh = new_tree(space), np.empty(n), compiled(weigh_leaves)
        by_slot = weights.take(tree.samples, mode="clip") if (weights != 1).any() else np.empty(0)
        arguments = radius, by_slot, enough, totals
        probes = range(0, len(tree.points), len(tree.points) // PROBES + 1) if search else ()
        measured = sum(weigh(tree, new_walk(), leaf, leaf + 1, *arguments) for leaf in probes)
        if not search or measured / len(probes) * n * features * 2e-10 < search.seconds:
            over_leaves(weigh, tree, *arguments)
            return tree, totals
    return search, weigh_pairs(search, weights)


def _rounding_of_sums(weights: Floats) -> float:
    """How far the order of adding can move a total. The plain code decides those that it matters to."""
    total = float(abs(weights).sum())
    is_exact = total < 2**40 and (np.rint(weights * 1024) == weights * 1024).all()
    return 0.0 if is_exact else total * len(weights) * float_info.epsilon
