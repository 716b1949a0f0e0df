"""Mistakes within a run, all of which show with given centres."""

from typing import Any

import numpy as np

from conformance.imitations.arithmetic import single_precision
from conformance.operations.k_means import FULL, FULL_SUITE
from conformance.protocol.mistake import Topic
from conformance.protocol.substitution import replacing
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.k_means.assignment import elkan_labels, first_minimum, inertia_of, nearest_centres
from lodestar_ref.k_means.clustering import (
    Assign,
    KMeansFit,
    k_means,
    last_labels,
    mean_sample,
    moved_back,
    shift_threshold,
    single_run,
    total_shift,
)
from lodestar_ref.k_means.distances import squared_distances
from lodestar_ref.k_means.update import (
    farthest_first,
    fill_empty_clusters,
    moved_centres,
    over_mass,
)

TOPICS = assignment, update, empty, stopping, inertia = (
    Topic("Assignment", FULL_SUITE, "assignment"),
    Topic("Update", FULL_SUITE, "update"),
    Topic("Empty clusters", FULL_SUITE, "empty-clusters"),
    Topic("Stopping", FULL_SUITE, "stopping"),
    Topic("Inertia", FULL_SUITE, "inertia"),
)
RELOCATE = "Give it the sample that is farthest from its own centre."
THRESHOLD = "Multiply tol by the mean of the features' unweighted variances, each over n."
SHIFT = "Add the squared shifts of all centres."


@assignment(first_minimum, "A tie goes to the last of the nearest centres.", "Compare with <.")
def last_nearest_centre(costs: Floats) -> Ints:
    return int(costs.shape[1]) - 1 - first_minimum(costs[:, ::-1])


@assignment(
    elkan_labels,
    "Under `elkan`, a tie goes to the first centre, as it does under `lloyd`.",
    "Keep a sample's label unless another centre is strictly nearer.",
    FULL,
)
def elkan_ties_as_lloyd(samples: Floats, centres: Floats, before: Ints | None) -> Ints:
    return elkan_labels(samples, centres, None)


@assignment(
    nearest_centres,
    "The nearest centre is found by the sum of absolute differences.",
    "Use the squared Euclidean distance.",
)
def nearest_centre_by_manhattan(samples: Floats, centres: Floats) -> Ints:
    return first_minimum(abs(samples[:, None] - centres).sum(axis=2))


@assignment(
    mean_sample,
    "Distances are expanded as |c|² - 2 x·c without centring, and cancel far from the origin.",
    "Subtract the column means from samples and centres first.",
    FULL,
)
def expansion_without_centring(samples: Floats) -> Floats:
    return np.zeros(samples.shape[1])


@update(moved_centres, "A centre is the unweighted mean.", "Weight each sample.", FULL)
def centres_ignore_weights(samples: Floats, weights: Floats, centres: Floats, labels: Ints) -> Any:
    return moved_centres(samples, np.ones(len(samples)), centres, labels)


@update(
    over_mass,
    "A cluster's weight is raised to 1, to avoid dividing by zero.",
    "Divide by any positive weight as it is.",
)
def cluster_mass_at_least_one(sums: Floats, masses: Floats) -> Floats:
    return over_mass(sums, np.maximum(masses, 1.0))


@update(over_mass, "Centres are kept in single precision.", "Use doubles.")
def centres_in_float32(sums: Floats, masses: Floats) -> Floats:
    return single_precision(over_mass(sums, masses))


@update(moved_back, "The centres are returned less the column means.", "Add them back.", FULL)
def centres_left_centred(run: KMeansFit, origin: Floats) -> KMeansFit:
    return run


@empty(fill_empty_clusters, "An empty cluster keeps its centre.", RELOCATE, FULL)
def empty_cluster_stays(sums: Floats, masses: Floats, *given: Any) -> None:
    sums[masses == 0] = given[2][masses == 0]
    masses[masses == 0] = 1.0


@empty(fill_empty_clusters, "An empty cluster moves to the mean of all samples.", RELOCATE, FULL)
def empty_cluster_to_the_mean(sums: Floats, masses: Floats, *given: Any) -> None:
    masses[masses == 0] = 1.0


@empty(k_means, "An empty cluster keeps its sum of zero, and goes to the origin.", RELOCATE, FULL)
def empty_cluster_to_the_origin(samples: Any, **options: Any) -> KMeansFit:
    def leave_at_origin(sums: Floats, masses: Floats, *given: Any) -> None:
        sums[masses == 0] = -mean_sample(np.array(samples, dtype=np.float64))
        masses[masses == 0] = 1.0

    return replacing(k_means, (fill_empty_clusters, leave_at_origin))(samples, **options)


