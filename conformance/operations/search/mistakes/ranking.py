"""Means, ranks and the winner."""

from itertools import accumulate

import numpy as np

from conformance.imitations.arithmetic import single_precision
from conformance.operations.search import RANKS, SEARCHES
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.search.ranking import mean_scores, ranks_of, spreads_of, winner

mistake = Topic("Ranking", "search", "ranking")
RANKED = (RANKS, *SEARCHES)
COUNT_BETTER = "A rank is one more than the number of better candidates."
NAN_LAST = "Rank NaN below every number."


@mistake(mean_scores, "Folds with NaN are left out of the mean.", "Let NaN through.", *RANKED)
def nan_folds_skipped(table: Floats) -> Floats:
    kept = [row if np.isnan(row).all() else row[~np.isnan(row)] for row in table]
    return np.concatenate([mean_scores(row[np.newaxis]) for row in kept])


@mistake(
    mean_scores, "Eight or more folds are summed from left to right.", "Sum them pairwise.", RANKS
)
def folds_summed_in_order(table: Floats) -> Floats:
    return np.array([[*accumulate(row)][-1] / len(row) for row in table.tolist()])


@mistake(
    spreads_of, "The deviation divides by one less than the folds.", "Divide by the folds.", RANKS
)
def fold_deviation_of_a_sample(table: Floats, means: Floats) -> Floats:
    folds = table.shape[1]
    spreads: Floats = spreads_of(table, means) * np.sqrt(folds / max(folds - 1, 1))
    return spreads


@mistake(ranks_of, "Tied candidates get successive ranks.", COUNT_BETTER, *RANKED)
def ties_ranked_in_turn(means: Floats) -> Ints:
    return 1 + np.argsort(np.argsort(ranks_of(means), kind="stable"))


@mistake(ranks_of, "Ranks leave no gap after a tie.", COUNT_BETTER, *RANKED)
def dense_ranks(means: Floats) -> Ints:
    return 1 + np.unique(ranks_of(means), return_inverse=True)[1]


@mistake(
    ranks_of,
    "Means are ranked in single precision, or with a tolerance.",
    "Compare the doubles.",
    RANKS,
)
def near_means_tied(means: Floats) -> Ints:
    return ranks_of(single_precision(means))


@mistake(ranks_of, "NaN ranks first, since nothing compares as better than it.", NAN_LAST, *RANKED)
def nan_ranked_first(means: Floats) -> Ints:
    return np.array([1 + np.count_nonzero(means > mean) for mean in means])


@mistake(ranks_of, "NaN is ranked as a score of 0.", NAN_LAST, *RANKED)
def nan_ranked_as_zero(means: Floats) -> Ints:
    return ranks_of(np.where(np.isnan(means), 0.0, means))


@mistake(winner, "Of the best candidates, the last wins.", "Take the first.", *RANKED)
def last_best_candidate_wins(ranks: Ints) -> int:
    return len(ranks) - 1 - winner(ranks[::-1])
