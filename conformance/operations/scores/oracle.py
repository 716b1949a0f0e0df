"""scikit-learn's answers."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
from sklearn import metrics


def _score(name: str, **fields: Any) -> dict[str, Any]:
    samples = [np.array(fields.pop("samples"), dtype=np.float64)] if "samples" in fields else []
    return {"value": np.float64(getattr(metrics, name)(*samples, **fields))}


ANSWERS = {
    f"{name}_score": partial(_score, f"{name}_score")
    for name in (
        "adjusted_rand", "rand", "mutual_info", "normalized_mutual_info", "adjusted_mutual_info",
        "homogeneity", "completeness", "v_measure", "fowlkes_mallows",
        "silhouette", "calinski_harabasz", "davies_bouldin",
    )
}  # fmt: skip
ANSWERS["silhouette_samples"] = partial(_score, "silhouette_samples")
