"""The first centres: given, drawn by weight, or chosen by greedy k-means++."""

from collections.abc import Callable
from functools import partial
from math import log

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.parameters import check_count
from lodestar_ref.common.random_stream import Seed, Stream, seeded_stream
from lodestar_ref.common.sums import pairwise_sum
from lodestar_ref.common.validation import as_samples, dense
from lodestar_ref.common.variants import faster_in
from lodestar_ref.common.vectors import weights_or_ones
from lodestar_ref.k_means.distances import (
    dot_products,
    squared_distances,
    squared_lengths,
)
from lodestar_ref.k_means.validation import Init, as_centres, check_enough

CANCELLATION = 1e-8
"""Below this share of |x|² + |c|², a squared distance is measured again from the differences."""


def first_centres(
    samples: Floats, weights: Floats, n_clusters: int, init: Init, stream: Stream
) -> Floats:
    if isinstance(init, str):
        seeds = random_seeds if init == "random" else greedy_seeds
        return samples[seeds(samples, weights, n_clusters, stream)]
    given = init(samples, n_clusters, random_state=stream) if callable(init) else init
    return as_centres(given, n_clusters, samples.shape[1])


def shares_of(weights: Floats) -> Floats:
    if weights.min() < 0 or not weights.any():
        raise ValueError("samples are drawn by weight, so none may be negative, nor all zero")
    return weights / pairwise_sum(weights)


def sampler(shares: Floats, stream: Stream) -> Callable[[int], Ints]:
    """Draws so many indices, with replacement, at one uniform each."""
    cumulative = shares.cumsum()
    cumulative /= cumulative[-1]
    return lambda count: cumulative.searchsorted(stream.random_sample(count), side="right")


def random_seeds(samples: Floats, weights: Floats, n_clusters: int, stream: Stream) -> Ints:
    """Draw all that are missing, drop the repeats, and go on among those not yet drawn."""
    shares, seeds = shares_of(weights), list[int]()
    if np.count_nonzero(shares) < n_clusters:
        raise ValueError(f"fewer samples have a weight than n_clusters={n_clusters}")
    while len(seeds) < n_clusters:
        seeds += dict.fromkeys(sampler(shares, stream)(n_clusters - len(seeds)).tolist())
        shares[seeds] = 0.0
    return np.array(seeds)


def greedy_seeds(
    samples: Floats, weights: Floats, n_clusters: int, stream: Stream, trials: int | None = None
) -> Ints:
    """Each new centre is the one of a few trials that leaves the lowest potential."""
    attempt, closest = trials_on(samples, weights), np.full(len(samples), np.inf)
    seeds, candidates = list[int](), first_seed(weights, stream)
    while True:
        left, potentials = attempt(closest, candidates)
        best = best_trial(potentials[:, -1])
        seeds.append(candidates[best])
        if len(seeds) == n_clusters:
            return np.array(seeds)
        closest = left[best]
        candidates = draw_candidates(potentials[best], trials or trial_count(n_clusters), stream)


def first_seed(weights: Floats, stream: Stream) -> Ints:
    return sampler(shares_of(weights), stream)(1)


def trial_count(n_clusters: int) -> int:
    return 2 + int(log(n_clusters))


def draw_candidates(potential: Floats, trials: int, stream: Stream) -> Ints:
    targets: Floats = stream.random_sample(trials) * potential[-1]
    return potential.searchsorted(targets, side="left")


@faster_in("k_means")
def trials_on(samples: Floats, weights: Floats) -> Callable[[Floats, Ints], tuple[Floats, Floats]]:
    return partial(try_candidates, samples, squared_lengths(samples), weights)


def try_candidates(
    samples: Floats, lengths: Floats, weights: Floats, closest: Floats, candidates: Ints
) -> tuple[Floats, Floats]:
    """With each as a centre: every squared distance to the nearest, and their running potential."""
    both = lengths + lengths[candidates, None]
    squares = both - 2 * dot_products(samples, samples[candidates]).T
    trial, i = np.nonzero(squares < CANCELLATION * both)
    squares[trial, i] = squared_distances(samples[i], samples[candidates[trial]])
    left = np.minimum(squares, closest)
    return left, (left * weights).cumsum(axis=1)


def best_trial(potentials: Floats) -> int:
    return int(potentials.argmin())


def kmeans_plusplus(
    X: ArrayLike,
    n_clusters: int,
    *,
    sample_weight: ArrayLike | None = None,
    x_squared_norms: ArrayLike | None = None,
    random_state: Seed = None,
    n_local_trials: int | None = None,
) -> tuple[Floats, Ints]:
    """The centres and their rows. `x_squared_norms` is only a shortcut, and is not taken."""
    samples = as_samples(dense(X))
    check_enough(len(samples), n_clusters)
    if n_local_trials is not None:
        check_count("n_local_trials", n_local_trials)
    if x_squared_norms is not None and np.shape(x_squared_norms)[:1] != samples.shape[:1]:
        raise ValueError(f"The length of x_squared_norms must be n_samples, {len(samples)}")
    weights, stream = weights_or_ones(sample_weight, len(samples)), seeded_stream(random_state)
    seeds = greedy_seeds(samples, weights, n_clusters, stream, n_local_trials)
    return samples[seeds], seeds
