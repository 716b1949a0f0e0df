"""Accuracy and the confusion matrix."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lodestar_ref.classification.inputs import (
    MANY,
    Label,
    Predictions,
    Target,
    as_label_list,
    as_predictions,
)
from lodestar_ref.classification.labels import distinct, labels_to_report, positions
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.means import column_sums, mean_of
from lodestar_ref.common.parameters import check_choice
from lodestar_ref.common.sums import pairwise_sum
from lodestar_ref.common.variants import faster_in


def accuracy_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    normalize: bool = True,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The share of samples that are predicted right, or without `normalize` their number."""
    true, predicted, weights = as_predictions(y_true, y_pred, sample_weight)
    right = is_right(true, predicted)
    if weights is None:
        return float(np.count_nonzero(right) / (len(right) if normalize else 1))
    return mean_of(right, weights) if normalize else pairwise_sum(np.where(right, weights, 0.0))


def is_right(true: Target, predicted: Target) -> NDArray[np.bool_]:
    """A row of a table is right only as a whole."""
    same: NDArray[np.bool_] = true == predicted
    return same if same.ndim == 1 else np.asarray(same.all(axis=1))


def confusion_matrix(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    labels: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    normalize: str | None = None,
) -> NDArray[Any]:
    """Row i, column j counts the samples of label i that are predicted as label j."""
    check_choice("normalize", normalize, [None, "true", "pred", "all"])
    samples = as_predictions(y_true, y_pred, sample_weight)
    if samples.true.ndim == 2:
        raise ValueError("a confusion matrix needs one label for each sample, not a table")
    chosen = None if labels is None else as_label_list(labels)
    matrix = cross_counts(samples, chosen)
    if normalize:
        return shares(matrix, totals_of(matrix, normalize))
    is_whole = samples.weights is None or samples.weights.dtype.kind == "i"
    return matrix.astype(np.int64) if is_whole else matrix


@faster_in("classification", when=lambda samples, _: len(samples.true) >= MANY)
def cross_counts(samples: Predictions, chosen: list[Label] | None) -> Floats:
    """Samples with another label on either side fall in a last row or column, which is cut off."""
    if chosen is not None and distinct(samples.true).isdisjoint(chosen):
        raise ValueError("at least one of labels must occur in y_true")
    labels = labels_to_report(samples.true, samples.predicted, chosen)
    size = len(labels) + 1
    cells = positions(samples.true, labels) * size + positions(samples.predicted, labels)
    counts = np.bincount(cells, samples.weights, minlength=size * size)
    return counts.reshape(size, size)[:-1, :-1].astype(np.float64)


def totals_of(matrix: Floats, normalize: str) -> Floats:
    if normalize == "true":
        return np.array([[pairwise_sum(row)] for row in matrix])
    if normalize == "pred":
        return column_sums(matrix)
    return np.array(pairwise_sum(matrix.ravel()))


def shares(matrix: Floats, totals: Floats) -> Floats:
    """0 / 0 is 0."""
    return matrix / np.where(totals == 0, 1.0, totals)
