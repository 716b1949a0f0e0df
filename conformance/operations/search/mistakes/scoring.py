"""Fitting and scoring on the folds, and the refit."""

import numpy as np

from conformance.operations.search import SEARCHES
from conformance.protocol.mistake import Topic
from conformance.protocol.substitution import replacing
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.scaling.standard import Standardisation
from lodestar_ref.search.grid import Candidate
from lodestar_ref.search.scaled_ridge import (
    DEFAULTS,
    Model,
    failed_score,
    fitted_scaler,
    fold_score,
    predicted,
    refitted,
    score_of,
    settings_of,
)

mistake = Topic("Scoring", "search", "scoring")
TRAINING_ONLY = "Fit the scaler on each fold's training rows, and apply it to the test rows."


@mistake(
    fold_score,
    "The scaler is fitted once, on all the samples, test rows included.",
    TRAINING_ONLY,
    *SEARCHES,
)
def scaler_fitted_before_splitting(
    samples: Floats, y: Floats, train: Ints, test: Ints, settings: Candidate, scoring: str
) -> float:
    def on_all(_: Floats, settings: Candidate) -> Standardisation:
        return fitted_scaler(samples, settings)

    return replacing(fold_score, (fitted_scaler, on_all))(
        samples, y, train, test, settings, scoring
    )


@mistake(predicted, "The scaler is fitted again on the test fold.", TRAINING_ONLY, *SEARCHES)
def scaler_fitted_on_the_test_fold(model: Model, samples: Floats) -> Floats:
    settings = {
        "scaler__with_mean": model.scaler.with_mean,
        "scaler__with_std": model.scaler.with_std,
    }
    return predicted(model._replace(scaler=fitted_scaler(samples, settings)), samples)


@mistake(predicted, "The test rows reach the ridge unscaled.", TRAINING_ONLY, *SEARCHES)
def test_fold_not_scaled(model: Model, samples: Floats) -> Floats:
    unchanged = model.scaler._replace(with_mean=False, with_std=False)
    return predicted(model._replace(scaler=unchanged), samples)


@mistake(
    fold_score, "A candidate is scored on its training rows.", "Score it on the fold.", *SEARCHES
)
def scored_on_training_rows(
    samples: Floats, y: Floats, train: Ints, test: Ints, settings: Candidate, scoring: str
) -> float:
    return fold_score(samples, y, train, train, settings, scoring)


@mistake(fold_score, "The fit sees all the samples.", "Leave the fold out of it.", *SEARCHES)
def fitted_on_the_test_rows_too(
    samples: Floats, y: Floats, train: Ints, test: Ints, settings: Candidate, scoring: str
) -> float:
    return fold_score(samples, y, np.arange(len(y)), test, settings, scoring)


@mistake(
    score_of,
    "The squared error is not negated, so the worst candidate wins.",
    "Negate it.",
    *SEARCHES,
)
def error_not_negated(y: Floats, predictions: Floats, scoring: str) -> float:
    return score_of(y, predictions, scoring) * (1 if scoring == "r2" else -1)


@mistake(failed_score, "A refused fit scores 0.", "Score it NaN.", *SEARCHES)
def failed_fit_scores_zero() -> float:
    return 0.0


@mistake(
    failed_score,
    "One refused fit ends the search.",
    "Score it NaN, and go on.",
    *SEARCHES,
    stage="refusals",
)
def failed_fit_ends_the_search() -> float:
    raise ValueError("a fit failed")


@mistake(settings_of, "An unknown parameter is ignored.", "Refuse it.", *SEARCHES, stage="refusals")
def unknown_parameter_ignored(candidate: Candidate) -> Candidate:
    return DEFAULTS | candidate


@mistake(
    refitted,
    "The refit has the default parameters, not the winner's.",
    "Fit the winner on all the samples.",
    *SEARCHES,
    stage="refit",
)
def refit_with_defaults(samples: Floats, y: Floats, settings: Candidate) -> Model:
    return refitted(samples, y, DEFAULTS)
