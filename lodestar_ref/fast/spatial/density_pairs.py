"""DBSCAN from batches of near pairs, each of which is used and then forgotten."""

from functools import partial

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints, Mask
from lodestar_ref.dbscan.clusters import NOISE
from lodestar_ref.fast.spatial.pairs import PairSearch


def weigh_pairs(search: PairSearch, weights: Floats) -> Floats:
    everyone, totals = np.arange(len(weights)), np.zeros(len(weights))

    def add(i: Ints, j: Ints) -> None:
        np.add.at(totals, i, weights[j])
        np.add.at(totals, j, weights[i] * (i != j))

    search.visit(everyone, everyone, add)
    return totals


def label_pairs(search: PairSearch, core: Mask, labels: Ints) -> None:
    """Each sample finds the seed of the first cluster that would reach it, or else `n`."""
    n, inner = len(core), core.nonzero()[0]
    seed_of = np.arange(n)
    search.visit(inner, inner, partial(_join, seed_of))
    numbers = np.cumsum(core & (seed_of == np.arange(n))) - 1
    seed_of[~core] = n
    search.visit((~core).nonzero()[0], inner, lambda i, j: np.minimum.at(seed_of, i, seed_of[j]))
    labels[:] = np.append(numbers, NOISE)[seed_of]


def _join(roots: Ints, i: Ints, j: Ints) -> None:
    """Union-find for many pairs at once. A root is the lowest member of its set."""
    while (apart := roots[i] != roots[j]).any():
        i, j = roots[i[apart]], roots[j[apart]]
        np.minimum.at(roots, np.maximum(i, j), np.minimum(i, j))
        while ((above := roots[roots]) != roots).any():
            roots[:] = above
