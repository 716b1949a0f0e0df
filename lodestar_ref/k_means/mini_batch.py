"""Mini-batch K-means: each centre is the running mean of the drawn samples that it was nearest to."""

from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.norms import check_no_overflow
from lodestar_ref.common.parameters import check_count, check_range
from lodestar_ref.common.random_stream import Seed, Stream, seeded_stream
from lodestar_ref.common.sums import pairwise_sum
from lodestar_ref.common.validation import as_samples
from lodestar_ref.common.variants import faster_in
from lodestar_ref.common.vectors import weights_or_ones
from lodestar_ref.k_means.assignment import inertia_of, nearest_centres
from lodestar_ref.k_means.clustering import mean_sample, shift_threshold
from lodestar_ref.k_means.distances import is_large
from lodestar_ref.k_means.seeding import first_centres, sampler, shares_of
from lodestar_ref.k_means.update import add_samples, over_mass
from lodestar_ref.k_means.validation import (
    Init,
    check_enough,
    run_count,
)


class MiniBatchFit(NamedTuple):
    labels: Ints
    cluster_centers: Floats
    inertia: float
    n_iter: int
    n_steps: int


@dataclass
class Model:
    """What passes from one batch to the next."""

    centres: Floats
    counts: Floats
    since_reassignment: int = 0
    average: float | None = None
    """A moving average of the batches' mean inertia."""
    lowest: float = inf
    without_improvement: int = 0


def mini_batch_k_means(samples: ArrayLike, n_clusters: int, **options: Any) -> MiniBatchFit:
    """Takes the options of `fit_in_batches`."""
    return fit_in_batches(samples, n_clusters, **options)[0]


def fit_in_batches(
    samples: ArrayLike,
    n_clusters: int,
    *,
    init: Init = "k-means++",
    n_init: int | str = "auto",
    max_iter: int = 100,
    tol: float = 0.0,
    batch_size: int = 1024,
    max_no_improvement: int | None = 10,
    init_size: int | None = None,
    reassignment_ratio: float = 0.01,
    random_state: Seed = None,
    sample_weight: ArrayLike | None = None,
) -> tuple[MiniBatchFit, Model]:
    points = as_samples(samples)
    n = len(points)
    check_enough(n, n_clusters)
    check_count("max_iter", max_iter)
    check_count("batch_size", batch_size)
    check_count("max_no_improvement", max_no_improvement or 0, least=0)
    check_range("tol", tol)
    check_range("reassignment_ratio", reassignment_ratio)
    weights, stream = weights_or_ones(sample_weight, n), seeded_stream(random_state)
    size, runs = min(batch_size, n), run_count(init, n_init, when_random=3)
    threshold = tol and shift_threshold(points - mean_sample(points), weights, tol)

    subset = subset_size(init_size, size, n_clusters, n)
    centres = best_start(points, weights, n_clusters, init, stream, runs, subset)
    model, draw = Model(centres, np.zeros(n_clusters)), sampler(shares_of(weights), stream)
    for step in range(1, step_limit(max_iter, n, size) + 1):
        old, rows = model.centres, draw(size)
        batch = points.take(rows, axis=0), batch_weights(weights, rows)
        inertia = take_batch(model, *batch, size, reassignment_ratio, stream)
        if may_stop(step):
            note_inertia(model, inertia / size, smoothing(size, n))
            if barely_moved(old, model.centres, threshold) or stalled(model, max_no_improvement):
                break
    labels = nearest_centres(points, model.centres)
    inertia = inertia_of(points, weights, model.centres, labels)
    check_no_overflow(inertia)
    return MiniBatchFit(labels, model.centres, inertia, passes(step, size, n), step), model


def step_limit(max_iter: int, n: int, size: int) -> int:
    """`max_iter` counts passes over the samples, not batches."""
    return max_iter * n // size


