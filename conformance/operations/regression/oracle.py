"""scikit-learn's answers."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
from sklearn import metrics

OPS = ("mean_absolute_error", "mean_squared_error", "r2_score", "explained_variance_score")


def _answer(op: str, /, y_true: Any, y_pred: Any, **options: Any) -> dict[str, Any]:
    true, predicted = (np.array(side, dtype=np.float64) for side in (y_true, y_pred))
    return {"value": getattr(metrics, op)(true, predicted, **options)}


ANSWERS = {op: partial(_answer, op) for op in OPS}
