"""The linear models against scikit-learn, with default options."""

import warnings
from functools import partial

import numpy as np
from sklearn import linear_model

import lodestar_ref
from benchmarks.timing import Rows, duration, race, ratio, require, yes_or_no
from lodestar_ref.fast.compiler import compiling

MODELS = {
    "ridge": "Ridge",
    "lasso": "Lasso",
    "elastic_net": "ElasticNet",
    "ridge_cv": "RidgeCV",
    "lasso_cv": "LassoCV",
    "elastic_net_cv": "ElasticNetCV",
    "logistic_regression": "LogisticRegression",
}
WIDE = ("ridge", "lasso", "elastic_net", "ridge_cv")


def rows() -> Rows:
    """Small jobs never start a first compile, so the descent is raced both ways."""
    yield [
        "model",
        "samples",
        "features",
        "compiled",
        "function",
        "scikit-learn",
        "against our estimator",
    ]
    for n, features, loops in ((40, 10, 10), (200_000, 10, 1), (200, 2000, 1)):
        random = np.random.default_rng(n)
        samples = random.integers(0, 5, (n, features)).astype(float)
        y = samples[:, :10] @ random.integers(-2, 3, 10) + random.integers(0, 9, n)
        for name in WIDE if features > n else MODELS:
            target = y > np.median(y) if name == "logistic_regression" else y
            models = [getattr(module, MODELS[name])() for module in (lodestar_ref, linear_model)]
            fits = [getattr(lodestar_ref, name), *(model.fit for model in models)]
            calls = [partial(fit, samples, target) for fit in fits]
            for is_compiled in (False, True) if name.startswith(("lasso", "elastic")) else (False,):
                with compiling(is_compiled), warnings.catch_warnings(action="ignore"):
                    calls[0]()
                    (plain, ours, theirs), (fit, _, model) = race(*calls, loops=loops)
                slack = 2e-2 if name == "logistic_regression" else 1e-8
                require(np.allclose(fit.coef, model.coef_, rtol=0, atol=slack), f"{name} differs")
                ratios = ratio(theirs, plain), ratio(theirs, ours)
                sizes = f"{n:,}", f"{features:,}"
                yield [name, *sizes, yes_or_no(is_compiled), duration(plain), *ratios]
