"""Scoring any estimator's candidates on folds, as scikit-learn's `cv_results_` records it."""

import warnings
from dataclasses import dataclass
from inspect import signature
from time import perf_counter
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.exceptions import FitFailedWarning
from sklearn.utils import get_tags

from lodestar_ref.common.arrays import Ints
from lodestar_ref.search.grid import Candidate
from lodestar_ref.search.ranking import rank_candidates
from lodestar_ref.splits.rows import count_rows, take_rows

Results = dict[str, Any]


@dataclass
class Trial:
    """One candidate on one fold."""

    scores: dict[str, Any]
    """By side, a number or a dict of them. Empty if the fit failed."""
    fit_time: float
    score_time: float = 0.0
    failure: Exception | None = None


@dataclass
class Evaluation:
    estimator: Any
    X: Any
    y: Any
    fit_params: dict[str, Any]
    scorer: Any
    score_training: bool
    error_score: Any

    def fitted(self, candidate: Candidate, rows: Ints | None = None) -> Any:
        return self._fit(self._model(candidate), rows)

    def trial(self, candidate: Candidate, train: Ints, test: Ints) -> Trial:
        model, start = self._model(candidate), perf_counter()
        try:
            self._fit(model, train)
        except Exception as error:
            if self.error_score == "raise":
                raise
            return Trial({}, perf_counter() - start, failure=error)
        trial = Trial({}, perf_counter() - start)
        for side, rows in (
            {"test": test} | ({"train": train} if self.score_training else {})
        ).items():
            data, weights = self._data(model, rows, train), self._params(rows).get("sample_weight")
            trial.scores[side] = score_with(self.scorer, model, data, weights, self.error_score)
        trial.score_time = perf_counter() - start - trial.fit_time
        return trial

    def _model(self, candidate: Candidate) -> Any:
        return clone(self.estimator).set_params(**clone(candidate, safe=False))

    def _fit(self, model: Any, rows: Ints | None) -> Any:
        model.fit(*self._data(model, rows, rows), **self._params(rows))
        return model

    def _data(self, model: Any, rows: Ints | None, train: Ints | None) -> list[Any]:
        X, y = self.X, self.y
        if rows is not None:
            X, y = take_rows(X, rows), take_rows(y, rows)
            if get_tags(model).input_tags.pairwise:
                if getattr(self.X, "shape", ()) != (count_rows(self.X),) * 2:
                    raise ValueError("precomputed kernels or distances must be a square array")
                X = X.iloc[:, train] if hasattr(X, "iloc") else X[:, train]
        return [X] if y is None else [X, y]

    def _params(self, rows: Ints | None) -> dict[str, Any]:
        """Those with a value for each sample are split with the samples."""
        return {
            name: take_rows(value, rows)
            if rows is not None and self._is_by_sample(value)
            else value
            for name, value in self.fit_params.items()
        }

    def _is_by_sample(self, value: Any) -> bool:
        is_array = isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0
        return is_array and count_rows(value) == count_rows(self.X)


def score_with(
    scorer: Any, model: Any, data: list[Any], weights: Any = None, error_score: Any = "raise"
) -> Any:
    """A dict of scorers gives a dict of scores, each of which fails on its own."""
    if isinstance(scorer, dict):
        return {k: score_with(one, model, data, weights, error_score) for k, one in scorer.items()}
    if weights is not None and not _takes_weights(scorer):
        warnings.warn(f"The scoring {scorer} does not support sample_weight", stacklevel=2)
        weights = None
    try:
        return scorer(model, *data, **({} if weights is None else {"sample_weight": weights}))
    except Exception as error:
        if error_score == "raise":
            raise
        warnings.warn(f"Scoring failed, so the score is {error_score}: {error!r}", stacklevel=2)
        return error_score


def results_of(
    candidates: list[Candidate], trials: list[Trial], sides: list[str], error_score: float
) -> tuple[Results, list[str] | None]:
    """With the names of the metrics, if the scorer gives several."""
    _report_failures(trials)
    results: Results = {"params": candidates}
    for name in ("fit_time", "score_time"):
        times = np.reshape([getattr(trial, name) for trial in trials], (len(candidates), -1))
        results |= {f"mean_{name}": times.mean(axis=1), f"std_{name}": times.std(axis=1)}
    for name in sorted({name for candidate in candidates for name in candidate}):
        results[f"param_{name}"] = _column(candidates, name)
    scores = (score for trial in trials for score in trial.scores.values())
    metrics = next((list(score) for score in scores if isinstance(score, dict)), None)
    for side in sides:
        found = [trial.scores.get(side, error_score) for trial in trials]
        for metric in metrics or ["score"]:
            values = [score[metric] if isinstance(score, dict) else score for score in found]
            table = np.array(values, np.float64).reshape(len(candidates), -1)
            key, (means, spreads, ranks, _) = f"{side}_{metric}", rank_candidates(table)
            results |= {f"split{fold}_{key}": column for fold, column in enumerate(table.T)}
            results |= {f"mean_{key}": means, f"std_{key}": spreads}
            if side == "test":
                results[f"rank_{key}"] = ranks.astype(np.int32)
            if not np.isfinite(means).all():
                warnings.warn(f"One or more of the {side} scores are non-finite", stacklevel=3)
    return results, metrics


def _report_failures(trials: list[Trial]) -> None:
    failures = [trial.failure for trial in trials if trial.failure is not None]
    if len(failures) == len(trials):
        raise ValueError(f"All the {len(trials)} fits failed: {failures[0]!r}") from failures[0]
    if failures:
        message = f"{len(failures)} fits failed out of a total of {len(trials)}: {failures[0]!r}"
        warnings.warn(message, FitFailedWarning, stacklevel=4)


def _column(candidates: list[Candidate], name: str) -> Any:
    """Masked where a candidate does not set the parameter."""
    given = {row: candidate[name] for row, candidate in enumerate(candidates) if name in candidate}
    numeric = all(isinstance(value, int | float | np.number) for value in given.values())
    column = np.ma.masked_all(  # type: ignore[no-untyped-call]
        len(candidates), np.array([*given.values()]).dtype if numeric else object
    )
    for row, value in given.items():
        column[row] = value
    return column


def _takes_weights(scorer: Any) -> bool:
    """scikit-learn's own scorers take any keyword, and have to be asked."""
    if hasattr(scorer, "_accept_sample_weight"):
        return bool(scorer._accept_sample_weight())
    return "sample_weight" in signature(scorer).parameters
