"""Scores built on entropy and mutual information, in nats."""

from math import inf, sqrt
from numbers import Real
from sys import float_info

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.parameters import check_choice
from lodestar_ref.scores.chance import expected_mutual_information
from lodestar_ref.scores.labelings import Contingency, as_contingency, cross_tabulate

AVERAGE_METHODS = ("arithmetic", "geometric", "min", "max")


def logarithm(counts: Ints | Floats) -> Floats:
    """Natural. The base cancels in every score but the plain mutual information."""
    return np.log(counts)


def entropy(sizes: Ints) -> float:
    """Exactly 0 for one group, or none."""
    if len(sizes) <= 1:
        return 0.0
    n = sizes.sum(keepdims=True)
    return float(-(sizes / n * (logarithm(sizes) - logarithm(n))).sum())


def without_noise(terms: Floats) -> float:
    """The sum without terms below 2**-52, and never negative, so independence tends to give 0."""
    return max(float(np.where(np.abs(terms) < float_info.epsilon, 0.0, terms).sum()), 0.0)


def has_one_group(table: Contingency) -> bool:
    """Whether either labeling puts all samples together, and so tells nothing."""
    return len(table.true_sizes) <= 1 or len(table.pred_sizes) <= 1


def size_products(table: Contingency) -> Floats:
    """For each cell. As doubles, since two groups of 46,341 overflow 32 bits."""
    return table.true_sizes[table.rows].astype(np.float64) * table.pred_sizes[table.columns]


def mutual_information(table: Contingency) -> float:
    if has_one_group(table):
        return 0.0
    share, log_n = table.counts / table.n, logarithm(np.array([table.n]))
    log_outer = -logarithm(size_products(table)) + log_n + log_n
    return without_noise(share * (logarithm(table.counts) - log_n) + share * log_outer)


def check_average_method(method: str) -> None:
    check_choice("average_method", method, AVERAGE_METHODS)


def normaliser(table: Contingency, method: str) -> float:
    """A mean of the two entropies. The default has been the arithmetic one since 0.22."""
    u, v = entropy(table.true_sizes), entropy(table.pred_sizes)
    means = {
        "arithmetic": (u + v) / 2,
        "geometric": sqrt(u * v),
        "min": min(u, v),
        "max": max(u, v),
    }
    return means[method]


def neither_splits(table: Contingency) -> bool:
    """One group on each side, or no samples: 0/0, which counts as a perfect match."""
    return len(table.true_sizes) <= 1 and len(table.pred_sizes) <= 1


def has_only_singletons(table: Contingency) -> bool:
    return table.n in (len(table.true_sizes), len(table.pred_sizes))


def singletons_score(table: Contingency, method: str) -> float:
    """Against singletons every shuffle shares the same information, so none is beyond chance.

    That gives 0, unless the denominator vanishes too, and 0/0 is 1.
    """
    return 1.0 if method == "min" or len(table.true_sizes) == len(table.pred_sizes) else 0.0


def adjust_for_chance(shared: float, expected: float, most: float) -> float:
    """Negative when worse than chance."""
    return (shared - expected) / (most - expected)


def share_explained(shared: float, whole: float) -> float:
    """A labeling with one group has nothing to explain: 0/0 is 1."""
    return shared / whole if whole else 1.0


def homogeneity(table: Contingency, shared: float) -> float:
    return share_explained(shared, entropy(table.true_sizes))


def completeness(table: Contingency, shared: float) -> float:
    return share_explained(shared, entropy(table.pred_sizes))


def harmonic_mean(h: float, c: float, beta: float) -> float:
    """`beta` is not squared, as an F-score's would be. Here 0/0 is 0."""
    return (1 + beta) * h * c / (beta * h + c) if beta * h + c else 0.0


def mutual_info_score(
    labels_true: ArrayLike, labels_pred: ArrayLike, *, contingency: ArrayLike | None = None
) -> float:
    """What one labeling tells of the other. A `contingency` matrix replaces both labelings."""
    if contingency is None:
        table = cross_tabulate(labels_true, labels_pred)
    else:
        table = as_contingency(contingency)
    if table.n == 0:
        raise ValueError("mutual information needs at least one sample")
    return mutual_information(table)


def normalized_mutual_info_score(
    labels_true: ArrayLike, labels_pred: ArrayLike, *, average_method: str = "arithmetic"
) -> float:
    """The mutual information over a mean of the two entropies."""
    check_average_method(average_method)
    table = cross_tabulate(labels_true, labels_pred)
    if neither_splits(table):
        return 1.0
    shared = mutual_information(table)
    return shared / normaliser(table, average_method) if shared else 0.0


def adjusted_mutual_info_score(
    labels_true: ArrayLike, labels_pred: ArrayLike, *, average_method: str = "arithmetic"
) -> float:
    """The mutual information, rescaled so that chance gives 0 and the same partition gives 1."""
    check_average_method(average_method)
    table = cross_tabulate(labels_true, labels_pred)
    if has_one_group(table):
        return 1.0 if neither_splits(table) else 0.0
    if has_only_singletons(table):
        return singletons_score(table, average_method)
    shared, expected = mutual_information(table), expected_mutual_information(table)
    return adjust_for_chance(shared, expected, normaliser(table, average_method))


def homogeneity_score(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """1 when no predicted group mixes true groups."""
    table = cross_tabulate(labels_true, labels_pred)
    return homogeneity(table, mutual_information(table))


def completeness_score(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """1 when no true group is split."""
    table = cross_tabulate(labels_true, labels_pred)
    return completeness(table, mutual_information(table))


def v_measure_score(labels_true: ArrayLike, labels_pred: ArrayLike, *, beta: float = 1.0) -> float:
    """The harmonic mean of homogeneity and completeness. A `beta` above 1 favours the second."""
    if not isinstance(beta, Real) or not 0 <= beta < inf:
        raise ValueError(f"beta must be finite and not negative, got {beta!r}")
    table = cross_tabulate(labels_true, labels_pred)
    shared = mutual_information(table)
    return harmonic_mean(homogeneity(table, shared), completeness(table, shared), float(beta))
