"""scikit-learn's answers."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold, train_test_split


def _split(n_samples: int, **options: Any) -> dict[str, Any]:
    train, test = train_test_split(np.arange(n_samples), **options)
    return {"train": train, "test": test}


def _folds(splitter: Any, n_samples: int = 0, y: Any = None, **options: Any) -> dict[str, Any]:
    samples = np.zeros((n_samples if y is None else len(y), 1))
    return {"tests": [test for _, test in splitter(**options).split(samples, y)]}


ANSWERS = {
    "train_test_split": _split,
    "k_fold": partial(_folds, KFold),
    "stratified_k_fold": partial(_folds, StratifiedKFold),
}
ESTIMATORS = {"KFold": ("k_fold", _folds), "StratifiedKFold": ("stratified_k_fold", _folds)}
