"""A whole search, over standardisation followed by a ridge: scikit-learn's `Pipeline` of the two."""

from collections.abc import Iterable
from math import nan
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.parameters import check_choice
from lodestar_ref.common.validation import as_samples
from lodestar_ref.linear.ridge import RidgeFit, ridge
from lodestar_ref.linear.validation import as_target
from lodestar_ref.regression.scores import mean_squared_error, r2_score
from lodestar_ref.scaling.standard import Standardisation, fit_standardisation
from lodestar_ref.search.grid import Candidate
from lodestar_ref.search.ranking import Ranking, rank_candidates
from lodestar_ref.splits.folds import k_fold, training_rows

DEFAULTS = {
    "scaler__with_mean": True,
    "scaler__with_std": True,
    "ridge__alpha": 1.0,
    "ridge__fit_intercept": True,
}
SCORINGS = ("r2", "neg_mean_squared_error")


class Model(NamedTuple):
    scaler: Standardisation
    ridge: RidgeFit


class Search(NamedTuple):
    params: list[Candidate]
    test_scores: Floats
    ranking: Ranking
    best: Model


def search_scaled_ridge(
    samples: ArrayLike,
    y: ArrayLike,
    candidates: Iterable[Candidate],
    *,
    cv: int = 5,
    scoring: str = "r2",
) -> Search:
    rows, params = as_samples(samples), list(candidates)
    targets = as_target(y, len(rows))
    check_choice("scoring", scoring, SCORINGS)
    settings = [settings_of(candidate) for candidate in params]
    folds = [(training_rows(len(rows), test), test) for test in k_fold(len(rows), cv)]
    scores = np.array(
        [[fold_score(rows, targets, *fold, one, scoring) for fold in folds] for one in settings]
    )
    ranking = rank_candidates(scores)
    return Search(params, scores, ranking, refitted(rows, targets, settings[ranking.best_index]))


def settings_of(candidate: Candidate) -> Candidate:
    """What a candidate does not set has its default, whatever the one before it set."""
    for name in candidate:
        check_choice("a parameter", name, DEFAULTS)
    return DEFAULTS | candidate


def fold_score(
    samples: Floats, y: Floats, train: Ints, test: Ints, settings: Candidate, scoring: str
) -> float:
    """The test rows play no part in any fit, the scaler's included."""
    try:
        model = fitted(samples.take(train, axis=0), y[train], settings)
    except ValueError:
        return failed_score()
    return score_of(y[test], predicted(model, samples.take(test, axis=0)), scoring)


def failed_score() -> float:
    """A fit that is refused does not end the search."""
    return nan


def fitted(samples: Floats, y: Floats, settings: Candidate) -> Model:
    scaler = fitted_scaler(samples, settings)
    options = {"alpha": settings["ridge__alpha"], "fit_intercept": settings["ridge__fit_intercept"]}
    return Model(scaler, ridge(scaler.transform(samples), y, **options))


def fitted_scaler(samples: Floats, settings: Candidate) -> Standardisation:
    return fit_standardisation(
        samples, with_mean=settings["scaler__with_mean"], with_std=settings["scaler__with_std"]
    )


def predicted(model: Model, samples: Floats) -> Floats:
    predictions: Floats = model.scaler.transform(samples) @ model.ridge.coef + model.ridge.intercept
    return predictions


def score_of(y: Floats, predictions: Floats, scoring: str) -> float:
    """An error is negated, so that higher is always better."""
    if scoring == "r2":
        return float(r2_score(y, predictions))
    return -float(mean_squared_error(y, predictions))


def refitted(samples: Floats, y: Floats, settings: Candidate) -> Model:
    """The winner, on all the samples."""
    return fitted(samples, y, settings)
