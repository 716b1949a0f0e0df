"""Clustering scores: of two labelings, and of one labeling of samples."""

from typing import Any, Literal, get_args

import msgspec

from conformance.cases.model import Answer, Case, NonFinite, Request
from conformance.operations.numbers import grade_numbers
from conformance.operations.operation import Operation, shaped
from conformance.verdicts import Verdict

LabelScore = Literal[
    "adjusted_rand_score",
    "rand_score",
    "mutual_info_score",
    "normalized_mutual_info_score",
    "adjusted_mutual_info_score",
    "homogeneity_score",
    "completeness_score",
    "v_measure_score",
    "fowlkes_mallows_score",
]
ClusterScore = Literal["silhouette_score", "calinski_harabasz_score", "davies_bouldin_score"]


class LabelScoreRequest(msgspec.Struct):
    """Score the agreement of two labelings."""

    id: str
    op: LabelScore
    labels_true: list[int]
    labels_pred: list[int]


class ClusterScoreRequest(msgspec.Struct):
    """Score a labeling of samples, by Euclidean distance."""

    id: str
    op: ClusterScore
    samples: list[list[float | NonFinite]]
    labels: list[int]


class ScoreAnswer(msgspec.Struct):
    """A score."""

    value: float


def _label_score(reference: Any, request: Request) -> Answer:
    score = getattr(reference, request["op"])
    return {"value": float(score(request["labels_true"], request["labels_pred"]))}


def _cluster_score(reference: Any, request: Request) -> Answer:
    return {
        "value": float(getattr(reference, request["op"])(request["samples"], request["labels"]))
    }


def _grade(case: Case, reply: Answer, _labels: bool) -> Verdict:
    return grade_numbers(case, [shaped(reply, ScoreAnswer).value], [case.expected["value"]])


LABEL_SCORES = Operation(get_args(LabelScore), LabelScoreRequest, ScoreAnswer, _label_score, _grade)
CLUSTER_SCORES = Operation(
    get_args(ClusterScore), ClusterScoreRequest, ScoreAnswer, _cluster_score, _grade
)
