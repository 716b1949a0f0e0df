"""scikit-learn's answer."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
from sklearn.cluster import DBSCAN


def with_estimator(estimator: Any, samples: Any, **fields: Any) -> dict[str, Any]:
    weights = {"sample_weight": fields.pop("sample_weight")} if "sample_weight" in fields else {}
    model = estimator(**fields).fit(np.array(samples, dtype=np.float64), **weights)
    return {"labels": model.labels_, "core_sample_indices": model.core_sample_indices_}


ANSWERS = {"dbscan": partial(with_estimator, DBSCAN)}
ESTIMATORS = {"DBSCAN": ("dbscan", with_estimator)}
