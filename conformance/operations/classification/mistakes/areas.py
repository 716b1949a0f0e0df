"""ROC AUC, average precision and `auc`."""

from math import nan

import numpy as np

from conformance.imitations.arithmetic import in_order
from conformance.operations.classification import AREAS
from conformance.protocol.mistake import Topic
from lodestar_ref.classification.areas import (
    area_of_one_class,
    direction_of,
    precision_recall_area,
    roc_area,
    standardised,
    steps,
    trapezoids,
)
from lodestar_ref.classification.curves import Flags, Ranking, Scores, from_origin, points_of
from lodestar_ref.classification.inputs import Label, Weights
from lodestar_ref.classification.labels import larger_label
from lodestar_ref.classification.ranking import area_of_pair, mean_area
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.sums import pairwise_sum

mistake = Topic("Areas", "classification", "areas")
ROC_AUC, AVERAGE_PRECISION = AREAS
STEPS = "Add each gain in recall times the precision at which it was reached."


def _pairs(ranking: Ranking) -> tuple[float, float, float]:
    """Of the pairs of a positive and a negative: those won, those tied, and all."""
    negatives, positives, _ = from_origin(points_of(ranking))
    across = np.diff(negatives)
    won, tied = (across * positives[:-1]).sum(), (across * np.diff(positives)).sum()
    return won, tied, negatives[-1] * positives[-1]


@mistake(roc_area, "A positive that ties with a negative earns nothing.", "It earns half.", ROC_AUC)
def tied_pair_earns_nothing(ranking: Ranking, max_fpr: float | None = None) -> float:
    won, _, pairs = _pairs(ranking)
    return roc_area(ranking, max_fpr) if max_fpr else won / pairs


@mistake(
    roc_area,
    "The area is counted from ranks or pairs. That is right, but for the last bits.",
    "For the grade `exact`, add trapezoids over the thinned curve.",
    ROC_AUC,
)
def area_from_ranks(ranking: Ranking, max_fpr: float | None = None) -> float:
    won, tied, pairs = _pairs(ranking)
    return roc_area(ranking, max_fpr) if max_fpr else (won + tied / 2) / pairs


@mistake(
    roc_area,
    "Positives times negatives is a 32-bit integer, which overflows from 46,341 of each.",
    "Multiply as doubles.",
    ROC_AUC,
)
def ranked_pairs_in_int32(ranking: Ranking, max_fpr: float | None = None) -> float:
    pairs, area = _pairs(ranking)[2], roc_area(ranking, max_fpr)
    return area if pairs < 2**31 else area * pairs / ((pairs + 2**31) % 2**32 - 2**31)


@mistake(
    roc_area,
    "An area below 0.5 is turned round, as if low scores meant positive.",
    "A high score always means positive.",
    ROC_AUC,
)
def area_never_below_half(ranking: Ranking, max_fpr: float | None = None) -> float:
    area = roc_area(ranking, max_fpr)
    return 1 - area if area < 0.5 else area


@mistake(
    larger_label, "Label 1 is the positive one, wherever it occurs.", "The larger is.", ROC_AUC
)
def label_one_is_always_positive(present: list[Label]) -> Label:
    return 1 if 1 in present else larger_label(present)


@mistake(area_of_one_class, "With one class, the area is 0.5.", "It is NaN.", ROC_AUC)
def one_class_scores_half() -> float:
    return 0.5


@mistake(
    standardised,
    "Under `max_fpr`, the partial area is returned as it is.",
    "Rescale it so that chance scores 0.5 and a perfect ranking 1.",
    ROC_AUC,
)
def partial_area_not_rescaled(area: float, max_fpr: float) -> float:
    return area


@mistake(direction_of, "A falling x gives a negative area.", "Change its sign.", "auc")
def falling_x_gives_negative_area(x: Floats) -> int:
    return abs(direction_of(x))


@mistake(steps, "Average precision joins the points by straight lines.", STEPS, AVERAGE_PRECISION)
def precision_by_trapezoids(recall: Floats, precision: Floats) -> float:
    return -trapezoids(recall, precision)


@mistake(
    steps,
    "Each precision is raised to the best at any higher recall, as in PASCAL VOC.",
    STEPS,
    AVERAGE_PRECISION,
)
def precision_interpolated(recall: Floats, precision: Floats) -> float:
    return steps(recall, np.maximum.accumulate(precision))


@mistake(
    precision_recall_area,
    "With no positives, average precision is NaN, as before scikit-learn 1.1.",
    "It is 0.",
    AVERAGE_PRECISION,
)
def no_positives_gives_nan(ranking: Ranking) -> float:
    return precision_recall_area(ranking) if points_of(ranking).positives[-1] else nan


@mistake(
    pairwise_sum,
    "Sums run left to right. That is right, but for the last bits.",
    "For the grade `exact`, use NumPy's pairwise sum.",
)
def metric_summed_left_to_right(terms: Floats) -> float:
    return float(in_order(terms[:, None])[0])


@mistake(
    area_of_pair,
    "Each pair of classes is ranked by the first one's scores alone.",
    "Rank it by each class's scores, and take the mean.",
    ROC_AUC,
    stage="multi-class",
)
def pair_ranked_one_way(table: Flags, scores: Scores, a: int, b: int) -> float:
    rows = table[:, a] | table[:, b]
    return roc_area(Ranking(table[rows, a], scores[rows, a], None))


@mistake(
    mean_area,
    "A class with no area is left out of the mean.",
    "Its NaN makes the mean NaN, unless its weight is 0.",
    ROC_AUC,
    stage="multi-class",
)
def absent_class_skipped(areas: Floats, weights: Weights) -> float:
    defined = ~np.isnan(areas)
    return mean_area(areas[defined], None if weights is None else weights[defined])
