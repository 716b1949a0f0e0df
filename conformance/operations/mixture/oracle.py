"""scikit-learn's answer."""

from __future__ import annotations

from typing import Any

import numpy as np
from sklearn.mixture import GaussianMixture


def with_estimator(estimator: Any, samples: Any, **fields: Any) -> dict[str, Any]:
    points = np.array(samples, dtype=np.float64)
    model = estimator(**fields).fit(points)
    return {
        "weights": model.weights_,
        "means": model.means_,
        "covariances": model.covariances_,
        "labels": model.predict(points),
        "probabilities": model.predict_proba(points),
        "lower_bound": float(model.lower_bound_),
        "n_iter": int(model.n_iter_),
        "converged": bool(model.converged_),
        "bic": float(model.bic(points)),
        "aic": float(model.aic(points)),
    }


ANSWERS = {"gaussian_mixture": lambda **fields: with_estimator(GaussianMixture, **fields)}
ESTIMATORS = {"GaussianMixture": ("gaussian_mixture", with_estimator)}
