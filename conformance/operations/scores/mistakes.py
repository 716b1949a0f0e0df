"""Clustering scores."""

import numpy as np
from numpy.typing import ArrayLike

from conformance.operations.scores import CLUSTER_SCORES, LABEL_SCORES
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import EUCLIDEAN
from lodestar_ref.scores.centroids import between_dispersion, scatters, variance_ratio
from lodestar_ref.scores.chance import expected_mutual_information
from lodestar_ref.scores.clusters import check_cluster_count
from lodestar_ref.scores.information import (
    completeness,
    harmonic_mean,
    homogeneity,
    logarithm,
    neither_splits,
    normaliser,
    share_explained,
    singletons_score,
    size_products,
)
from lodestar_ref.scores.labelings import Contingency, Groups, group
from lodestar_ref.scores.pairs import (
    PairCounts,
    adjusted_rand_index,
    adjusted_rand_score,
    fowlkes_mallows_index,
    pairs_within,
)
from lodestar_ref.scores.silhouette import (
    given_totals,
    mean_to_own,
    overall,
    silhouettes,
    zero_for_singletons,
)

grouping = Topic("Labels", "scores", "grouping")
counting = Topic("Counting pairs", "scores", "pairs")
information = Topic("Information", "scores", "information")
measuring = Topic("Scores of samples", "scores", "samples")
ARI, AMI, NMI = "adjusted_rand_score", "adjusted_mutual_info_score", "normalized_mutual_info_score"
OPTIONS, SILHOUETTES = "score-options", ("silhouette_score", "silhouette_samples")
ONLY_A_NAME = "Map each distinct label to a group, whatever its value."


@counting(
    adjusted_rand_index,
    "Products of pair counts overflow 64 bits, as in scikit-learn 0.24.",
    "Multiply them as big integers or doubles.",
    ARI,
)
def ari_overflows_64_bits(pairs: PairCounts) -> float:
    return adjusted_rand_index(PairCounts(*(2 * np.array(pairs, np.int64))))


@counting(
    adjusted_rand_index,
    "A negative adjusted Rand index is raised to 0.",
    "Return it as it is.",
    ARI,
)
def ari_clamped_at_zero(pairs: PairCounts) -> float:
    return max(adjusted_rand_index(pairs), 0.0)


