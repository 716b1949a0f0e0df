"""scikit-learn's answer."""

from __future__ import annotations

import inspect
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.cluster import AgglomerativeClustering

PARAMETERS = inspect.signature(AgglomerativeClustering).parameters


def estimator_parameters(samples: Any, **fields: Any) -> dict[str, Any]:
    """The arguments of today's AgglomerativeClustering for a request."""
    parameters = {"n_clusters": None, "distance_threshold": None, "compute_distances": True}
    if "connectivity" in fields:
        n, edges = len(samples), np.array(fields["connectivity"], int).reshape(-1, 2)
        fields["connectivity"] = sparse.csr_matrix((np.ones(len(edges)), edges.T), shape=(n, n))
    return {**parameters, **fields}


def with_estimator(estimator: Any, samples: Any, **fields: Any) -> dict[str, Any]:
    model = estimator(**estimator_parameters(samples, **fields))
    return _fitted(model.fit(np.array(samples, dtype=np.float64)))


def _fitted(model: Any) -> dict[str, Any]:
    return {
        "children": model.children_,
        "distances": model.distances_,
        "labels": model.labels_,
        "n_clusters": int(model.n_clusters_),
    }


def _cluster(samples: Any, **fields: Any) -> dict[str, Any]:
    parameters, points = estimator_parameters(samples, **fields), np.array(samples, np.float64)
    if "metric" not in PARAMETERS:
        parameters["affinity"] = parameters.pop("metric")
    if "compute_distances" not in PARAMETERS:
        del parameters["compute_distances"]
    model = AgglomerativeClustering(**parameters).fit(points)
    if not hasattr(model, "distances_"):  # Before 0.24, only a threshold gives heights.
        parameters.update(n_clusters=None, distance_threshold=0, compute_full_tree=True)
        heights = AgglomerativeClustering(**parameters).fit(points).distances_
        model.distances_ = heights[: len(model.children_)]
    return _fitted(model)


ANSWERS = {"agglomerative": _cluster}
ESTIMATORS = {"AgglomerativeClustering": ("agglomerative", with_estimator)}
