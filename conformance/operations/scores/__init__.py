"""Clustering scores: of two labelings, and of one labeling of samples."""

import msgspec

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


class ClusterScoreRequest(msgspec.Struct):
    """Score a labeling of samples, by Euclidean distance."""

    samples: Rows
    labels: list[int]


class ScoreAnswer(msgspec.Struct):
    """A score."""

    value: Number


FAMILY = Family(
    __name__,
    title="Clustering scores",
    spec="spec-scores.md",
    suites=(
        Suite(
            "scores",
            "Twelve scores, with degenerate labelings, negative and sparse labels, and 120,000 samples.",
        ),
    ),
    stages=(
        Stage("formula", "the score's formula", "spec-scores.md#scores-that-count-pairs"),
        Stage(
            "refusals", "input refused or accepted wrongly, and crashes", "spec-scores.md#labels"
        ),
    ),
    operations=(
        *(Operation(name, LabelScoreRequest, ScoreAnswer) for name in LABEL_SCORES),
        *(Operation(name, ClusterScoreRequest, ScoreAnswer) for name in CLUSTER_SCORES),
    ),
)
