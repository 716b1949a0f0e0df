"""The silhouette: how much nearer each sample is to its own cluster than to the next one."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import CORRELATION, PRECOMPUTED
from lodestar_ref.common.norms import check_no_overflow
from lodestar_ref.common.parameters import check_count
from lodestar_ref.common.random_stream import Seed, seeded_stream
from lodestar_ref.common.sweep import Sweep, new_sweep, row_at
from lodestar_ref.common.validation import as_samples, check_metric_input, dense, metric_code
from lodestar_ref.common.variants import faster_in
from lodestar_ref.scores.clusters import as_clusters, as_one_column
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


def check_distances(matrix: Floats, given_as: type[np.floating[Any]]) -> None:
    check_metric_input(matrix, PRECOMPUTED)
    if matrix.min() < 0:
        raise ValueError("precomputed distances must not be negative")
    if matrix.diagonal().max() > 100 * np.finfo(given_as).eps:
        raise ValueError("precomputed distances must be 0 on the diagonal")


def draw(n: int, sample_size: int, random_state: Seed) -> Ints:
    check_count("sample_size", sample_size)
    return seeded_stream(random_state).permutation(n)[:sample_size]


def silhouettes(samples: Floats, labels: ArrayLike, metric: int) -> tuple[Floats, Ints]:
    """By sample: its value, and the size of its cluster."""
    n = len(samples)
    codes, sizes = as_clusters(labels, n)
    if metric == PRECOMPUTED:
        own, nearest = given_totals(samples, codes, sizes)
    else:
        order, own, nearest = codes.argsort(kind="stable"), np.empty(n), np.empty(n)
        sweep = new_sweep(samples, metric, order, np.arange(n))
        own[order], nearest[order] = measured_totals(sweep, np.concatenate([[0], sizes.cumsum()]))
    check_no_overflow(np.maximum(own, nearest))
    values = coefficients(mean_to_own(own, sizes[codes]), nearest)
    return zero_for_singletons(values, sizes[codes]), sizes[codes]


def checked_samples(X: Any, metric: str) -> tuple[Floats, int]:
    samples, metric_id = as_samples(dense(X)), metric_code(metric)
    if metric_id == PRECOMPUTED:
        check_distances(samples, np.float32 if getattr(X, "dtype", 0) == np.float32 else np.float64)
    elif metric_id == CORRELATION:
        check_metric_input(samples, metric_id)
    return samples, metric_id


def silhouette_samples(
    X: ArrayLike, labels: ArrayLike, *, metric: str = "euclidean", n_jobs: int | None = None
) -> Floats:
    """Each sample's silhouette, from -1 to 1. `n_jobs` changes nothing."""
    samples, metric_id = checked_samples(X, metric)
    with np.errstate(all="ignore"):
        return silhouettes(samples, labels, metric_id)[0]


def silhouette_score(
    X: ArrayLike,
    labels: ArrayLike,
    *,
    metric: str = "euclidean",
    sample_size: int | None = None,
    random_state: Seed = None,
    n_jobs: int | None = None,
) -> float:
    """The mean silhouette of all samples, or of `sample_size` drawn at random."""
    (samples, metric_id), labels = checked_samples(X, metric), as_one_column(labels)
    if sample_size is not None:
        codes = group(labels).codes
        check_same_length(len(samples), len(codes))
        drawn = draw(len(samples), sample_size, random_state)
        samples = samples[np.ix_(drawn, drawn)] if metric_id == PRECOMPUTED else samples[drawn]
        labels = codes[drawn]
    with np.errstate(all="ignore"):
        return overall(*silhouettes(samples, labels, metric_id))
