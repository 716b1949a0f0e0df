"""scikit-learn's answers."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
from sklearn.cluster import KMeans, MiniBatchKMeans

LLOYD = "full" if KMeans().algorithm == "auto" else "lloyd"
"""Its name before 1.1, and since."""


def _fitted(estimator: Any, samples: Any, sample_weight: Any = None, **fields: Any) -> Any:
    if isinstance(fields.get("init"), list):
        fields["init"] = np.array(fields["init"], dtype=np.float64)
    weights = None if sample_weight is None else np.array(sample_weight, dtype=np.float64)
    return estimator(**fields).fit(np.array(samples, dtype=np.float64), sample_weight=weights)


def _attributes(model: Any) -> dict[str, Any]:
    names = ("labels", "cluster_centers", "inertia", "n_iter")
    return {name: getattr(model, f"{name}_") for name in names}


def _full(estimator: Any, **fields: Any) -> dict[str, Any]:
    return _attributes(_fitted(estimator, **fields))


def _in_batches(estimator: Any, **fields: Any) -> dict[str, Any]:
    model = _fitted(estimator, **fields)
    # Before 1.0, n_iter_ counted the batches.
    return {**_attributes(model), "n_steps": getattr(model, "n_steps_", model.n_iter_)}


def _k_means(algorithm: str = "lloyd", **fields: Any) -> dict[str, Any]:
    return _full(KMeans, algorithm=LLOYD if algorithm == "lloyd" else algorithm, **fields)


ANSWERS = {"k_means": _k_means, "mini_batch_k_means": partial(_in_batches, MiniBatchKMeans)}
ESTIMATORS = {"KMeans": ("k_means", _full), "MiniBatchKMeans": ("mini_batch_k_means", _in_batches)}
