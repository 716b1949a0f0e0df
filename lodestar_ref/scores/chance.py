"""The mutual information that two labelings with given group sizes share by chance alone."""

from math import log

import numpy as np

from lodestar_ref.common.arrays import Ints
from lodestar_ref.common.variants import faster_in
from lodestar_ref.scores.labelings import Contingency

TOO_RARE = 1e-30
"""An overlap this much rarer than the likeliest cannot move a double."""


def overlap_information(overlap: int, a: float, b: float, n: float) -> float:
    return overlap / n * log(n * overlap / (a * b)) if overlap > 0 else 0.0


def odds_of_one_more(overlap: int, a: float, b: float, n: float) -> float:
    """The hypergeometric probability of `overlap` + 1 over that of `overlap`."""
    return (a - overlap) * (b - overlap) / ((overlap + 1) * (n - a - b + overlap + 1))


def expected_for_sizes(a: float, b: float, n: float) -> float:
    """The mean over every overlap of two random groups of `a` and `b` samples out of `n`.

    Weights spread from the likeliest overlap. scikit-learn takes each from log-factorials, which is
    the same sum with more rounding.
    """
    likeliest = int((a + 1) * (b + 1) / (n + 2))
    total, weights = overlap_information(likeliest, a, b, n), 1.0
    overlap, weight = likeliest, 1.0
    while overlap < min(a, b) and weight > TOO_RARE:
        weight *= odds_of_one_more(overlap, a, b, n)
        overlap += 1
        total += weight * overlap_information(overlap, a, b, n)
        weights += weight
    overlap, weight = likeliest, 1.0
    while overlap > max(0.0, a + b - n) and weight > TOO_RARE:
        overlap -= 1
        weight /= odds_of_one_more(overlap, a, b, n)
        total += weight * overlap_information(overlap, a, b, n)
        weights += weight
    return total / weights


@faster_in("scores")
def sum_over_sizes(a: Ints, a_repeats: Ints, b: Ints, b_repeats: Ints, n: int) -> float:
    total = 0.0
    for i in range(len(a)):
        for j in range(len(b)):
            expected = expected_for_sizes(float(a[i]), float(b[j]), float(n))
            total += a_repeats[i] * b_repeats[j] * expected
    return total


def expected_mutual_information(table: Contingency) -> float:
    """A term for every true group with every predicted one. Equal sizes share their term."""
    a, a_repeats = np.unique(table.true_sizes, return_counts=True)
    b, b_repeats = np.unique(table.pred_sizes, return_counts=True)
    return float(sum_over_sizes(a, a_repeats, b, b_repeats, table.n))
