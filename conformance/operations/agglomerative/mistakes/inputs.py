"""Bad input that gets an answer, and good input that gets none.

What a port answers to bad input is arbitrary, so these only need to answer something.
"""

import numpy as np
from numpy.typing import ArrayLike

from conformance.operations.agglomerative import CHAINED
from conformance.protocol.mistake import Topic
from lodestar_ref.agglomerative.clustering import checked_input
from lodestar_ref.agglomerative.cut import spread_labels
from lodestar_ref.agglomerative.validation import (
    check_n_clusters,
    check_sample_count,
    check_threshold,
)
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.validation import as_samples, check_finite

mistake = Topic("Input and size", "core", "refusals")
Checked = tuple[Floats, int, int]


@mistake(check_finite, "Samples are not checked for NaN.", "Refuse samples that are not finite.")
def nan_accepted(samples: Floats) -> None:
    samples[np.isnan(samples)] = 0.0
    check_finite(samples)


@mistake(
    check_finite, "Samples are not checked for infinity.", "Refuse samples that are not finite."
)
def infinity_accepted(samples: Floats) -> None:
    samples[np.isinf(samples)] = 0.0
    check_finite(samples)


@mistake(
    checked_input,
    "Distances are not checked for overflow.",
    "Refuse the input when a distance is not finite.",
    *CHAINED,
)
def overflow_accepted(samples: ArrayLike, linkage: str, metric: str) -> Checked:
    points, *codes = checked_input(samples, linkage, metric)
    return points.clip(-1e150, 1e150), codes[0], codes[1]


@mistake(checked_input, "A single sample is clustered.", "Refuse fewer than 2 samples.")
def one_sample_accepted(samples: ArrayLike, linkage: str, metric: str) -> Checked:
    points = as_samples(samples)
    return checked_input(points.repeat(2, axis=0) if len(points) == 1 else points, linkage, metric)


@mistake(as_samples, "Samples without features are clustered.", "Refuse samples with no features.")
def no_features_accepted(samples: ArrayLike) -> Floats:
    shape = np.shape(samples)
    return np.zeros((shape[0], 1)) if shape[1:] == (0,) else as_samples(samples)


@mistake(
    check_n_clusters, "More clusters than samples are not refused.", "Refuse n_clusters above n."
)
def too_many_clusters_accepted(n_clusters: int, n: int) -> None:
    check_n_clusters(min(n_clusters, n), n)


@mistake(check_n_clusters, "Fewer than one cluster is not refused.", "Refuse n_clusters below 1.")
def too_few_clusters_accepted(n_clusters: int, n: int) -> None:
    check_n_clusters(max(n_clusters, 1), n)


@mistake(check_threshold, "A negative threshold is not refused.", "Refuse a threshold below 0.")
def negative_threshold_accepted(threshold: float) -> None:
    check_threshold(abs(threshold))


@mistake(
    check_threshold,
    "A threshold of 0 is refused, or read as no threshold.",
    "Accept 0, and test for presence, not truth.",
)
def zero_threshold_refused(threshold: float) -> None:
    check_threshold(threshold or -1)


@mistake(check_n_clusters, "As many clusters as samples are refused.", "Accept n_clusters up to n.")
def all_singletons_refused(n_clusters: int, n: int) -> None:
    check_n_clusters(n_clusters, n - 1)


@mistake(check_n_clusters, "A single cluster is refused.", "Accept n_clusters from 1.")
def one_cluster_refused(n_clusters: int, n: int) -> None:
    check_n_clusters(0 if n_clusters == 1 else n_clusters, n)


@mistake(check_sample_count, "Two samples are refused.", "Accept 2 or more.")
def two_samples_refused(n: int) -> None:
    check_sample_count(n - 1)


@mistake(
    check_sample_count,
    "The count of pairs, n * (n - 1) / 2, is computed in 32 bits, which fails from 46,342 samples.",
    "Index in 64 bits, and keep no matrix for single linkage.",
    suite="large",
)
def pair_count_overflows_32_bits(n: int) -> None:
    check_sample_count(n)
    if np.int32(n) * np.int32(n - 1) < 0:
        raise OverflowError("negative array size")


@mistake(
    spread_labels,
    "The tree is walked by recursion, which overflows the stack on a deep one.",
    "Walk it with a loop.",
    suite="large",
)
def recursion_on_deep_tree(children: Ints, roots: list[int]) -> Ints:
    n = len(children) + 1
    labels = np.empty(n, np.int64)

    def visit(node: int, label: int) -> None:
        if node < n:
            labels[node] = label
        else:
            visit(children[node - n, 0], label)
            visit(children[node - n, 1], label)

    for label, root in enumerate(roots):
        visit(root, label)
    return labels
