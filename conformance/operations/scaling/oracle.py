"""scikit-learn's answers."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
from sklearn.preprocessing import MinMaxScaler, StandardScaler


def _scale(estimator: Any, samples: Any, **fields: Any) -> dict[str, Any]:
    method = "inverse_transform" if "inverse_transform" in fields else "transform"
    rows = np.array(fields.pop(method, samples), dtype=np.float64)
    if "feature_range" in fields:
        fields["feature_range"] = tuple(fields["feature_range"])
    model = estimator(**fields).fit(np.array(samples, dtype=np.float64))
    return {"samples": getattr(model, method)(rows)}


ANSWERS = {
    "standard_scale": partial(_scale, StandardScaler),
    "minmax_scale": partial(_scale, MinMaxScaler),
}
ESTIMATORS = {
    "StandardScaler": ("standard_scale", _scale),
    "MinMaxScaler": ("minmax_scale", _scale),
}
