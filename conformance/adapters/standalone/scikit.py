"""The adapter for whichever scikit-learn is installed."""

from __future__ import annotations

import inspect
import json
import sys
import warnings
from typing import Any

import numpy as np
from scipy import sparse
from sklearn import metrics, preprocessing
from sklearn.cluster import AgglomerativeClustering

PARAMETERS = inspect.signature(AgglomerativeClustering).parameters
SCALERS = {
    "standard_scale": preprocessing.StandardScaler,
    "minmax_scale": preprocessing.MinMaxScaler,
}


def answer(request: dict[str, Any]) -> dict[str, Any]:
    """Only a ValueError is a refusal. Any other exception is scikit-learn's own fault."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return _compute(request)
        except ValueError as error:
            return {"error": str(error)}
        except Exception as error:
            return {"unsupported": f"scikit-learn fails with {type(error).__name__}: {error}"}


def estimator_parameters(request: dict[str, Any]) -> dict[str, Any]:
    """The arguments of today's AgglomerativeClustering for a request."""
    parameters = {
        "linkage": request["linkage"],
        "metric": request["metric"],
        "n_clusters": request.get("n_clusters"),
        "distance_threshold": request.get("distance_threshold"),
        "compute_distances": True,
    }
    if "connectivity" in request:
        n, edges = len(request["samples"]), np.array(request["connectivity"], int).reshape(-1, 2)
        parameters["connectivity"] = sparse.csr_matrix((np.ones(len(edges)), edges.T), shape=(n, n))
    if "compute_full_tree" in request:
        parameters["compute_full_tree"] = request["compute_full_tree"]
    return parameters


def fitted_answer(model: Any) -> dict[str, Any]:
    return {
        "children": np.asarray(model.children_).tolist(),
        "distances": np.asarray(model.distances_).tolist(),
        "labels": np.asarray(model.labels_).tolist(),
        "n_clusters": int(model.n_clusters_),
    }


def _compute(request: dict[str, Any]) -> dict[str, Any]:
    op, samples = request["op"], np.array(request.get("samples", []), dtype=np.float64)
    if op == "agglomerative":
        return fitted_answer(_fit(samples, estimator_parameters(request)))
    if op in SCALERS:
        return {"samples": SCALERS[op]().fit_transform(samples).tolist()}
    if not op.endswith("_score") or not hasattr(metrics, op):
        return {"unsupported": f"this scikit-learn has no {op}"}
    if "labels" in request:
        return {"value": float(getattr(metrics, op)(samples, request["labels"]))}
    return {"value": float(getattr(metrics, op)(request["labels_true"], request["labels_pred"]))}


def _fit(samples: Any, parameters: dict[str, Any]) -> Any:
    if "metric" not in PARAMETERS:
        parameters["affinity"] = parameters.pop("metric")
    if "compute_distances" not in PARAMETERS:
        del parameters["compute_distances"]
    model = AgglomerativeClustering(**parameters).fit(samples)
    if not hasattr(model, "distances_"):  # Before 0.24, only a threshold gives heights.
        parameters.update(n_clusters=None, distance_threshold=0, compute_full_tree=True)
        heights = AgglomerativeClustering(**parameters).fit(samples).distances_
        model.distances_ = heights[: len(model.children_)]
    return model


if __name__ == "__main__":
    for line in sys.stdin:
        received = json.loads(line)
        print(json.dumps({"id": received["id"], **answer(received)}), flush=True)
