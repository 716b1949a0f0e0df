"""scikit-learn's answers."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

FIELDS = {
    "accuracy_score": ("value",),
    "confusion_matrix": ("matrix",),
    "precision_score": ("value",),
    "recall_score": ("value",),
    "f1_score": ("value",),
    "roc_curve": ("fpr", "tpr", "thresholds"),
    "precision_recall_curve": ("precision", "recall", "thresholds"),
    "auc": ("value",),
    "roc_auc_score": ("value",),
    "average_precision_score": ("value",),
}


def call(library: Any, op: str, /, **fields: Any) -> dict[str, Any]:
    """For any library that has scikit-learn's functions."""
    if fields.get("average") == "none":
        fields["average"] = None
    for name in fields.keys() & {"y_score", "x", "y"}:
        fields[name] = np.array(fields[name], dtype=np.float64)
    # These go by position, since old versions have other names for them.
    data = [
        fields.pop(name) for name in ("y_true", "y_pred", "y_score", "x", "y") if name in fields
    ]
    result = getattr(library, op)(*data, **fields)
    parts = result if len(FIELDS[op]) > 1 else [result]
    return {name: parts[i] for i, name in enumerate(FIELDS[op])}


def _answer(op: str, /, **fields: Any) -> dict[str, Any]:
    from sklearn import metrics  # Here, because the reference shares `call` without scikit-learn.

    return call(metrics, op, **fields)


ANSWERS = {op: partial(_answer, op) for op in FIELDS}
