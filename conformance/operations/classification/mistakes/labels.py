"""Labels, weights and the confusion matrix."""

from typing import Any

import numpy as np

from conformance.operations.classification import RATIOS
from conformance.protocol.mistake import Topic
from lodestar_ref.classification.confusion import cross_counts, is_right, shares, totals_of
from lodestar_ref.classification.inputs import Label, Predictions, Target, Weights, as_weights
from lodestar_ref.classification.labels import labels_to_report, sorted_labels
from lodestar_ref.common.arrays import Floats

mistake = Topic("Labels and counts", "classification", "labels")
MATRIX = "confusion_matrix"
BY_LABEL = (MATRIX, *RATIOS)
UNION = "Take the labels that occur on either side, and no others."
Listed = list[Label] | None


@mistake(
    labels_to_report, "Labels are kept in the order in which they appear.", "Sort them.", *BY_LABEL
)
def classes_in_order_of_appearance(true: Target, predicted: Target, labels: Listed) -> list[Label]:
    return labels or list(dict.fromkeys([*true.tolist(), *predicted.tolist()]))


@mistake(
    labels_to_report,
    "Numbers are sorted as text, as JavaScript's `sort` does, so 10 comes before 2.",
    "Compare them as numbers.",
    *BY_LABEL,
)
def classes_sorted_as_text(true: Target, predicted: Target, labels: Listed) -> list[Label]:
    return labels or sorted(sorted_labels(true, predicted), key=str)


@mistake(
    labels_to_report,
    "Text is sorted as in a dictionary, as R and C# do by default, so `ant` comes before `Cat`.",
    "Compare code points.",
    *BY_LABEL,
)
def classes_sorted_ignoring_case(true: Target, predicted: Target, labels: Listed) -> list[Label]:
    def key(label: Label) -> Any:
        return (label.lower(), label.swapcase()) if isinstance(label, str) else label

    return labels or sorted(sorted_labels(true, predicted), key=key)


@mistake(
    labels_to_report,
    "Text is sorted by UTF-16 units, which puts an emoji before U+FF21.",
    "Compare code points, or the bytes of UTF-8.",
    *BY_LABEL,
)
def classes_sorted_by_utf16(true: Target, predicted: Target, labels: Listed) -> list[Label]:
    def key(label: Label) -> Any:
        return label.encode("utf-16-be", "surrogatepass") if isinstance(label, str) else label

    return labels or sorted(sorted_labels(true, predicted), key=key)


@mistake(labels_to_report, "A label that is only predicted is left out.", UNION, *BY_LABEL)
def classes_from_truth_only(true: Target, predicted: Target, labels: Listed) -> list[Label]:
    return labels or sorted_labels(true)


@mistake(
    labels_to_report,
    "Every number from 0 to the largest label counts as a label, whether or not it occurs.",
    UNION,
    *BY_LABEL,
)
def classes_fill_the_range(true: Target, predicted: Target, labels: Listed) -> list[Label]:
    present = sorted_labels(true, predicted)
    is_small = set(present) <= set(range(100))
    return labels or (list(range(int(present[-1]) + 1)) if is_small else present)


@mistake(labels_to_report, "`labels` is sorted.", "Keep the order that was given.", *BY_LABEL)
def listed_classes_sorted(true: Target, predicted: Target, labels: Listed) -> list[Label]:
    return sorted(labels_to_report(true, predicted, labels))


@mistake(as_weights, "`sample_weight` is ignored.", "Add weights in place of 1.", stage="counts")
def metric_ignores_weights(sample_weight: Any, n: int) -> Weights:
    as_weights(sample_weight, n)
    return None


@mistake(
    cross_counts,
    "Rows are the prediction, and columns the truth.",
    "Transpose the matrix.",
    MATRIX,
    stage="counts",
)
def confusion_transposed(samples: Predictions, chosen: Listed) -> Floats:
    return cross_counts(samples, chosen).T


@mistake(
    cross_counts,
    "The matrix holds integers, so fractions of a weight are lost.",
    "Use doubles.",
    MATRIX,
    stage="counts",
)
def confusion_of_integers(samples: Predictions, chosen: Listed) -> Floats:
    weights = None if samples.weights is None else np.trunc(samples.weights)
    return cross_counts(samples._replace(weights=weights), chosen)


@mistake(
    totals_of,
    'Under `normalize`, "true" divides the columns and "pred" the rows.',
    '"true" divides each row by its sum.',
    MATRIX,
    stage="counts",
)
def confusion_normalised_across(matrix: Floats, normalize: str) -> Floats:
    return totals_of(matrix, {"true": "pred", "pred": "true"}.get(normalize, normalize))


@mistake(
    shares, "Normalising an empty row or column gives NaN.", "0 / 0 is 0.", MATRIX, stage="counts"
)
def confusion_keeps_nan(matrix: Floats, totals: Floats) -> Floats:
    return matrix / totals


@mistake(
    is_right,
    "A row of a table counts as right if any of its cells is.",
    "Every cell must be right.",
    "accuracy_score",
    stage="counts",
)
def row_right_in_part(true: Target, predicted: Target) -> Any:
    return (true == predicted).reshape(len(true), -1).any(axis=1)
