"""Clustering scores: of two labelings, and of one labeling of samples."""

import msgspec
from msgspec import UNSET, UnsetType

from conformance.protocol.family import Family, Stage, Suite
from conformance.protocol.operation import Number, Operation, Rows

LABEL_SCORES = (
    "adjusted_rand_score",
    "rand_score",
    "mutual_info_score",
    "normalized_mutual_info_score",
    "adjusted_mutual_info_score",
    "homogeneity_score",
    "completeness_score",
    "v_measure_score",
    "fowlkes_mallows_score",
)
CLUSTER_SCORES = ("silhouette_score", "calinski_harabasz_score", "davies_bouldin_score")


class LabelScoreRequest(msgspec.Struct):
    """Score the agreement of two labelings."""

    labels_true: list[int]
    labels_pred: list[int]


class NormalisedScoreRequest(LabelScoreRequest):
    """Score the agreement of two labelings, over a mean of their entropies."""

    average_method: str | UnsetType = UNSET


class VMeasureRequest(LabelScoreRequest):
    """Score the agreement of two labelings. A `beta` above 1 favours completeness."""

    beta: float | UnsetType = UNSET


class ClusterScoreRequest(msgspec.Struct):
    """Score a labeling of samples, by Euclidean distance."""

    samples: Rows
    labels: list[int]


class SilhouetteRequest(ClusterScoreRequest):
    """Score a labeling of samples, by Euclidean distance unless `metric` names another."""

    metric: str | UnsetType = UNSET


class ScoreAnswer(msgspec.Struct):
    """A score."""

    value: Number


class ScoresAnswer(msgspec.Struct):
    """A score for each sample."""

    value: list[Number]


REQUESTS: dict[str, type[msgspec.Struct]] = {
    **dict.fromkeys(LABEL_SCORES, LabelScoreRequest),
    **dict.fromkeys(CLUSTER_SCORES, ClusterScoreRequest),
    "normalized_mutual_info_score": NormalisedScoreRequest,
    "adjusted_mutual_info_score": NormalisedScoreRequest,
    "v_measure_score": VMeasureRequest,
    "silhouette_score": SilhouetteRequest,
}

FAMILY = Family(
    __name__,
    title="Clustering scores",
    spec="spec-scores.md",
    suites=(
        Suite(
            "scores",
            "Twelve scores, with degenerate labelings, negative and sparse labels, and 120,000 samples.",
        ),
        Suite(
            "score-options",
            "Silhouettes by sample and under other metrics, `average_method` and `beta`.",
        ),
    ),
    stages=(
        Stage("grouping", "from labels to groups", "spec-scores.md#labels"),
        Stage("pairs", "counting pairs", "spec-scores.md#scores-that-count-pairs"),
        Stage("information", "entropy and its means", "spec-scores.md#scores-of-information"),
        Stage(
            "samples", "distances within and between clusters", "spec-scores.md#scores-of-samples"
        ),
        Stage(
            "refusals", "input refused or accepted wrongly, and crashes", "spec-scores.md#labels"
        ),
    ),
    operations=(
        *(Operation(name, request, ScoreAnswer) for name, request in REQUESTS.items()),
        Operation("silhouette_samples", SilhouetteRequest, ScoresAnswer),
    ),
)
