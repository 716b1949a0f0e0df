"""Scores that count pairs of samples. Counts are unbounded integers until the last division."""

from math import sqrt
from operator import mul
from typing import NamedTuple

from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Ints
from lodestar_ref.scores.labelings import Contingency, cross_tabulate


class PairCounts(NamedTuple):
    """How many pairs of samples share a group in both labelings, in only one, and in neither."""

    both: int
    true_only: int
    pred_only: int
    neither: int


def pairs_within(sizes: Ints) -> int:
    """The pairs inside groups of these sizes. A sample does not pair with itself."""
    several = sizes[sizes > 1].tolist()
    return int(sum(map(mul, several, several)) - sum(several)) // 2


def pair_counts(table: Contingency) -> PairCounts:
    both = pairs_within(table.counts)
    true_only = pairs_within(table.true_sizes) - both
    pred_only = pairs_within(table.pred_sizes) - both
    neither = table.n * (table.n - 1) // 2 - both - true_only - pred_only
    return PairCounts(both, true_only, pred_only, neither)


def same_partition(pairs: PairCounts) -> bool:
    """Full agreement scores 1. That covers every 0/0: one group, all singletons, no pairs."""
    return pairs.true_only == 0 and pairs.pred_only == 0


def rand_index(pairs: PairCounts) -> float:
    return (pairs.both + pairs.neither) / sum(pairs)


def adjusted_rand_index(pairs: PairCounts) -> float:
    """Negative when worse than chance. The products can pass 64 bits from about 78,000 samples."""
    both, true_only, pred_only, neither = pairs
    excess = both * neither - true_only * pred_only
    most = (both + true_only) * (true_only + neither) + (both + pred_only) * (pred_only + neither)
    return 2.0 * float(excess) / float(most)


def no_shared_pair(pairs: PairCounts) -> bool:
    """Fowlkes-Mallows is then 0, even for two equal labelings of singletons."""
    return pairs.both == 0


def fowlkes_mallows_index(pairs: PairCounts) -> float:
    """Two roots, so that no product of counts is needed."""
    both, true_only, pred_only, _ = pairs
    return sqrt(both / (both + pred_only)) * sqrt(both / (both + true_only))


def rand_score(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """The share of pairs on which two labelings agree."""
    pairs = pair_counts(cross_tabulate(labels_true, labels_pred))
    return 1.0 if same_partition(pairs) else rand_index(pairs)


def adjusted_rand_score(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """The Rand index, rescaled so that chance gives 0 and the same partition gives 1."""
    pairs = pair_counts(cross_tabulate(labels_true, labels_pred))
    return 1.0 if same_partition(pairs) else adjusted_rand_index(pairs)


def fowlkes_mallows_score(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """The geometric mean of precision and recall over pairs."""
    pairs = pair_counts(cross_tabulate(labels_true, labels_pred))
    return 0.0 if no_shared_pair(pairs) else fowlkes_mallows_index(pairs)
