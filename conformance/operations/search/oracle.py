"""scikit-learn's answers."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
from scipy import stats
from sklearn.base import BaseEstimator
from sklearn.linear_model import Ridge
from sklearn.model_selection import (
    GridSearchCV,
    ParameterGrid,
    ParameterSampler,
    RandomizedSearchCV,
)
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler


class _Row(BaseEstimator):  # type: ignore[misc]
    """Stands for a row of a table of scores, since only a search ranks."""

    def __init__(self, row: int = 0) -> None:
        self.row = row

    def fit(self, X: Any, y: Any = None) -> Any:
        return self


def _values(given: Any) -> Any:
    if isinstance(given, list):
        return given
    arguments = dict(given)
    return getattr(stats, arguments.pop("distribution"))(**arguments)


def _spaces(grids: Any) -> Any:
    return [{name: _values(given) for name, given in grid.items()} for grid in grids]


def _grid(grid: Any, param_grid: Any) -> dict[str, Any]:
    return {"params": list(grid(param_grid))}


def _sample(sampler: Any, param_distributions: Any, **options: Any) -> dict[str, Any]:
    return {"params": list(sampler(_spaces(param_distributions), **options))}


def _rank(test_scores: Any) -> dict[str, Any]:
    table = np.array(test_scores, dtype=np.float64)
    folds = np.arange(table.shape[-1])
    search = GridSearchCV(
        _Row(),
        {"row": list(range(len(table)))},
        scoring=lambda model, X, y=None: table[model.row, X[0, 0]],
        cv=[(folds, folds[[fold]]) for fold in folds],
        refit=False,
    ).fit(folds[:, np.newaxis])
    return _ranking(search, "mean_test_score", "std_test_score", "rank_test_score")


def _ranking(search: Any, *names: str) -> dict[str, Any]:
    return {**{name: search.cv_results_[name] for name in names}, "best_index": search.best_index_}


def _search(searcher: Any, samples: Any, y: Any, **options: Any) -> dict[str, Any]:
    if "param_distributions" in options:
        options["param_distributions"] = _spaces(options["param_distributions"])
    pipeline = Pipeline([("scaler", StandardScaler()), ("ridge", Ridge())])
    search = searcher(pipeline, **options)
    search.fit(np.array(samples, dtype=np.float64), np.array(y, dtype=np.float64))
    results, ridge = search.cv_results_, search.best_estimator_[-1]
    columns = [results[f"split{fold}_test_score"] for fold in range(search.n_splits_)]
    return {
        "params": results["params"],
        "test_scores": np.transpose(columns),
        **_ranking(search, "mean_test_score", "rank_test_score"),
        "coef": ridge.coef_,
        "intercept": ridge.intercept_,
    }


ANSWERS = {
    "parameter_grid": partial(_grid, ParameterGrid),
    "parameter_sampler": partial(_sample, ParameterSampler),
    "rank_candidates": _rank,
    "grid_search": partial(_search, GridSearchCV),
    "randomized_search": partial(_search, RandomizedSearchCV),
}
ESTIMATORS = {
    "ParameterGrid": ("parameter_grid", _grid),
    "ParameterSampler": ("parameter_sampler", _sample),
    "GridSearchCV": ("grid_search", _search),
    "RandomizedSearchCV": ("randomized_search", _search),
}
