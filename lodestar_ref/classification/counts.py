"""The three counts from which precision, recall and F1 are made."""

from typing import NamedTuple

import numpy as np

from lodestar_ref.classification.inputs import MANY, Label, Predictions, Target
from lodestar_ref.classification.labels import (
    check_positive_label,
    labels_to_report,
    positions,
    sorted_labels,
)
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.sums import pairwise_sum
from lodestar_ref.common.variants import faster_in


class Counts(NamedTuple):
    """By label, the weight of the samples that have it, are predicted to, and both."""

    true: Floats
    predicted: Floats
    hits: Floats


@faster_in("classification", when=lambda samples, *_: len(samples.true) >= MANY)
def counts_for(
    samples: Predictions, labels: list[Label] | None, pos_label: Label, average: str | None
) -> Counts:
    if samples.true.ndim == 2:
        if average == "binary":
            raise ValueError("average='binary' needs one label for each sample, not a table")
        samples = with_columns(samples, labels)
        return counts_by_row(samples) if average == "samples" else counts_by_column(samples)
    if average == "samples":
        raise ValueError("average='samples' needs tables of 0 and 1")
    if average == "binary":
        labels = binary_labels(sorted_labels(samples.true, samples.predicted), pos_label)
    return counts_by_label(samples, labels_to_report(samples.true, samples.predicted, labels))


def binary_labels(present: list[Label], pos_label: Label) -> list[Label]:
    if len(present) > 2:
        raise ValueError(f"average='binary' takes two labels, got {len(present)}; choose another")
    check_positive_label(pos_label, present)
    return [pos_label]


def counts_by_label(samples: Predictions, labels: list[Label]) -> Counts:
    """A sample with an unlisted label on one side still counts, as a miss, on the other."""
    unlisted = len(labels)
    true, predicted = positions(samples.true, labels), positions(samples.predicted, labels)
    hits = np.where(true == predicted, true, unlisted)
    sums = (np.bincount(side, samples.weights, unlisted + 1) for side in (true, predicted, hits))
    wanted = positions(np.array(labels, object), labels)  # A label may be listed twice.
    return Counts(*(by_label[wanted].astype(np.float64) for by_label in sums))


def with_columns(samples: Predictions, labels: list[Label] | None) -> Predictions:
    """The labels of a table are the numbers of its columns."""
    if labels is None:
        return samples
    width = samples.true.shape[1]
    if not set(labels) <= set(range(width)):
        raise ValueError(f"the labels of a table are its columns, 0 to {width - 1}")
    columns = np.array(labels, np.int64)
    return Predictions(samples.true[:, columns], samples.predicted[:, columns], samples.weights)


def counts_by_column(samples: Predictions) -> Counts:
    weights = _weights_or_ones(samples)[:, None]
    return Counts(*((table * weights).cumsum(axis=0)[-1] for table in _tables(samples)))


def counts_by_row(samples: Predictions) -> Counts:
    weights = _weights_or_ones(samples)
    return Counts(*(table.sum(axis=1) * weights for table in _tables(samples)))


def through_misses(counts: Counts) -> Counts:
    """scikit-learn keeps the misses and adds the hits back, which rounds fractional weights."""
    true, predicted, hits = counts
    return Counts(hits + (true - hits), hits + (predicted - hits), hits)


def pooled(counts: Counts) -> Counts:
    return Counts(*(np.array([pairwise_sum(by_label)]) for by_label in counts))


def _tables(samples: Predictions) -> tuple[Target, Target, Target]:
    return samples.true, samples.predicted, samples.true & samples.predicted


def _weights_or_ones(samples: Predictions) -> Floats:
    given = samples.weights
    return np.ones(len(samples.true)) if given is None else given.astype(np.float64)
