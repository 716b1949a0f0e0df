"""Precision, recall and F1."""

from math import nan

import numpy as np

from conformance.operations.classification import RATIOS
from conformance.protocol.mistake import Topic
from lodestar_ref.classification.counts import Counts, binary_labels, counts_by_label
from lodestar_ref.classification.inputs import Label, Predictions, Weights
from lodestar_ref.classification.labels import positions
from lodestar_ref.classification.ratios import (
    Ratio,
    averaged,
    divide,
    f1,
    mean_of_defined,
    precision,
    recall,
    support,
    value_of_undefined,
)
from lodestar_ref.common.arrays import Floats

mistake = Topic("Precision, recall and F1", "classification", "ratios")
F1 = "f1_score"
UNDEFINED = "Where the divisor is 0, give `zero_division`, which is 0 by default."


@mistake(
    binary_labels,
    "The larger label is taken as the positive one.",
    "It is `pos_label`, which is 1 by default.",
    *RATIOS,
)
def pos_label_ignored(present: list[Label], pos_label: Label) -> list[Label]:
    binary_labels(present, pos_label)
    return present[-1:]


@mistake(
    counts_by_label,
    "The counts are read from the confusion matrix, which lacks the samples outside `labels`.",
    "Count a sample for its true label and for its predicted one, whichever is listed.",
    *RATIOS,
)
def unlisted_samples_dropped(samples: Predictions, labels: list[Label]) -> Counts:
    true, predicted, weights = samples
    kept = np.maximum(positions(true, labels), positions(predicted, labels)) < len(labels)
    if len(labels) > 1:
        samples = samples._replace(weights=kept * (1.0 if weights is None else weights))
    return counts_by_label(samples, labels)


@mistake(value_of_undefined, "0 / 0 is left as NaN, which averages skip.", UNDEFINED, *RATIOS)
def undefined_ratio_is_nan(zero_division: float | str) -> float:
    value_of_undefined(zero_division)
    return nan


@mistake(value_of_undefined, "0 / 0 is always 0.", UNDEFINED, *RATIOS)
def zero_division_ignored(zero_division: float | str) -> float:
    value_of_undefined(zero_division)
    return 0.0


@mistake(divide, "1e-7 is added to the divisor, to keep it from 0.", UNDEFINED, *RATIOS)
def epsilon_in_divisor(numerators: Floats, divisors: Floats, undefined: float) -> Floats:
    return numerators / (divisors + 1e-7)


@mistake(
    f1,
    "F1 is 2PR / (P + R). That rounds otherwise, and is undefined whenever there are no hits.",
    "Use 2 * hits / (true + predicted).",
    F1,
)
def f1_from_precision_and_recall(counts: Counts, undefined: float) -> Floats:
    p, r = precision(counts, undefined), recall(counts, undefined)
    return divide(2 * p * r, p + r, undefined)


@mistake(
    averaged,
    "Macro F1 is the harmonic mean of macro precision and macro recall.",
    "Take the mean of each label's F1.",
    F1,
    stage="averages",
)
def f1_of_the_averages(
    ratio: Ratio, counts: Counts, average: str | None, undefined: float, weights: Weights
) -> float | Floats:
    if ratio is not f1 or average not in ("macro", "weighted"):
        return averaged(ratio, counts, average, undefined, weights)
    p, r = (averaged(one, counts, average, undefined, weights) for one in (precision, recall))
    return 2 * p * r / (p + r) if p + r else 0.0


@mistake(
    support,
    "The weighted average weighs a label by how often it is predicted.",
    "Weigh it by how often it is true.",
    *RATIOS,
    stage="averages",
)
def weighted_by_predictions(counts: Counts) -> Floats:
    return counts.predicted


@mistake(
    mean_of_defined,
    "One NaN makes the whole average NaN.",
    "Leave out each NaN, and its weight.",
    *RATIOS,
    stage="averages",
)
def nan_spreads_to_the_average(values: Floats, weights: Weights) -> float:
    return nan if np.isnan(values).any() else mean_of_defined(values, weights)