@counting(
    adjusted_rand_score,
    "Where the adjusted Rand index is 0/0, it is answered as 0.",
    "Answer 1 when the two partitions are the same.",
    ARI,
)
def ari_zero_over_zero_is_zero(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    score, (codes, sizes) = adjusted_rand_score(labels_true, labels_pred), group(labels_true)
    return 0.0 if score == 1 and len(sizes) in (1, len(codes)) else score


@counting(
    pairs_within,
    "A group's pairs are counted in 32 bits.",
    "Count them in 64 bits.",
    ARI,
    "rand_score",
    "fowlkes_mallows_score",
)
def pair_counts_overflow_32_bits(sizes: Ints) -> int:
    narrow = sizes.astype(np.int32)
    return int((narrow * (narrow - 1) // 2).sum(dtype=np.int64))


@counting(
    fowlkes_mallows_index,
    "Fowlkes-Mallows lacks its root.",
    "Take the geometric mean of precision and recall.",
    "fowlkes_mallows_score",
)
def fowlkes_mallows_without_root(pairs: PairCounts) -> float:
    return fowlkes_mallows_index(pairs) ** 2


@grouping(group, "Labels are used as indices, and all negative ones fall together.", ONLY_A_NAME)
def negative_labels_merged(labels: ArrayLike) -> Groups:
    return group(np.maximum(labels, -1))


@grouping(
    group, "Labels pass through single precision, where large ones fall together.", ONLY_A_NAME
)
def labels_read_as_float32(labels: ArrayLike) -> Groups:
    return group(np.asarray(labels, np.float32))


@information(
    logarithm, "Information is measured in bits.", "Use the natural logarithm.", "mutual_info_score"
)
def information_in_bits(counts: Ints | Floats) -> Floats:
    return np.log2(counts)


@information(
    normaliser,
    "The geometric mean of the entropies normalises, as before scikit-learn 0.22.",
    "Use their arithmetic mean.",
    NMI,
    AMI,
)
def normalised_by_geometric_mean(table: Contingency, method: str) -> float:
    return normaliser(table, "geometric")


@information(
    normaliser, "The larger entropy normalises.", "Use the arithmetic mean of the two.", NMI, AMI
)
def normalised_by_larger_entropy(table: Contingency, method: str) -> float:
    return normaliser(table, "max")


@information(neither_splits, "Two labelings of one group each score 0.", "Score them 1.", NMI, AMI)
def one_group_each_scores_zero(table: Contingency) -> bool:
    return False


@information(
    singletons_score,
    "Two labelings of singletons have an adjusted mutual information of 0.",
    "Score them 1.",
    AMI,
)
def ami_of_singletons_is_zero(table: Contingency, method: str) -> float:
    return 0.0


@information(
    expected_mutual_information,
    "The information expected by chance is not subtracted.",
    "Subtract it above and below.",
    AMI,
)
def ami_not_adjusted(table: Contingency) -> float:
    return 0.0


@information(
    share_explained,
    "A labeling with one group gives a homogeneity or completeness of 0.",
    "Answer 0/0 with 1.",
    "homogeneity_score",
    "completeness_score",
    "v_measure_score",
)
def homogeneity_zero_over_zero_is_zero(shared: float, whole: float) -> float:
    return shared / whole if whole else 0.0


@information(
    homogeneity,
    "Homogeneity divides by the entropy of the predicted labels.",
    "Divide by that of the true labels.",
    "homogeneity_score",
)
def homogeneity_swapped(table: Contingency, shared: float) -> float:
    return completeness(table, shared)


@measuring(
    mean_to_own,
    "A sample's mean distance to its own cluster counts the sample itself.",
    "Divide by the size less 1.",
    *SILHOUETTES,
)
def silhouette_counts_self(totals: Floats, sizes: Ints) -> Floats:
    return totals / sizes


@measuring(
    zero_for_singletons,
    "A sample alone in its cluster has a silhouette of 1.",
    "Give it 0.",
    *SILHOUETTES,
)
def silhouette_of_singleton_is_one(values: Floats, sizes: Ints) -> Floats:
    return values


@measuring(
    overall,
    "The silhouette is averaged by cluster, and then over clusters.",
    "Average over the samples.",
    "silhouette_score",
)
def silhouette_averaged_by_cluster(values: Floats, sizes: Ints) -> float:
    return float(np.average(values, weights=1 / sizes))


@measuring(
    variance_ratio,
    "Calinski-Harabasz leaves out the degrees of freedom.",
    "Multiply by (n - k) / (k - 1).",
    "calinski_harabasz_score",
)
def variance_ratio_without_freedom(between: float, within: float, n: int, k: int) -> float:
    return between / within if within else 1.0


@measuring(
    variance_ratio,
    "Clusters without spread give a Calinski-Harabasz score of 0.",
    "Answer 1.",
    "calinski_harabasz_score",
)
def variance_ratio_without_spread_is_zero(between: float, within: float, n: int, k: int) -> float:
    return variance_ratio(between, within, n, k) if within else 0.0


@measuring(
    between_dispersion,
    "Each centroid counts once, whatever its cluster's size.",
    "Weigh it by the size.",
    "calinski_harabasz_score",
)
def centroids_not_weighed(centroids: Floats, sizes: Ints) -> float:
    return between_dispersion(centroids, np.ones_like(sizes))


@measuring(
    scatters,
    "A cluster's scatter is the root of the mean square.",
    "Use the mean distance from the centroid.",
    "davies_bouldin_score",
)
def scatter_as_root_mean_square(squares: Floats, codes: Ints, sizes: Ints) -> Floats:
    return np.sqrt(np.bincount(codes, squares) / sizes)


@measuring(
    check_cluster_count,
    "One cluster, or only singletons, gets a score.",
    "Refuse unless there are 2 to n - 1 clusters.",
    *CLUSTER_SCORES,
    stage="refusals",
)
def degenerate_clusterings_scored(k: int, n: int) -> None:
    pass


@information(
    size_products,
    "Two groups' sizes are multiplied in 32 bits.",
    "Multiply them as doubles.",
    *(op for op in LABEL_SCORES if "rand" not in op and "mallows" not in op),
)
def size_products_overflow_32_bits(table: Contingency) -> Floats:
    return size_products(table).astype(np.int64).astype(np.int32).astype(np.float64)


@information(
    normaliser,
    "average_method is ignored.",
    "Take the mean that it names.",
    NMI,
    AMI,
    suite=OPTIONS,
)
def average_method_ignored(table: Contingency, method: str) -> float:
    return normaliser(table, "arithmetic")


@information(
    harmonic_mean,
    "beta is squared, as in an F-score.",
    "Use it as it is.",
    "v_measure_score",
    suite=OPTIONS,
)
def v_measure_beta_squared(h: float, c: float, beta: float) -> float:
    return harmonic_mean(h, c, beta * beta)


@information(
    harmonic_mean,
    "beta favours homogeneity.",
    "Let a beta above 1 favour completeness.",
    "v_measure_score",
    suite=OPTIONS,
)
def v_measure_beta_reversed(h: float, c: float, beta: float) -> float:
    return harmonic_mean(c, h, beta)


@measuring(
    silhouettes,
    "The metric is ignored, so a precomputed matrix is taken for samples.",
    "Measure by the metric that is asked for, or answer unsupported.",
    *SILHOUETTES,
    suite=OPTIONS,
)
def silhouette_metric_ignored(
    samples: Floats, labels: ArrayLike, metric: int
) -> tuple[Floats, Ints]:
    return silhouettes(samples, labels, EUCLIDEAN)


@measuring(
    given_totals,
    "A sample reads its column of a precomputed matrix.",
    "Read its row.",
    *SILHOUETTES,
    suite=OPTIONS,
)
def silhouette_reads_columns(matrix: Floats, codes: Ints, sizes: Ints) -> tuple[Floats, Floats]:
    return given_totals(matrix.T, codes, sizes)


@measuring(
    silhouettes,
    "The values come cluster by cluster, as in R's plot of them.",
    "Give them in the order of the samples.",
    "silhouette_samples",
    suite=OPTIONS,
)
def silhouettes_by_cluster(samples: Floats, labels: ArrayLike, metric: int) -> tuple[Floats, Ints]:
    values, sizes = silhouettes(samples, labels, metric)
    return values[group(labels).codes.argsort(kind="stable")], sizes


MISTAKES = [m for topic in (counting, grouping, information, measuring) for m in topic.mistakes]
