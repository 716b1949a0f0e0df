"""Splits and folds, which must be scikit-learn's."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn import model_selection

import lodestar_ref
from benchmarks.estimators import HEADER, row, same_bits
from benchmarks.timing import Rows


def _folds(name: str, **options: Any) -> Callable[[Any, Any], list[Any]]:
    return lambda module, y: [
        side for fold in getattr(module, name)(**options).split(y, y) for side in fold
    ]


CALLS: dict[str, Callable[[Any, Any], list[Any]]] = {
    "train_test_split": lambda module, y: module.train_test_split(y, random_state=0),
    "train_test_split, stratified": lambda module, y: module.train_test_split(
        y, stratify=y, random_state=0
    ),
    "KFold": _folds("KFold"),
    "KFold, shuffled": _folds("KFold", shuffle=True, random_state=0),
    "StratifiedKFold": _folds("StratifiedKFold"),
    "StratifiedKFold, shuffled": _folds("StratifiedKFold", shuffle=True, random_state=0),
}


def rows() -> Rows:
    yield HEADER
    for n in (40, 1_000_000):
        y = np.random.default_rng(0).integers(3, size=n)
        for name, call in CALLS.items():
            both = (partial(call, module, y) for module in (model_selection, lodestar_ref))
            yield row(name, y.shape, *both, same_bits)
