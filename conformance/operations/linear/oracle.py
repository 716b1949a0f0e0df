"""scikit-learn's answers."""

from __future__ import annotations

from functools import partial
from inspect import signature
from typing import Any

import numpy as np
from sklearn import linear_model


def _fit(attributes: str, estimator: Any, samples: Any, y: Any, **fields: Any) -> dict[str, Any]:
    parameters = signature(estimator).parameters
    if "l1_ratio" not in parameters and fields.pop("l1_ratio", 1) != 1:
        raise NotImplementedError("this estimator answers only an l1_ratio of 1")
    is_counted_apart = "n_alphas" in parameters and parameters["alphas"].default is None
    if is_counted_apart and isinstance(fields.get("alphas"), int):  # Before 1.7.
        fields["n_alphas"] = fields.pop("alphas")
    if "classes" in attributes and "solver" in parameters and not 1e-6 < fields["tol"] < 1:
        fields["solver"] = "newton-cg"  # The default solver stops short, whatever its tolerance.
        # Old versions reach the optimum in a few steps but do not notice, and use all that they get.
        fields["max_iter"] = min(fields.get("max_iter", 100), 100)
    targets = np.array(y, dtype=None if "classes" in attributes else np.float64)
    model = estimator(**fields).fit(np.array(samples, dtype=np.float64), targets)
    if "l1_ratio" not in parameters:
        model.l1_ratio_ = 1.0
    return {name: getattr(model, f"{name}_") for name in attributes.split()}


_linear = partial(_fit, "coef intercept")
_descent_cv = partial(_fit, "coef intercept alphas alpha l1_ratio")

ESTIMATORS = {
    "Ridge": ("ridge", _linear),
    "Lasso": ("elastic_net", _linear),
    "ElasticNet": ("elastic_net", _linear),
    "RidgeCV": ("ridge_cv", partial(_fit, "coef intercept alpha best_score")),
    "LassoCV": ("elastic_net_cv", _descent_cv),
    "ElasticNetCV": ("elastic_net_cv", _descent_cv),
    "LogisticRegression": ("logistic_regression", partial(_fit, "classes coef intercept")),
}
FIXED_PARAMETERS = {"Lasso": {"l1_ratio": 1}, "LassoCV": {"l1_ratio": 1}}
ANSWERS = {
    op: partial(fit, getattr(linear_model, name))
    for name, (op, fit) in ESTIMATORS.items()
    if name not in FIXED_PARAMETERS
}
