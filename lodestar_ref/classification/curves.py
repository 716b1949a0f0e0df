"""The ROC curve and the precision-recall curve: a point for each distinct score."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lodestar_ref.classification.inputs import (
    MANY,
    Label,
    Weights,
    as_scores,
    as_target,
    as_weights,
)
from lodestar_ref.classification.labels import implied_positive_label, sorted_labels
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.variants import faster_in

Flags = NDArray[np.bool_]
Scores = NDArray[Any]
Curve = tuple[Floats, Floats, Scores]


class Ranking(NamedTuple):
    """A problem of two classes."""

    positive: Flags
    scores: Scores
    weights: Weights


class Points(NamedTuple):
    """By falling threshold, the weight of the negatives and positives that score at least that."""

    negatives: Floats
    positives: Floats
    thresholds: Scores


def roc_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = True,
) -> Curve:
    """The false and the true positive rates, and their thresholds."""
    return roc_of(as_ranking(y_true, y_score, pos_label, sample_weight), drop_intermediate)


def precision_recall_curve(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    pos_label: Label | None = None,
    sample_weight: ArrayLike | None = None,
    drop_intermediate: bool = False,
) -> Curve:
    """Precision, recall and rising thresholds. The last point has no threshold."""
    ranking = as_ranking(y_true, y_score, pos_label, sample_weight)
    return precision_recall_of(ranking, drop_intermediate)


def as_ranking(
    y_true: ArrayLike, y_score: ArrayLike, pos_label: Label | None, weights: ArrayLike | None
) -> Ranking:
    true = as_target(y_true, "y_true")
    scores = as_scores(y_score, len(true))
    if true.ndim == 2 or scores.ndim == 2:
        raise ValueError("a curve needs one label and one score for each sample, not a table")
    if pos_label is None:
        pos_label = implied_positive_label(sorted_labels(true))
    return Ranking(true == pos_label, scores, as_weights(weights, len(true)))


@faster_in("classification", when=lambda ranking: len(ranking.scores) >= MANY)
def points_of(ranking: Ranking) -> Points:
    positive, scores, weights = without_weightless(ranking)
    order = falling_order(scores)
    positive, scores = positive[order], scores[order]
    weights = np.ones(len(order)) if weights is None else np.asarray(weights[order], np.float64)
    ends = ends_of_ties(scores)
    negatives, positives = (~positive * weights).cumsum(), (positive * weights).cumsum()
    return Points(negatives[ends], positives[ends], scores[ends])


def without_weightless(ranking: Ranking) -> Ranking:
    if ranking.weights is None or ranking.weights.all():
        return ranking
    kept = ranking.weights != 0
    return Ranking(ranking.positive[kept], ranking.scores[kept], ranking.weights[kept])


@faster_in("classification", when=lambda scores: len(scores) >= MANY)
def falling_order(scores: Scores) -> Ints:
    """Tied samples keep their order, which is the order in which their weights are added."""
    return len(scores) - 1 - np.argsort(scores[::-1], kind="stable")[::-1]


def ends_of_ties(scores: Scores) -> Ints:
    return np.flatnonzero(np.append(scores[:-1] != scores[1:], True))


def roc_of(ranking: Ranking, drop_intermediate: bool) -> Curve:
    points = points_of(ranking)
    if drop_intermediate:
        points = thinned(points, changes_step(points))
    negatives, positives, thresholds = from_origin(points)
    return rates(negatives), rates(positives), thresholds


def changes_step(points: Points) -> Flags:
    """For each inner point, whether the step to it differs from the step after it."""
    across, up = np.diff(points.negatives), np.diff(points.positives)
    changes: Flags = (across[:-1] != across[1:]) | (up[:-1] != up[1:])
    return changes


def thinned(points: Points, inner_kept: Flags) -> Points:
    """The first and the last point always stay."""
    kept = np.ones(len(points.thresholds), np.bool_)
    kept[1:-1] = inner_kept
    indices = np.flatnonzero(kept)
    return Points(*(values[indices] for values in points))


def from_origin(points: Points) -> Points:
    negatives, positives, thresholds = points
    return Points(
        np.append(0.0, negatives), np.append(0.0, positives), np.append(np.inf, thresholds)
    )


def rates(counts: Floats) -> Floats:
    return counts / float(counts[-1]) if counts[-1] > 0 else np.full(len(counts), np.nan)


def precision_recall_of(ranking: Ranking, drop_intermediate: bool) -> Curve:
    points = points_of(ranking)
    if drop_intermediate:
        points = thinned(points, borders_a_rise(points))
    precision, recall = precisions(points), recalls(points.positives)
    return to_no_recall((precision[::-1], recall[::-1], points.thresholds[::-1]))


def borders_a_rise(points: Points) -> Flags:
    """For each inner point, whether the step to it or the step after it gains a positive."""
    rises: Flags = points.positives[:-1] != points.positives[1:]
    return rises[:-1] | rises[1:]


def precisions(points: Points) -> Floats:
    totals = points.positives + points.negatives
    zeros = np.zeros(len(totals))  # Only negative weights can make a total 0.
    return np.divide(points.positives, totals, out=zeros, where=totals != 0)


def recalls(positives: Floats) -> Floats:
    return positives / float(positives[-1]) if positives[-1] else np.ones(len(positives))


def to_no_recall(curve: Curve) -> Curve:
    precision, recall, thresholds = curve
    return np.append(precision, 1.0), np.append(recall, 0.0), thresholds
