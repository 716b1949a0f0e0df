"""Mistakes in drawing the first centres, and in choosing among runs."""

from typing import Any

import numpy as np

from conformance.operations.k_means import FULL, FULL_SUITE
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.random_stream import Stream
from lodestar_ref.k_means.clustering import KMeansFit, is_better, starts
from lodestar_ref.k_means.seeding import (
    best_trial,
    first_seed,
    random_seeds,
    shares_of,
    trial_count,
    try_candidates,
)

TOPICS = seeding, runs = (
    Topic("Seeding", FULL_SUITE, "seeding"),
    Topic("Several runs", FULL_SUITE, "seeding"),
)
TRIALS = "Make 2 + floor(ln k) trials, and keep the first with the lowest potential."
BEST = "A later run wins only with strictly lower inertia and other clusters."


@seeding(trial_count, "k-means++ draws one candidate a centre, as in the paper.", TRIALS)
def one_trial_a_centre(n_clusters: int) -> int:
    return 1


@seeding(trial_count, "The number of trials takes a logarithm to base 2.", TRIALS)
def trials_by_log2(n_clusters: int) -> int:
    return 1 + n_clusters.bit_length()


@seeding(best_trial, "Of equally good trials, the last is kept.", TRIALS)
def last_best_trial(potentials: Floats) -> int:
    return len(potentials) - 1 - best_trial(potentials[::-1])


@seeding(
    first_seed,
    "The first centre is a bounded integer, as it was before scikit-learn 1.3.",
    "Draw it by weight, with one uniform double.",
)
def first_centre_by_randint(weights: Floats, stream: Stream) -> Ints:
    return stream.randint(0, len(weights), 1)


@seeding(
    random_seeds,
    "Random centres are the head of a permutation, as they were before scikit-learn 1.3.",
    "Draw them by weight, and draw repeats again.",
)
def random_centres_by_permutation(samples: Floats, weights: Floats, k: int, stream: Stream) -> Ints:
    return stream.permutation(len(samples))[:k]


@seeding(shares_of, "Samples are drawn with equal chances.", "Draw them by weight.")
def draws_ignore_weights(weights: Floats) -> Floats:
    shares_of(weights)
    return shares_of(np.ones(len(weights)))


@seeding(
    try_candidates,
    "The potential adds distances.",
    "Add each squared distance times its weight.",
)
def potential_not_squared(samples: Floats, lengths: Floats, weights: Floats, *rest: Any) -> Any:
    left, _ = try_candidates(samples, lengths, weights, *rest)
    return left, (np.sqrt(left) * weights).cumsum(axis=1)


@runs(
    starts,
    "n_init is ignored, or the stream is seeded anew for each run.",
    "Let one stream serve all n_init runs.",
    FULL,
)
def only_the_first_start(*args: Any) -> list[Floats]:
    return starts(*args)[:1]


@runs(is_better, "Of equally good runs, the last is kept.", BEST, FULL)
def last_best_run(run: KMeansFit, best: KMeansFit) -> bool:
    return run.inertia <= best.inertia


@runs(is_better, "The last run is kept, whatever its inertia.", BEST, FULL)
def last_run_always(run: KMeansFit, best: KMeansFit) -> bool:
    return True
