"""scikit-learn's answers."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
from sklearn.preprocessing import MinMaxScaler, StandardScaler


def _scale(scaler: Any, samples: Any) -> dict[str, Any]:
    return {"samples": scaler().fit_transform(np.array(samples, dtype=np.float64))}


ANSWERS = {
    "standard_scale": partial(_scale, StandardScaler),
    "minmax_scale": partial(_scale, MinMaxScaler),
}
