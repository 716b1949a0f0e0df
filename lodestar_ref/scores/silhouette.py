"""The silhouette: how much nearer each sample is to its own cluster than to the next one."""

from numbers import Integral
from sys import float_info

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import PRECOMPUTED
from lodestar_ref.common.norms import check_no_overflow
from lodestar_ref.common.sweep import Sweep, new_sweep, row_at
from lodestar_ref.common.validation import as_samples, check_metric_input, metric_code
from lodestar_ref.common.variants import faster_in
from lodestar_ref.scores.clusters import as_clusters
from lodestar_ref.scores.labelings import check_same_length, group


def mean_to_own(totals: Floats, sizes: Ints) -> Floats:
    """Over the other members of the sample's cluster, so one fewer than its size."""
    return totals / np.maximum(sizes - 1, 1)


def nearer_cluster(best: float, total: float, size: int) -> float:
    """The next cluster is the one at the least mean distance, whichever has the nearest member."""
    return min(best, total / size)


def coefficients(own: Floats, nearest: Floats) -> Floats:
    """0/0, a sample that coincides with both clusters, is 0."""
    larger = np.maximum(own, nearest)
    return (nearest - own) / np.where(larger == 0, 1.0, larger)


def zero_for_singletons(values: Floats, sizes: Ints) -> Floats:
    """A sample alone in its cluster scores 0, not 1, and still counts in the mean."""
    return np.where(sizes == 1, 0.0, values)


def overall(values: Floats, sizes: Ints) -> float:
    """The mean over samples, whatever the sizes of their clusters."""
    return float(values.mean())


@faster_in("scores")
def measured_totals(sweep: Sweep, starts: Ints) -> tuple[Floats, Floats]:
    """By position: the total distance to its own cluster, and the mean to the next.

    Cluster c holds the positions from `starts[c]` up to `starts[c + 1]`. A pair is measured once.
    """
    n = starts[-1]
    own, nearest, to_current = np.empty(n), np.full(n, np.inf), np.empty(n)
    for c in range(len(starts) - 1):
        first, stop = starts[c], starts[c + 1]
        to_current[:stop] = 0.0
        for position in range(first, stop):
            row = row_at(sweep, position)
            for j in range(len(row)):
                to_current[j] += row[j]
            for other in range(c):
                members = row[starts[other] : starts[other + 1]]
                nearest[position] = nearer_cluster(nearest[position], total(members), len(members))
            to_current[position] = total(row[first:])
        for j in range(first):
            nearest[j] = nearer_cluster(nearest[j], to_current[j], stop - first)
        for j in range(first, stop):
            own[j] = to_current[j]
    return own, nearest


def total(distances: Floats) -> float:
    running = 0.0
    for j in range(len(distances)):
        running += distances[j]
    return running


@faster_in("scores")
def given_totals(matrix: Floats, codes: Ints, sizes: Ints) -> tuple[Floats, Floats]:
    """As `measured_totals`, by sample. Each sample reads its own row of the matrix."""
    own, nearest = np.empty(len(codes)), np.full(len(codes), np.inf)
    for i in range(len(codes)):
        totals = np.zeros(len(sizes))
        for j in range(len(codes)):
            totals[codes[j]] += matrix[i, j]
        own[i] = totals[codes[i]]
        for other in range(len(sizes)):
            if other != codes[i]:
                nearest[i] = nearer_cluster(nearest[i], totals[other], sizes[other])
    return own, nearest


def check_distances(matrix: Floats) -> None:
    check_metric_input(matrix, PRECOMPUTED)
    if matrix.min() < 0:
        raise ValueError("precomputed distances must not be negative")
    if matrix.diagonal().max() > 100 * float_info.epsilon:
        raise ValueError("precomputed distances must be 0 on the diagonal")


def draw(n: int, sample_size: int, random_state: int | np.random.RandomState | None) -> Ints:
    """The start of a permutation from NumPy's legacy generator, as scikit-learn draws it."""
    if not isinstance(sample_size, Integral) or sample_size < 1:
        raise ValueError(f"sample_size must be a whole number of at least 1, got {sample_size!r}")
    if isinstance(random_state, Integral):
        random_state = np.random.RandomState(random_state)
    if random_state is not None and not isinstance(random_state, np.random.RandomState):
        raise ValueError(f"random_state must be a seed or a RandomState, got {random_state!r}")
    return (random_state or np.random).permutation(n)[:sample_size]


def mean_silhouette(samples: Floats, labels: ArrayLike, metric: int) -> float:
    n = len(samples)
    codes, sizes = as_clusters(labels, n)
    if metric == PRECOMPUTED:
        own, nearest = given_totals(samples, codes, sizes)
        own_sizes = sizes[codes]
    else:
        sweep = new_sweep(samples, metric, codes.argsort(kind="stable"), np.arange(n))
        own, nearest = measured_totals(sweep, np.concatenate([[0], sizes.cumsum()]))
        own_sizes = sizes.repeat(sizes)
    check_no_overflow(np.maximum(own, nearest))
    values = coefficients(mean_to_own(own, own_sizes), nearest)
    return overall(zero_for_singletons(values, own_sizes), own_sizes)


def silhouette_score(
    X: ArrayLike,
    labels: ArrayLike,
    *,
    metric: str = "euclidean",
    sample_size: int | None = None,
    random_state: int | np.random.RandomState | None = None,
) -> float:
    """The mean silhouette, from -1 to 1, of all samples or of `sample_size` drawn at random."""
    samples, metric_id = as_samples(X), metric_code(metric)
    if metric_id == PRECOMPUTED:
        check_distances(samples)
    if sample_size is not None:
        codes = group(labels).codes
        check_same_length(len(samples), len(codes))
        drawn = draw(len(samples), sample_size, random_state)
        samples = samples[np.ix_(drawn, drawn)] if metric_id == PRECOMPUTED else samples[drawn]
        labels = codes[drawn]
    with np.errstate(all="ignore"):
        return mean_silhouette(samples, labels, metric_id)
