"""ROC AUC and average precision: several classes become problems of two, which are averaged."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from math import nan

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.classification.areas import precision_recall_area, roc_area
from lodestar_ref.classification.curves import Flags, Ranking, Scores
from lodestar_ref.classification.inputs import (
    Label,
    Target,
    Weights,
    as_label_list,
    as_scores,
    as_target,
    as_weights,
)
from lodestar_ref.classification.labels import check_positive_label, larger_label, sorted_labels
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.means import column_sums, mean_of
from lodestar_ref.common.parameters import check_choice

Area = Callable[[Ranking], float]
AVERAGES = (None, "micro", "macro", "weighted", "samples")


def roc_auc_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: str | None = "macro",
    sample_weight: ArrayLike | None = None,
    max_fpr: float | None = None,
    multi_class: str = "raise",
    labels: ArrayLike | None = None,
) -> float | Floats:
    """The chance that a positive outscores a negative, where a tie earns half."""
    check_choice("multi_class", multi_class, ["raise", "ovr", "ovo"])
    if max_fpr is not None and not 0 < max_fpr <= 1:
        raise ValueError(f"max_fpr must be above 0 and at most 1, got {max_fpr!r}")
    true, scores, weights = _read(y_true, y_score, average, sample_weight)
    area = partial(roc_area, max_fpr=max_fpr)
    if true.ndim == 2:
        return over_table(area, true, scores, weights, average)
    present = sorted_labels(true)
    if len(present) <= 2 and scores.ndim == 1:
        return area(Ranking(true == larger_label(present), scores, weights))
    classes = present if labels is None else as_label_list(labels)
    check_probabilities(scores, classes, present)
    check_choice("max_fpr", max_fpr, [None, 1])
    check_choice("multi_class", multi_class, ["ovr", "ovo"])
    table = as_table(true, classes)
    if multi_class == "ovr":
        check_choice("average", average, [None, "micro", "macro", "weighted"])
        return over_table(area, table, scores, weights, average)
    check_choice("average", average, ["macro", "weighted"])
    if weights is not None:
        raise ValueError("multi_class='ovo' takes no sample_weight")
    return over_pairs(table, scores, average)


def average_precision_score(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    average: str | None = "macro",
    pos_label: Label = 1,
    sample_weight: ArrayLike | None = None,
) -> float | Floats:
    """The mean, over the positives, of the precision at each one's score."""
    true, scores, weights = _read(y_true, y_score, average, sample_weight)
    if true.ndim == 1:
        present = sorted_labels(true)
        if len(present) <= 2:
            if scores.ndim == 2:
                raise ValueError("two classes take one score for each sample, not a table")
            check_positive_label(pos_label, present)
            return precision_recall_area(Ranking(true == pos_label, scores, weights))
        true = as_table(true, present)
    check_choice("pos_label", pos_label, [1])
    return over_table(precision_recall_area, true, scores, weights, average)


def check_probabilities(scores: Scores, classes: list[Label], present: list[Label]) -> None:
    if classes != sorted(set(classes)) or not set(present) <= set(classes):
        raise ValueError("labels must be sorted, distinct, and include every label of y_true")
    if len(classes) < 3 or scores.shape[1:] != (len(classes),):
        raise ValueError(
            "y_score must have one score a sample for two classes, and a column a class for more"
        )
    sums = scores.sum(axis=1)
    if not (np.abs(1 - sums) <= 1e-8 + 1e-5 * np.abs(sums)).all():
        raise ValueError("each row of y_score must add up to 1")


def as_table(true: Target, classes: list[Label]) -> Flags:
    return np.column_stack([true == label for label in classes])


def over_table(
    area: Area, table: Flags, scores: Scores, weights: Weights, average: str | None
) -> float | Floats:
    if table.shape != scores.shape:
        raise ValueError(f"y_score must have a column for each of the {table.shape[1]} classes")
    if average == "micro":
        repeated = None if weights is None else weights.repeat(table.shape[1])
        return area(Ranking(table.ravel(), scores.ravel(), repeated))
    if average == "samples":
        rows = zip(table, scores, strict=True)
        return mean_area(np.array([area(Ranking(*row, None)) for row in rows]), weights)
    columns = zip(table.T, scores.T, strict=True)
    areas = np.array([area(Ranking(flags, values, weights)) for flags, values in columns])
    if average is None:
        return areas
    return mean_area(areas, positives_by_column(table, weights) if average == "weighted" else None)


def positives_by_column(table: Flags, weights: Weights) -> Floats:
    return column_sums(np.where(table, 1.0 if weights is None else weights[:, None], 0.0))


def mean_area(areas: Floats, weights: Weights) -> float:
    """A NaN spreads to the mean, unless its weight is 0."""
    if weights is None:
        return mean_of(areas)
    return mean_of(np.where(weights == 0, 0.0, areas), weights) if weights.any() else 0.0


def over_pairs(table: Flags, scores: Scores, average: str | None) -> float:
    """Hand and Till's measure, over the pairs of classes that occur."""
    pairs = list(combinations(np.flatnonzero(table.any(axis=0)).tolist(), 2))
    if not pairs:
        return nan
    areas = np.array([area_of_pair(table, scores, a, b) for a, b in pairs])
    shares = np.array([np.count_nonzero(table[:, a] | table[:, b]) / len(table) for a, b in pairs])
    return mean_of(areas, shares if average == "weighted" else None)


def area_of_pair(table: Flags, scores: Scores, a: int, b: int) -> float:
    rows = np.flatnonzero(table[:, a] | table[:, b])
    first, second = (roc_area(Ranking(table[rows, c], scores[rows, c], None)) for c in (a, b))
    return (first + second) / 2


def _read(
    y_true: ArrayLike, y_score: ArrayLike, average: str | None, weights: ArrayLike | None
) -> tuple[Target, Scores, Weights]:
    check_choice("average", average, AVERAGES)
    true = as_target(y_true, "y_true")
    return true, as_scores(y_score, len(true)), as_weights(weights, len(true))
