"""Tied scores, and the points of a curve."""

import numpy as np

from conformance.imitations.arithmetic import single_precision
from conformance.operations.classification import AREAS, CURVES
from conformance.protocol.mistake import Topic
from lodestar_ref.classification.curves import (
    Curve,
    Flags,
    Points,
    Ranking,
    Scores,
    changes_step,
    ends_of_ties,
    from_origin,
    points_of,
    precision_recall_of,
    rates,
    roc_of,
    thinned,
    to_no_recall,
    without_weightless,
)
from lodestar_ref.common.arrays import Floats, Ints

mistake = Topic("Thresholds and curves", "classification", "thresholds")
RANKED = (*CURVES, *AREAS)
ROC, PRECISION_RECALL = CURVES
ONE_POINT = "Make one point for each run of equal scores, after the last sample of the run."
EQUAL = "Compare scores as doubles, with ==."
THINNING = "Drop an inner point only if the steps before and after it are equal in both counts."


@mistake(ends_of_ties, "Each sample makes a point, even within a tie.", ONE_POINT, *RANKED)
def point_for_each_sample(scores: Scores) -> Ints:
    return np.arange(len(scores))


@mistake(ends_of_ties, "A point is made after the first sample of a tie.", ONE_POINT, *RANKED)
def point_at_start_of_tie(scores: Scores) -> Ints:
    return np.append(0, ends_of_ties(scores)[:-1] + 1)


@mistake(ends_of_ties, "Scores within 1e-8 of each other count as tied.", EQUAL, *RANKED)
def near_scores_tie(scores: Scores) -> Ints:
    return np.flatnonzero(np.append(scores[:-1] - scores[1:] > 1e-8, True))


@mistake(points_of, "Scores are kept in single precision, which joins some.", EQUAL, *RANKED)
def ranking_in_float32(ranking: Ranking) -> Points:
    return points_of(ranking._replace(scores=single_precision(ranking.scores)))


@mistake(
    points_of,
    "-0.0 ranks below 0.0, as under Java's `Double.compare` and Rust's `total_cmp`.",
    EQUAL,
    *RANKED,
)
def zero_scores_do_not_tie(ranking: Ranking) -> Points:
    scores, just_below = ranking.scores, -5e-324
    apart = np.where((scores == 0) & np.signbit(scores), just_below, scores)
    points = points_of(ranking._replace(scores=apart))
    thresholds = np.where(points.thresholds == just_below, -0.0, points.thresholds)
    return points._replace(thresholds=thresholds)


@mistake(
    without_weightless,
    "A sample of weight 0 gives a threshold, as before scikit-learn 1.0.",
    "Drop such samples first.",
    *RANKED,
)
def weightless_samples_make_points(ranking: Ranking) -> Ranking:
    return ranking


@mistake(changes_step, "The ROC curve keeps every point.", THINNING, ROC, AREAS[0])
def roc_never_thinned(points: Points) -> Flags:
    return np.ones_like(changes_step(points))


@mistake(changes_step, "Every point on a straight line is dropped.", THINNING, ROC, AREAS[0])
def collinear_points_dropped(points: Points) -> Flags:
    across, up = np.diff(points.negatives), np.diff(points.positives)
    return np.not_equal(across[:-1] * up[1:], across[1:] * up[:-1])


@mistake(
    roc_of,
    "The origin is put in front before thinning, so the highest score's point can be dropped.",
    "Thin first.",
    ROC,
    AREAS[0],
)
def thinned_after_the_origin(ranking: Ranking, drop_intermediate: bool) -> Curve:
    points = from_origin(points_of(ranking))
    if drop_intermediate:
        points = thinned(points, changes_step(points))
    return rates(points.negatives), rates(points.positives), points.thresholds


@mistake(
    from_origin,
    "The first threshold is the highest score plus 1, as before scikit-learn 1.3.",
    "It is infinity.",
    ROC,
)
def first_threshold_is_finite(points: Points) -> Points:
    thresholds = np.append(points.thresholds[0] + 1, points.thresholds)
    return from_origin(points)._replace(thresholds=thresholds)


@mistake(
    from_origin,
    "The ROC curve starts at the highest score.",
    "Put (0, 0) in front, at a threshold of infinity.",
    ROC,
    AREAS[0],
)
def roc_without_origin(points: Points) -> Points:
    return points


@mistake(
    rates, "The rate of a class that is absent is 0.", "It is NaN.", ROC, AREAS[0], stage="curves"
)
def rate_of_absent_class_is_zero(counts: Floats) -> Floats:
    return np.nan_to_num(rates(counts))


@mistake(
    to_no_recall,
    "The curve stops where recall first reaches 1, as before scikit-learn 1.1.",
    "Keep the lower thresholds too.",
    PRECISION_RECALL,
    AREAS[1],
)
def curve_stops_at_full_recall(curve: Curve) -> Curve:
    start = np.count_nonzero(curve[1] == 1) - 1
    return to_no_recall((curve[0][start:], curve[1][start:], curve[2][start:]))


@mistake(
    to_no_recall,
    "The last point repeats the precision of the highest score.",
    "Its precision is 1.",
    PRECISION_RECALL,
    stage="curves",
)
def last_precision_repeated(curve: Curve) -> Curve:
    return np.append(curve[0], curve[0][-1]), *to_no_recall(curve)[1:]


@mistake(
    precision_recall_of,
    "The precision-recall curve is thinned by default, as the ROC curve is.",
    "Here `drop_intermediate` is false by default.",
    PRECISION_RECALL,
    AREAS[1],
)
def precision_recall_always_thinned(ranking: Ranking, drop_intermediate: bool) -> Curve:
    return precision_recall_of(ranking, True)
