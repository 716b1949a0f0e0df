"""From each candidate's scores on the folds to its rank, and the winner."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.means import mean_of


class Ranking(NamedTuple):
    mean_test_score: Floats
    std_test_score: Floats
    rank_test_score: Ints
    best_index: int


def rank_candidates(test_scores: ArrayLike) -> Ranking:
    """`test_scores` has a row for each candidate and a column for each fold. Higher is better."""
    table = np.array(test_scores, dtype=np.float64)
    if table.ndim != 2 or table.size == 0:
        raise ValueError(f"there must be a candidate and a fold, got scores of shape {table.shape}")
    with np.errstate(invalid="ignore"):
        means = mean_scores(table)
        spreads = spreads_of(table, means)
    ranks = ranks_of(means)
    return Ranking(means, spreads, ranks, winner(ranks))


def mean_scores(table: Floats) -> Floats:
    """Folds count alike, whatever their sizes. One NaN makes the mean NaN."""
    return np.array([mean_of(row) for row in table])


def spreads_of(table: Floats, means: Floats) -> Floats:
    gaps = table - means[:, np.newaxis]
    return np.sqrt(mean_scores(gaps * gaps))


def ranks_of(means: Floats) -> Ints:
    """One more than the number of better candidates. Every number is better than NaN."""
    best_first = np.sort(-means)  # NumPy sorts NaN last, and searches for it likewise.
    return 1 + np.searchsorted(best_first, -means, side="left")


def winner(ranks: Ints) -> int:
    """The first of rank 1."""
    return int(ranks.argmin())