def passes(steps: int, size: int, n: int) -> int:
    return -(-steps * size // n)


def subset_size(init_size: int | None, size: int, n_clusters: int, n: int) -> int:
    if init_size is not None:
        check_count("init_size", init_size)
    wanted = init_size or 3 * size
    return min(wanted if wanted >= n_clusters else 3 * n_clusters, n)


def best_start(
    samples: Floats,
    weights: Floats,
    n_clusters: int,
    init: Init,
    stream: Stream,
    runs: int,
    subset: int,
) -> Floats:
    """The first start with the lowest inertia on a validation set, which is drawn even for one."""
    rows = validation_rows(len(samples), subset, stream)
    tried = [
        start_on_subset(samples, weights, n_clusters, init, stream, subset) for _ in range(runs)
    ]
    held, held_weights = samples[rows], weights[rows]
    return min(tried, key=lambda c: inertia_of(held, held_weights, c, nearest_centres(held, c)))


def validation_rows(n: int, subset: int, stream: Stream) -> Ints:
    return stream.randint(0, n, subset)


def start_on_subset(
    samples: Floats, weights: Floats, n_clusters: int, init: Init, stream: Stream, subset: int
) -> Floats:
    """The subset is drawn even when the centres are given."""
    rows = stream.randint(0, len(samples), subset) if subset < len(samples) else slice(None)
    return first_centres(samples[rows], weights[rows], n_clusters, init, stream)


def batch_weights(weights: Floats, rows: Ints) -> Floats:
    """The rows were drawn by weight, so each counts once."""
    return np.ones(len(rows))


@faster_in("k_means_small", when=lambda model, batch, weights: not is_large(batch))
def learn(model: Model, batch: Floats, weights: Floats) -> float:
    """Returns the batch's inertia before the centres move."""
    labels = nearest_centres(batch, model.centres)
    inertia = inertia_of(batch, weights, model.centres, labels)
    sums, masses = model.centres * model.counts[:, None], np.zeros(len(model.counts))
    add_samples(sums, masses, batch, weights, labels)
    hit, model.counts, model.centres = masses > 0, model.counts + masses, model.centres.copy()
    model.centres[hit] = over_mass(sums[hit], model.counts[hit])
    return inertia


def take_batch(
    model: Model, batch: Floats, weights: Floats, size: int, ratio: float, stream: Stream
) -> float:
    due = reassignment_is_due(model, size)
    inertia = learn(model, batch, weights)
    if due and ratio > 0:
        reassign(model, rare_centres(model.counts, ratio, len(batch)), batch, stream)
    return inertia


def reassignment_is_due(model: Model, size: int) -> bool:
    model.since_reassignment += size
    due = not model.counts.all() or model.since_reassignment >= 10 * len(model.counts)
    if due:
        model.since_reassignment = 0
    return due


def rare_centres(counts: Floats, ratio: float, size: int) -> Ints:
    """At most half a batch of them, the rarest. Among equals, scikit-learn's are an accident."""
    rare = np.count_nonzero(counts < ratio * counts.max())
    return np.sort(counts.argsort(kind="stable")[: min(rare, size // 2)])


def reassign(model: Model, rare: Ints, batch: Floats, stream: Stream) -> None:
    """Each moves to another row of the batch."""
    if len(rare):
        model.centres[rare] = batch[stream.permutation(len(batch))[: len(rare)]]
        model.counts = restarted_counts(model.counts, rare)


def restarted_counts(counts: Floats, rare: Ints) -> Floats:
    """A moved centre takes the lowest count of the others, so that it is not moved again at once."""
    restarted = counts.copy()
    restarted[rare] = np.delete(counts, rare).min()
    return restarted


def may_stop(step: int) -> bool:
    """The first batch's inertia is that of the start, and is ignored."""
    return step > 1


def smoothing(size: int, n: int) -> float:
    return min(size * 2.0 / (n + 1), 1.0)


def note_inertia(model: Model, mean: float, alpha: float) -> None:
    average = mean if model.average is None else model.average * (1 - alpha) + mean * alpha
    model.average = average
    if improves(average, model.lowest):
        model.lowest, model.without_improvement = average, 0
    else:
        model.without_improvement += 1


def improves(average: float, lowest: float) -> bool:
    return average < lowest


def barely_moved(old: Floats, new: Floats, threshold: float) -> bool:
    return threshold > 0 and pairwise_sum(((new - old) * (new - old)).ravel()) <= threshold


def stalled(model: Model, max_no_improvement: int | None) -> bool:
    return max_no_improvement is not None and model.without_improvement >= max_no_improvement
