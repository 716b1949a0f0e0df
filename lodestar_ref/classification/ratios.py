"""Precision, recall and F1: a ratio of counts for each label, and then an average."""

from collections.abc import Callable
from math import nan

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.classification.counts import Counts, counts_for, pooled, through_misses
from lodestar_ref.classification.inputs import (
    Label,
    Weights,
    as_label_list,
    as_predictions,
)
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.means import mean_of
from lodestar_ref.common.parameters import check_choice
from lodestar_ref.common.sums import pairwise_sum

Ratio = Callable[[Counts, float], Floats]


def precision(counts: Counts, undefined: float) -> Floats:
    return divide(counts.hits, counts.predicted, undefined)


def recall(counts: Counts, undefined: float) -> Floats:
    return divide(counts.hits, counts.true, undefined)


def f1(counts: Counts, undefined: float) -> Floats:
    return divide(2 * counts.hits, counts.true + counts.predicted, undefined)


def divide(numerators: Floats, divisors: Floats, undefined: float) -> Floats:
    return np.where(divisors == 0, undefined, numerators / np.where(divisors == 0, 1, divisors))


def value_of_undefined(zero_division: float | str) -> float:
    if zero_division == zero_division:  # NaN is allowed too.
        check_choice("zero_division", zero_division, ["warn", 0, 1, nan])
    return 0.0 if zero_division == "warn" else float(zero_division)


def averaged(
    ratio: Ratio, counts: Counts, average: str | None, undefined: float, weights: Weights
) -> float | Floats:
    if average == "micro":
        counts = pooled(counts)
    values = ratio(counts, undefined)
    if average is None:
        return values
    if average == "weighted":
        return mean_of_defined(values, support(counts))
    return mean_of_defined(values, weights if average == "samples" else None)


def support(counts: Counts) -> Floats:
    return counts.true


def mean_of_defined(values: Floats, weights: Weights) -> float:
    """NaN is skipped. Where no weight is left, the mean is a plain one."""
    defined = ~np.isnan(values)
    if not defined.any():
        return nan
    if weights is None:
        return pairwise_sum(np.where(defined, values, 0.0)) / int(defined.sum())
    values, weights = values[defined], weights[defined]
    return mean_of(values, weights if weights.sum() else None)


def _score_of(ratio: Ratio, meaning: str) -> Callable[..., float | Floats]:
    def score(
        y_true: ArrayLike,
        y_pred: ArrayLike,
        *,
        labels: ArrayLike | None = None,
        pos_label: Label = 1,
        average: str | None = "binary",
        sample_weight: ArrayLike | None = None,
        zero_division: float | str = "warn",
    ) -> float | Floats:
        check_choice("average", average, [None, "binary", "micro", "macro", "weighted", "samples"])
        undefined = value_of_undefined(zero_division)
        samples = as_predictions(y_true, y_pred, sample_weight)
        chosen = None if labels is None or average == "binary" else as_label_list(labels)
        counts = through_misses(counts_for(samples, chosen, pos_label, average))
        return averaged(ratio, counts, average, undefined, samples.weights)

    # Under its public name, so that it can be pickled and reads well in a scorer.
    score.__name__ = score.__qualname__ = f"{ratio.__name__}_score"
    score.__doc__ = meaning
    return score


precision_score = _score_of(
    precision, "Of the samples predicted as a label, the share that has it."
)
recall_score = _score_of(recall, "Of the samples that have a label, the share predicted as it.")
f1_score = _score_of(f1, "The harmonic mean of precision and recall.")
