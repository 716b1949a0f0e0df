"""The linear models, with default options. Each estimator calls the function, which is no slower."""

from functools import partial

import numpy as np
from sklearn import linear_model

from benchmarks.estimators import HEADER, close, fit_row, method_row
from benchmarks.timing import Rows

WIDE = ("Ridge", "RidgeCV", "Lasso", "ElasticNet")


def rows() -> Rows:
    yield HEADER
    for n, features in ((40, 10), (200_000, 10), (200, 2000)):
        random = np.random.default_rng(n)
        samples = random.integers(0, 5, (n, features)).astype(float)
        y = samples[:, :10] @ random.integers(-2, 3, 10) + random.integers(0, 9, n)
        for name in WIDE if features > n else (*WIDE, "LassoCV", "ElasticNetCV"):
            model = getattr(linear_model, name)()
            yield fit_row("", model, (samples, y), "coef_", compiles="Ridge" not in name)
        if features < n:
            data, roughly = (samples, y > np.median(y)), partial(close, slack=2e-2)
            yield fit_row("", linear_model.LogisticRegression(), data, "coef_", roughly)
            yield method_row("predict", linear_model.Ridge(), (samples, y))
