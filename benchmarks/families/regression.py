"""Regression metrics, which must give scikit-learn's bits."""

import numpy as np

from benchmarks.estimators import HEADER, metric_row
from benchmarks.timing import Rows

NAMES = ("mean_absolute_error", "mean_squared_error", "explained_variance_score", "r2_score")


def rows() -> Rows:
    yield HEADER
    for n in (40, 1_000_000):
        random = np.random.default_rng(n)
        data = random.normal(size=(2, n))
        for name in NAMES:
            yield metric_row(name, "", data)
        yield metric_row("r2_score", "weights", data, sample_weight=random.random(n))
        yield metric_row("r2_score", "", random.normal(size=(2, n, 4)))
