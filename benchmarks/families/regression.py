"""Regression metrics against scikit-learn's, which must give the same bits. Nothing is compiled."""

import numpy as np

from benchmarks.metrics import Calls, metric_rows
from benchmarks.timing import Rows


def _calls(n: int) -> Calls:
    random = np.random.default_rng(n)
    true, predicted = random.normal(size=(2, n))
    for name in (
        "mean_absolute_error",
        "mean_squared_error",
        "explained_variance_score",
        "r2_score",
    ):
        yield name, "one output", (true, predicted), {}
    yield "r2_score", "weights", (true, predicted), {"sample_weight": random.random(n)}
    yield "r2_score", "4 outputs", tuple(random.normal(size=(2, n, 4))), {}


def rows() -> Rows:
    return metric_rows(_calls)