@empty(farthest_first, "An empty cluster takes the first sample.", RELOCATE, FULL)
def empty_cluster_takes_first_sample(distances: Floats) -> Ints:
    return np.arange(len(distances))


@empty(
    fill_empty_clusters,
    "The sample that fills an empty cluster still counts in its old one.",
    "Subtract it from that cluster's sum and weight.",
    FULL,
)
def donor_keeps_its_sample(sums: Floats, masses: Floats, *given: Any) -> None:
    filled, old_sums, old_masses = masses != 0, sums.copy(), masses.copy()
    fill_empty_clusters(sums, masses, *given)
    sums[filled], masses[filled] = old_sums[filled], old_masses[filled]


@empty(
    farthest_first,
    "All empty clusters take the same farthest sample.",
    "Give the second the next farthest.",
    FULL,
)
def empty_clusters_share_a_sample(distances: Floats) -> Ints:
    return np.full(len(distances), farthest_first(distances)[0])


@stopping(shift_threshold, "The shift is compared with tol itself.", THRESHOLD)
def shift_against_bare_tol(centred: Floats, weights: Floats, tol: float) -> float:
    return tol


@stopping(shift_threshold, "tol is scaled by the sum of the variances.", THRESHOLD)
def tol_times_total_variance(centred: Floats, weights: Floats, tol: float) -> float:
    return float(shift_threshold(centred, weights, tol) * centred.shape[1])


@stopping(shift_threshold, "tol is scaled by variances over n - 1.", THRESHOLD)
def tol_times_sample_variance(centred: Floats, weights: Floats, tol: float) -> float:
    return shift_threshold(centred, weights, tol) * len(centred) / max(len(centred) - 1, 1)


@stopping(shift_threshold, "tol is scaled by weighted variances.", THRESHOLD)
def tol_times_weighted_variance(centred: Floats, weights: Floats, tol: float) -> float:
    gaps = centred - np.average(centred, axis=0, weights=weights)
    return float(tol * np.average(gaps * gaps, axis=0, weights=weights).mean())


@stopping(shift_threshold, "tol is ignored: a run goes on until nothing moves.", THRESHOLD)
def shift_tol_ignored(centred: Floats, weights: Floats, tol: float) -> float:
    return 0.0


@stopping(total_shift, "The shift is the root of the summed squares.", SHIFT, FULL)
def shift_not_squared(old: Floats, new: Floats) -> float:
    return float(np.sqrt(total_shift(old, new)))


@stopping(total_shift, "Only the centre that moved most is compared.", SHIFT, FULL)
def largest_shift_only(old: Floats, new: Floats) -> float:
    return float(squared_distances(old, new).max())


@stopping(
    last_labels,
    "The labels are those from before the centres' last move.",
    "Unless the labels repeated, assign once more.",
    FULL,
)
def no_last_assignment(samples: Floats, centres: Floats, labels: Ints, assign: Assign) -> Ints:
    return labels


@stopping(single_run, "n_iter is one too low.", "Count the round that ends the run too.", FULL)
def rounds_counted_from_zero(*args: Any) -> KMeansFit:
    run = single_run(*args)
    return run._replace(n_iter=run.n_iter - 1)


@stopping(single_run, "A run may go one round past max_iter.", "Stop after max_iter.", FULL)
def one_round_past_max_iter(
    samples: Floats, weights: Floats, centres: Floats, assign: Assign, limit: int, threshold: float
) -> KMeansFit:
    return single_run(samples, weights, centres, assign, limit + 1, threshold)


@inertia(inertia_of, "Inertia ignores the weights.", "Multiply each square by its weight.")
def inertia_ignores_weights(samples: Floats, weights: Floats, centres: Floats, labels: Ints) -> Any:
    return inertia_of(samples, np.ones(len(samples)), centres, labels)


@inertia(inertia_of, "Inertia is a mean.", "Report the sum.")
def inertia_averaged(samples: Floats, weights: Floats, centres: Floats, labels: Ints) -> float:
    return inertia_of(samples, weights, centres, labels) / len(samples)


@inertia(inertia_of, "Inertia adds distances.", "Add their squares.")
def inertia_not_squared(samples: Floats, weights: Floats, centres: Floats, labels: Ints) -> float:
    return float((np.sqrt(squared_distances(samples, centres[labels])) * weights).sum())
