"""The other metrics, and precomputed distances."""

import numpy as np

from conformance.imitations.arithmetic import gaps, in_lanes, in_order
from conformance.operations.agglomerative.mistakes.matrix import Merges
from conformance.protocol.mistake import Topic
from lodestar_ref.agglomerative.clustering import find_merges
from lodestar_ref.agglomerative.tree import sorts_pairs
from lodestar_ref.agglomerative.validation import check_ward_metric
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.cosine import centred_rows, clip_similarity, cosine, dot_products
from lodestar_ref.common.metric import COSINE, EUCLIDEAN, PRECOMPUTED, given_distance
from lodestar_ref.common.other_metrics import chebyshev, hamming, jaccard, manhattan
from lodestar_ref.common.validation import check_metric_input

mistake = Topic("Metrics", "metrics", "distances")
COSINE_AS_WRITTEN = "Divide the dot product by the product of the two lengths, and subtract from 1."
JACCARD_AS_WRITTEN = "Divide the features present in exactly one sample by those present in either."
UPPER_TRIANGLE = "Read the upper triangle only."


@mistake(
    sorts_pairs,
    "Single linkage keeps its spanning tree's pair order for every metric.",
    "Put the smaller node first for sqeuclidean, cosine and precomputed.",
    "single",
    stage="order",
)
def single_pairs_never_sorted(linkage: int, metric: int) -> bool:
    return False


@mistake(
    manhattan,
    "The Manhattan sum runs in four lanes.",
    "Add one feature at a time, from first to last.",
)
def manhattan_summed_in_four_lanes(point: Floats, others: Floats, out: Floats) -> None:
    out[:] = in_lanes(abs(gaps(point, others, out)), 4)


@mistake(
    manhattan, "The integer abs truncates each difference, as it can in C and C++.", "Use fabs."
)
def manhattan_with_integer_abs(point: Floats, others: Floats, out: Floats) -> None:
    out[:] = in_order(abs(np.trunc(gaps(point, others, out))))


@mistake(
    chebyshev,
    "Chebyshev compares squares, and never takes the root.",
    "Keep the largest absolute difference.",
)
def chebyshev_left_squared(point: Floats, others: Floats, out: Floats) -> None:
    out[:] = (gaps(point, others, out) ** 2).max(axis=0)


@mistake(
    hamming, "Hamming counts the differing features.", "Divide the count by the number of features."
)
def hamming_not_divided(point: Floats, others: Floats, out: Floats) -> None:
    out[:] = (gaps(point, others, out) != 0).sum(axis=0)


@mistake(hamming, "Hamming reads the features as booleans.", "Compare the values themselves.")
def hamming_on_booleans(point: Floats, others: Floats, out: Floats) -> None:
    hamming(1.0 * (point != 0), 1.0 * (others != 0), out)


def _in_either(point: Floats, others: Floats, out: Floats) -> Floats:
    return in_order(1.0 * ((point[:, None] != 0) | (others[:, : len(out)] != 0)))


@mistake(
    jaccard,
    "Jaccard counts two different non-zero values as a difference, as SciPy did before 1.15.",
    JACCARD_AS_WRITTEN,
)
def jaccard_on_values(point: Floats, others: Floats, out: Floats) -> None:
    out[:] = (gaps(point, others, out) != 0).sum(axis=0) / _in_either(point, others, out).clip(1)


@mistake(jaccard, "Jaccard is 1 less the similarity, which rounds otherwise.", JACCARD_AS_WRITTEN)
def jaccard_as_one_less_similarity(point: Floats, others: Floats, out: Floats) -> None:
    both = ((point[:, None] != 0) & (others[:, : len(out)] != 0)).sum(axis=0)
    either = _in_either(point, others, out)
    out[:] = np.where(either == 0, 0.0, 1 - both / either)


