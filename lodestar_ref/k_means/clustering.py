"""A whole fit: centre the samples, run from each start until it stops, and keep the best run."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.means import column_sums
from lodestar_ref.common.norms import check_no_overflow
from lodestar_ref.common.parameters import check_choice, check_count, check_range
from lodestar_ref.common.random_stream import Seed, Stream, seeded_stream
from lodestar_ref.common.sums import pairwise_sum
from lodestar_ref.common.validation import as_samples
from lodestar_ref.common.variants import faster_in
from lodestar_ref.common.vectors import weights_or_ones
from lodestar_ref.k_means.assignment import elkan_labels, inertia_of, lloyd_labels
from lodestar_ref.k_means.distances import squared_distances, squared_lengths
from lodestar_ref.k_means.seeding import first_centres
from lodestar_ref.k_means.update import moved_centres
from lodestar_ref.k_means.validation import (
    Init,
    as_centres,
    check_enough,
    is_given,
    run_count,
)

Assign = Callable[[Floats, Floats, Ints | None], Ints]
ALGORITHMS: dict[str, Assign] = {"lloyd": lloyd_labels, "elkan": elkan_labels}


class KMeansFit(NamedTuple):
    labels: Ints
    cluster_centers: Floats
    inertia: float
    n_iter: int


def k_means(
    samples: ArrayLike,
    n_clusters: int,
    *,
    init: Init = "k-means++",
    n_init: int | str = "auto",
    max_iter: int = 300,
    tol: float = 1e-4,
    algorithm: str = "lloyd",
    random_state: Seed = None,
    sample_weight: ArrayLike | None = None,
) -> KMeansFit:
    """`random_state` is a seed, or a running stream that the fit goes on drawing from."""
    points = as_samples(samples)
    check_enough(len(points), n_clusters)
    check_count("max_iter", max_iter)
    check_range("tol", tol)
    check_choice("algorithm", algorithm, ALGORITHMS)
    assign, runs = ALGORITHMS[algorithm], run_count(init, n_init, when_random=10)
    weights, stream = weights_or_ones(sample_weight, len(points)), seeded_stream(random_state)

    origin = mean_sample(points)
    points = points - origin
    if is_given(init):
        init = as_centres(init, n_clusters, len(origin)) - origin
    threshold = shift_threshold(points, weights, tol)

    best = None
    for centres in starts(points, weights, n_clusters, init, stream, runs):
        run = single_run(points, weights, centres, assign, max_iter, threshold)
        if best is None or is_better(run, best):
            best = run
    assert best is not None
    check_no_overflow(best.inertia)
    return moved_back(best, origin)


def mean_sample(samples: Floats) -> Floats:
    """The weights play no part."""
    return column_sums(samples) / len(samples)


def shift_threshold(centred: Floats, weights: Floats, tol: float) -> float:
    """`tol` times the mean variance of the features, in which the weights play no part."""
    return tol * (pairwise_sum(squared_lengths(centred)) / len(centred)) / len(centred[0])


def starts(
    samples: Floats, weights: Floats, n_clusters: int, init: Init, stream: Stream, runs: int
) -> list[Floats]:
    """One stream serves all the runs."""
    return [first_centres(samples, weights, n_clusters, init, stream) for _ in range(runs)]


@faster_in("k_means")
def single_run(
    samples: Floats,
    weights: Floats,
    centres: Floats,
    assign: Assign,
    max_iter: int,
    threshold: float,
) -> KMeansFit:
    before, n_iter = None, 0
    while True:
        n_iter += 1
        labels = assign(samples, centres, before)
        old, centres = centres, moved_centres(samples, weights, centres, labels)
        if labels_repeat(labels, before):
            break
        if is_small(total_shift(old, centres), threshold) or n_iter == max_iter:
            labels = last_labels(samples, centres, labels, assign)
            break
        before = labels
    return KMeansFit(labels, centres, inertia_of(samples, weights, centres, labels), n_iter)


def labels_repeat(labels: Ints, before: Ints | None) -> bool:
    return before is not None and np.array_equal(labels, before)


def total_shift(old: Floats, new: Floats) -> float:
    shifts = np.sqrt(squared_distances(new, old))
    return pairwise_sum(shifts * shifts)


def is_small(shift: float, threshold: float) -> bool:
    return shift <= threshold


def last_labels(samples: Floats, centres: Floats, labels: Ints, assign: Assign) -> Ints:
    """The centres have moved since `labels` were given."""
    return assign(samples, centres, labels)


def is_better(run: KMeansFit, best: KMeansFit) -> bool:
    return run.inertia < best.inertia and not lies_within(run.labels, best.labels)


def lies_within(labels: Ints, others: Ints) -> bool:
    """Whether no cluster of `labels` is split by `others`, as when only their numbers differ."""
    image = np.empty(labels.max() + 1, dtype=np.int64)
    image[labels] = others
    return np.array_equal(image[labels], others)


def moved_back(run: KMeansFit, origin: Floats) -> KMeansFit:
    return run._replace(cluster_centers=run.cluster_centers + origin)
