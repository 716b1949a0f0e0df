"""The folds behind scikit-learn's interface for cross-validation."""

import warnings
from collections.abc import Iterator
from typing import Any

from sklearn.model_selection import BaseCrossValidator

from lodestar_ref.common.arrays import Ints
from lodestar_ref.common.random_stream import Seed
from lodestar_ref.splits.classes import classes_by_label
from lodestar_ref.splits.folds import (
    as_class_labels,
    check_options,
    k_fold,
    stratified_k_fold,
    training_rows,
)
from lodestar_ref.splits.rows import count_rows

Splits = Iterator[tuple[Ints, Ints]]


class _Folds(BaseCrossValidator):  # type: ignore[misc]
    def __init__(
        self, n_splits: int = 5, *, shuffle: bool = False, random_state: Seed = None
    ) -> None:
        check_options(n_splits, shuffle, random_state)
        self.n_splits, self.shuffle, self.random_state = int(n_splits), shuffle, random_state

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Splits:
        """The training and the test indices of each fold."""
        if groups is not None:
            warnings.warn(f"The groups parameter is ignored by {type(self).__name__}", stacklevel=2)
        return self._splits(X, y, groups)

    def _splits(self, X: Any, y: Any, groups: Any) -> Splits:
        n_samples = count_rows(X, y, groups)
        for test in self._tests(n_samples, y):
            yield training_rows(n_samples, test), test

    def _tests(self, n_samples: int, y: Any) -> list[Ints]:
        raise NotImplementedError


class KFold(_Folds):
    """Consecutive folds, of the samples as they are or shuffled."""

    def _tests(self, n_samples: int, y: Any) -> list[Ints]:
        return k_fold(
            n_samples, self.n_splits, shuffle=self.shuffle, random_state=self.random_state
        )


class StratifiedKFold(_Folds):
    """Folds that each hold the classes in nearly the same proportions."""

    def split(self, X: Any, y: Any, groups: Any = None) -> Splits:  # type: ignore[override]
        return super().split(X, y, groups)

    def _tests(self, n_samples: int, y: Any) -> list[Ints]:
        labels = as_class_labels(y)
        tests = stratified_k_fold(
            labels, self.n_splits, shuffle=self.shuffle, random_state=self.random_state
        )
        if (fewest := min(map(len, classes_by_label(labels)))) < self.n_splits:
            warnings.warn(
                f"The least populated class in y has only {fewest} members, so some of the "
                f"{self.n_splits} folds lack it",
                stacklevel=3,
            )
        return tests
