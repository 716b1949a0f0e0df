"""Classification metrics: of predicted labels, and of scores that rank the samples."""

from typing import Literal

import msgspec
from msgspec import UNSET, UnsetType

from conformance.protocol.case import Tolerance
from conformance.protocol.family import REFUSALS, Family, Stage, Suite
from conformance.protocol.operation import Number, Operation, Rows

SPEC = "spec-classification.md"
RATIOS = ("precision_score", "recall_score", "f1_score")
CURVES = ("roc_curve", "precision_recall_curve")
AREAS = ("roc_auc_score", "average_precision_score")

OF_SCORES = Tolerance(relative=1e-12, absolute=1e-12)
OF_CURVES = Tolerance(relative=1e-12, absolute=1e-15)

Label = int | str
Labels = list[int | float | str | list[int]]
"""A label for each sample, or a row of 0 and 1. A fraction is there only to be refused."""
Scores = list[Number | list[Number]]
Average = Literal["micro", "macro", "weighted", "samples", "none"]


class _Predictions(msgspec.Struct):
    y_true: Labels
    y_pred: Labels
    sample_weight: list[Number] | UnsetType = UNSET


class AccuracyRequest(_Predictions):
    """The share of samples that are predicted right."""

    normalize: bool | UnsetType = UNSET


class ConfusionRequest(_Predictions):
    """Count the samples by true and by predicted label."""

    labels: list[Label] | UnsetType = UNSET
    normalize: Literal["true", "pred", "all"] | UnsetType = UNSET


class RatioRequest(_Predictions):
    """Precision, recall or F1."""

    labels: list[Label] | UnsetType = UNSET
    pos_label: Label | UnsetType = UNSET
    average: Literal["binary", Average] | UnsetType = UNSET
    zero_division: float | Literal["NaN", "warn"] | UnsetType = UNSET


class _Ranking(msgspec.Struct):
    y_true: Labels
    y_score: Scores
    sample_weight: list[Number] | UnsetType = UNSET


class CurveRequest(_Ranking):
    """A point for each distinct score."""

    pos_label: Label | UnsetType = UNSET
    drop_intermediate: bool | UnsetType = UNSET


class RocAucRequest(_Ranking):
    """The area under the ROC curve."""

    average: Average | UnsetType = UNSET
    max_fpr: float | UnsetType = UNSET
    multi_class: Literal["raise", "ovr", "ovo"] | UnsetType = UNSET
    labels: list[Label] | UnsetType = UNSET


class AveragePrecisionRequest(_Ranking):
    """The area under the steps of the precision-recall curve."""

    average: Average | UnsetType = UNSET
    pos_label: Label | UnsetType = UNSET


class AucRequest(msgspec.Struct):
    """The area under the straight lines between points."""

    x: list[Number]
    y: list[Number]


class ValueAnswer(msgspec.Struct):
    """A score; or under the average "none", one for each label."""

    value: Number | list[Number]


class ConfusionAnswer(msgspec.Struct):
    """Rows are the truth, and columns the prediction."""

    matrix: Rows


class RocAnswer(msgspec.Struct):
    """By falling threshold, from infinity."""

    fpr: list[Number]
    tpr: list[Number]
    thresholds: list[Number]


class PrecisionRecallAnswer(msgspec.Struct):
    """By rising threshold. The last point has none."""

    precision: list[Number]
    recall: list[Number]
    thresholds: list[Number]


FAMILY = Family(
    __name__,
    title="Classification metrics",
    spec=SPEC,
    suites=(
        Suite(
            "classification",
            "Accuracy, the confusion matrix, precision, recall, F1, curves and their areas, on "
            "tied, huge and nearly equal scores.",
        ),
    ),
    stages=tuple(
        Stage(name, covers, f"{SPEC}#{name}")
        for name, covers in {
            "labels": "which labels there are, and their order",
            "counts": "counting samples and their weights: accuracy and the confusion matrix",
            "ratios": "one label's precision, recall or F1, and a divisor of zero",
            "averages": "from a ratio for each label to one number",
            "thresholds": "which scores are tied, and which points a curve has",
            "curves": "the coordinates of a curve's points",
            "areas": "the area under a curve",
            "multi-class": "areas for more than two classes, and their average",
            REFUSALS: "input refused or accepted wrongly, and crashes",
        }.items()
    ),
    operations=(
        Operation("accuracy_score", AccuracyRequest, ValueAnswer, OF_SCORES),
        Operation("confusion_matrix", ConfusionRequest, ConfusionAnswer, OF_SCORES),
        *(Operation(name, RatioRequest, ValueAnswer, OF_SCORES) for name in RATIOS),
        Operation("roc_curve", CurveRequest, RocAnswer, OF_CURVES),
        Operation("precision_recall_curve", CurveRequest, PrecisionRecallAnswer, OF_CURVES),
        Operation("auc", AucRequest, ValueAnswer, OF_SCORES),
        Operation("roc_auc_score", RocAucRequest, ValueAnswer, OF_SCORES),
        Operation("average_precision_score", AveragePrecisionRequest, ValueAnswer, OF_SCORES),
    ),
)
