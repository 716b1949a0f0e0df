"""The area under a curve, for a problem of two classes."""

from math import nan

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.classification.curves import Ranking, precision_recall_of, roc_of
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.sums import pairwise_sum
from lodestar_ref.common.vectors import as_numbers


def auc(x: ArrayLike, y: ArrayLike) -> float:
    """The area under the straight lines between points, whose `x` rises or falls."""
    across, up = (np.squeeze(as_numbers(v, name)) for v, name in ((x, "x"), (y, "y")))
    if across.ndim != 1 or across.shape != up.shape or len(across) < 2:
        raise ValueError("x and y must be flat lists of one length, with two or more points")
    return direction_of(across) * trapezoids(across, up)


def direction_of(x: Floats) -> int:
    if not (x[1:] < x[:-1]).any():
        return 1
    if (x[1:] <= x[:-1]).all():
        return -1
    raise ValueError("x must rise or fall, but does both")


def trapezoids(x: Floats, y: Floats) -> float:
    return pairwise_sum(np.diff(x) * (y[1:] + y[:-1]) / 2)


def roc_area(ranking: Ranking, max_fpr: float | None = None) -> float:
    fpr, tpr, _ = roc_of(ranking, drop_intermediate=True)
    if np.isnan(fpr[0]) or np.isnan(tpr[0]):
        return area_of_one_class()
    if max_fpr is None or max_fpr == 1:
        return direction_of(fpr) * trapezoids(fpr, tpr)
    return standardised(trapezoids(*cut_at(fpr, tpr, max_fpr)), max_fpr)


def area_of_one_class() -> float:
    return nan


def cut_at(fpr: Floats, tpr: Floats, max_fpr: float) -> tuple[Floats, Floats]:
    last = np.count_nonzero(fpr <= max_fpr) - 1
    slope = (tpr[last + 1] - tpr[last]) / (fpr[last + 1] - fpr[last])
    height = slope * (max_fpr - fpr[last]) + tpr[last]
    return np.append(fpr[: last + 1], max_fpr), np.append(tpr[: last + 1], height)


def standardised(area: float, max_fpr: float) -> float:
    """McClish's correction: chance scores 0.5 and a perfect ranking 1, as for the whole curve."""
    by_chance = 0.5 * (max_fpr * max_fpr)
    return 0.5 * (1 + (area - by_chance) / (max_fpr - by_chance))


def precision_recall_area(ranking: Ranking) -> float:
    precision, recall, _ = precision_recall_of(ranking, drop_intermediate=False)
    return max(0.0, steps(recall, precision))


def steps(recall: Floats, precision: Floats) -> float:
    """Each gain in recall counts at the precision with which it was reached."""
    return pairwise_sum((recall[:-1] - recall[1:]) * precision[:-1])
