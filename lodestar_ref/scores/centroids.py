"""Scores that measure clusters from their centroids: Calinski-Harabasz and Davies-Bouldin."""

from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.norms import check_no_overflow, squared_gap
from lodestar_ref.common.validation import as_samples
from lodestar_ref.common.variants import faster_in
from lodestar_ref.scores.clusters import as_clusters

ALMOST_ZERO = 1e-8


def cluster_means(samples: Floats, codes: Ints, sizes: Ints) -> Floats:
    means = np.zeros((len(sizes), samples.shape[1]))
    for i in range(len(samples)):
        total, sample = means[codes[i]], samples[i]
        for f in range(len(sample)):
            total[f] += sample[f]
    for c in range(len(sizes)):
        for f in range(samples.shape[1]):
            means[c, f] /= sizes[c]
    return means


@faster_in("scores")
def centre(samples: Floats, codes: Ints, sizes: Ints) -> tuple[Floats, Floats]:
    """The centroids, and each sample's squared distance from its own."""
    centroids, squares = cluster_means(samples, codes, sizes), np.empty(len(samples))
    for i in range(len(samples)):
        squares[i] = squared_gap(samples, i, centroids, codes[i])
    return centroids, squares


def measured_clusters(samples: ArrayLike, labels: ArrayLike) -> tuple[Ints, Ints, Floats, Floats]:
    points = as_samples(samples)
    codes, sizes = as_clusters(labels, len(points))
    with np.errstate(all="ignore"):
        centroids, squares = centre(points, codes, sizes)
    check_no_overflow(squares)
    return codes, sizes, centroids, squares


def between_dispersion(centroids: Floats, sizes: Ints) -> float:
    """Each centroid counts once for each member, also in the overall mean."""
    weights = sizes[:, None]
    mean = (weights * centroids).sum(axis=0) / sizes.sum()
    return float((weights * (centroids - mean) ** 2).sum())


def variance_ratio(between: float, within: float, n: int, k: int) -> float:
    """Each over its degrees of freedom. No spread within clusters gives 1, not infinity."""
    return 1.0 if within == 0 else between * (n - k) / (within * (k - 1))


def calinski_harabasz_score(X: ArrayLike, labels: ArrayLike) -> float:
    """The variance between clusters over the variance within them. Higher is better."""
    codes, sizes, centroids, squares = measured_clusters(X, labels)
    with np.errstate(all="ignore"):
        between, within = between_dispersion(centroids, sizes), float(squares.sum())
    score = variance_ratio(between, within, len(codes), len(sizes))
    check_no_overflow(np.array([within, score]))
    return score


def scatters(squares: Floats, codes: Ints, sizes: Ints) -> Floats:
    """The mean distance from the centroid, not the root of the mean square."""
    return np.bincount(codes, np.sqrt(squares)) / sizes


def likeness(scatter: float, other_scatter: float, gap: float) -> float:
    """Clusters that share a centroid count as 0, not as infinitely alike."""
    return (scatter + other_scatter) / gap if gap > 0 else 0.0


@faster_in("scores")
def worst_likenesses(centroids: Floats, scatter: Floats) -> tuple[Floats, float]:
    """Each cluster's greatest likeness to another, and the widest gap between two centroids."""
    worst, widest = np.zeros(len(centroids)), 0.0
    for c in range(len(centroids)):
        for other in range(c):
            gap = sqrt(squared_gap(centroids, c, centroids, other))
            alike = likeness(scatter[c], scatter[other], gap)
            worst[c], worst[other] = max(worst[c], alike), max(worst[other], alike)
            widest = max(widest, gap)
    return worst, widest


def is_collapsed(widest_scatter: float, widest_gap: float) -> bool:
    """The score is then 0. The bound is absolute, so any data on a tiny scale scores 0."""
    return widest_scatter <= ALMOST_ZERO or widest_gap <= ALMOST_ZERO


def davies_bouldin_score(X: ArrayLike, labels: ArrayLike) -> float:
    """The mean likeness of each cluster to the one most like it. Lower is better."""
    codes, sizes, centroids, squares = measured_clusters(X, labels)
    scatter = scatters(squares, codes, sizes)
    with np.errstate(all="ignore"):
        worst, widest_gap = worst_likenesses(centroids, scatter)
    check_no_overflow(widest_gap)
    return 0.0 if is_collapsed(scatter.max(), widest_gap) else float(worst.mean())
