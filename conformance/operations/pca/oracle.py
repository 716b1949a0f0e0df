"""scikit-learn's answer."""

from __future__ import annotations

from typing import Any

import numpy as np
from sklearn.decomposition import PCA

ARRAYS = ("mean", "components", "explained_variance", "explained_variance_ratio", "singular_values")


def with_estimator(estimator: Any, samples: Any, **fields: Any) -> dict[str, Any]:
    points = np.array(samples, dtype=np.float64)
    model = estimator(**fields).fit(points)
    return {
        **{name: getattr(model, f"{name}_") for name in ARRAYS},
        "noise_variance": float(model.noise_variance_),
        "n_components": int(model.n_components_),
        "transformed": model.transform(points),
    }


ANSWERS = {"pca": lambda **fields: with_estimator(PCA, **fields)}
ESTIMATORS = {"PCA": ("pca", with_estimator)}