@mistake(jaccard, "Two samples of all zeros are 1 apart under Jaccard.", "Make them 0 apart.")
def jaccard_of_empty_sets_is_one(point: Floats, others: Floats, out: Floats) -> None:
    jaccard(point, others, out)
    out[_in_either(point, others, out) == 0] = 1.0


@mistake(
    dot_products,
    "Cosine's dot products are plain sums.",
    "Sum the even and the odd features apart, as the specification says.",
)
def cosine_summed_in_order(point: Floats, others: Floats, out: Floats) -> None:
    out[:] = in_order(point[:, None] * others[: len(point), : len(out)])


@mistake(
    clip_similarity,
    "The cosine is not clipped, so parallel vectors can be less than 0 apart.",
    "Clip it to [-1, 1].",
)
def cosine_not_clipped(similarity: float) -> float:
    return similarity


@mistake(cosine, "Cosine scales the samples to length 1 first.", COSINE_AS_WRITTEN)
def cosine_of_unit_vectors(point: Floats, others: Floats, out: Floats) -> None:
    cosine(point / point[-1], others / others[-1], out)


@mistake(cosine, "The cosine similarity is used as the distance.", COSINE_AS_WRITTEN)
def cosine_similarity_as_distance(point: Floats, others: Floats, out: Floats) -> None:
    dot_products(point[:-1], others, out)
    out /= point[-1] * others[-1, : len(out)]


@mistake(given_distance, "The lower triangle of a precomputed matrix is read.", UPPER_TRIANGLE)
def precomputed_lower_triangle(matrix: Floats, i: int, j: int) -> float:
    return given_distance(matrix.T, i, j)


@mistake(given_distance, "The two triangles of a precomputed matrix are averaged.", UPPER_TRIANGLE)
def precomputed_triangles_averaged(matrix: Floats, i: int, j: int) -> float:
    return float(matrix[i, j] + matrix[j, i]) / 2


@mistake(
    find_merges,
    "The rows of a precomputed matrix are taken as features.",
    "Take its cells as the distances.",
)
def precomputed_read_as_features(samples: Floats, linkage: int, metric: int) -> Merges:
    return find_merges(samples, linkage, EUCLIDEAN if metric == PRECOMPUTED else metric)


@mistake(
    check_ward_metric,
    "Ward runs with any metric.",
    "Refuse ward unless the metric is euclidean or l2.",
    "ward",
    stage="refusals",
)
def ward_accepts_any_metric(linkage: int, metric: int) -> None:
    pass


@mistake(
    check_metric_input,
    "A sample of all zeros is not refused under cosine.",
    "Refuse it.",
    stage="refusals",
)
def cosine_accepts_zero_vector(samples: Floats, metric: int) -> None:
    if metric == COSINE:
        samples[~samples.any(axis=1)] = 1.0
    check_metric_input(samples, metric)


CENTRE_ROWS = "Subtract from each sample the mean of its own features."


@mistake(centred_rows, "Correlation is taken without centring.", CENTRE_ROWS, suite="correlation")
def correlation_uncentred(samples: Floats) -> Floats:
    return samples


@mistake(
    centred_rows,
    "Correlation centres each feature, not each sample.",
    CENTRE_ROWS,
    suite="correlation",
)
def correlation_centres_columns(samples: Floats) -> Floats:
    return centred_rows(samples.T).T


@mistake(
    centred_rows,
    "A sample's mean is summed from left to right.",
    "Sum it pairwise, as NumPy does.",
    suite="correlation",
)
def correlation_mean_in_order(samples: Floats) -> Floats:
    means: Floats = in_order(samples.T) / samples.shape[1]
    return samples - means[:, None]


@mistake(
    clip_similarity,
    "Opposite profiles count as near, since the distance is 1 - |r|.",
    "Take 1 - r, from 0 to 2.",
    suite="correlation",
)
def correlation_without_sign(similarity: float) -> float:
    return abs(clip_similarity(similarity))
