"""Grids, samples and whole searches against scikit-learn's. Nothing is compiled."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn import linear_model, model_selection, preprocessing
from sklearn.pipeline import Pipeline

import lodestar_ref
from benchmarks.timing import Rows, duration, race, ratio, require
from lodestar_ref.search.scaled_ridge import search_scaled_ridge

ALPHAS = {"ridge__alpha": [0.1, 10, 1000]}
Race = tuple[str, str, int, Callable[[], Any], Callable[[], Any]]


def rows() -> Rows:
    yield ["operation", "size", "compiled", "scikit-learn", "ours", "ratio"]
    for name, size, loops, *calls in (*_candidates(), *_searches()):
        (theirs, ours), (expected, got) = race(*calls, loops=loops)
        require(got == expected, f"{name} differs from scikit-learn's")
        yield [name, size, "no", duration(theirs), duration(ours), ratio(theirs, ours)]


def _candidates() -> Iterator[Race]:
    def listed(module: Any, name: str, *arguments: Any, **options: Any) -> Callable[[], Any]:
        return lambda: list(getattr(module, name)(*arguments, **options))

    for sizes, loops in (((2, 4, 5), 200), ((40, 50, 50), 1)):
        grid = {name: list(range(size)) for name, size in zip("cab", sizes, strict=True)}
        n = int(np.prod(sizes))
        for name, arguments, options in (
            ("ParameterGrid", [grid], {}),
            ("ParameterSampler", [grid, n // 4], {"random_state": 0}),
        ):
            theirs, ours = (
                listed(m, name, *arguments, **options) for m in (model_selection, lodestar_ref)
            )
            yield name, f"{n:,} candidates", loops, theirs, ours


def _searches() -> Iterator[Race]:
    def estimator(search: Any, scaling: Any, linear: Any, samples: Any, y: Any) -> Any:
        steps = [("scaler", scaling.StandardScaler()), ("ridge", linear.Ridge())]
        fitted = search.GridSearchCV(Pipeline(steps), ALPHAS).fit(samples, y)
        return fitted.cv_results_["rank_test_score"].tolist()

    def plain(samples: Any, y: Any) -> Any:
        search = search_scaled_ridge(samples, y, lodestar_ref.ParameterGrid(ALPHAS))
        return search.ranking.rank_test_score.tolist()

    random = np.random.default_rng(0)
    for n, loops in ((40, 3), (100_000, 1)):
        samples = random.normal(size=(n, 10))
        data = samples, samples.sum(axis=1) + random.normal(size=n)
        theirs = partial(estimator, model_selection, preprocessing, linear_model, *data)
        ours = partial(estimator, lodestar_ref, lodestar_ref, lodestar_ref, *data)
        yield "grid_search", f"{n:,} samples", loops, theirs, partial(plain, *data)
        yield "GridSearchCV, each with its own steps", f"{n:,} samples", loops, theirs, ours
