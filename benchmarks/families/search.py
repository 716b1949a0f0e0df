"""Listing candidates, and whole searches over a scaler and ridge, each library with its own."""

from functools import partial
from operator import eq
from typing import Any

import numpy as np
from sklearn import linear_model, model_selection, preprocessing
from sklearn.pipeline import Pipeline

import lodestar_ref
from benchmarks.estimators import HEADER, row
from benchmarks.timing import Rows
from lodestar_ref.search.scaled_ridge import search_scaled_ridge

ALPHAS = {"ridge__alpha": [0.1, 10, 1000]}
LIBRARIES = model_selection, lodestar_ref


def rows() -> Rows:
    yield HEADER
    for sizes in ((2, 4, 5), (40, 50, 50)):
        grid = {name: list(range(size)) for name, size in zip("cab", sizes, strict=True)}
        for name, call in (("ParameterGrid", _all), ("ParameterSampler", _a_quarter)):
            yield row(name, sizes, *(partial(call, module, grid) for module in LIBRARIES), eq)
    random = np.random.default_rng(0)
    for n in (40, 100_000):
        samples = random.normal(size=(n, 10))
        data = samples, samples.sum(axis=1) + random.normal(size=n)
        theirs = partial(_by_estimator, model_selection, preprocessing, linear_model, *data)
        ours = partial(_by_estimator, lodestar_ref, lodestar_ref, lodestar_ref, *data)
        yield row("grid_search", samples.shape, theirs, partial(_by_function, *data), eq)
        yield row("GridSearchCV", samples.shape, theirs, ours, eq)


def _all(module: Any, grid: dict[str, list[int]]) -> Any:
    return list(module.ParameterGrid(grid))


def _a_quarter(module: Any, grid: dict[str, list[int]]) -> Any:
    count = len(grid["a"]) * len(grid["b"]) * len(grid["c"]) // 4
    return list(module.ParameterSampler(grid, count, random_state=0))


def _by_estimator(search: Any, scaling: Any, linear: Any, samples: Any, y: Any) -> Any:
    steps = [("scaler", scaling.StandardScaler()), ("ridge", linear.Ridge())]
    fitted = search.GridSearchCV(Pipeline(steps), ALPHAS).fit(samples, y)
    return fitted.cv_results_["rank_test_score"].tolist()


def _by_function(samples: Any, y: Any) -> Any:
    search = search_scaled_ridge(samples, y, lodestar_ref.ParameterGrid(ALPHAS))
    return search.ranking.rank_test_score.tolist()
