"""What estimators share. Like them, it imports scikit-learn."""

from dataclasses import dataclass
from typing import Any, TypeVar, dataclass_transform

import numpy as np
from sklearn.utils import get_tags
from sklearn.utils.validation import validate_data

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.validation import dense

T = TypeVar("T")


@dataclass_transform()
def with_parameters(estimator: type[T]) -> type[T]:
    """The class's annotated attributes become the parameters of its constructor."""
    return dataclass(estimator, eq=False, repr=False)


def parameters_of(estimator: object, *names: str) -> dict[str, Any]:
    return {name: getattr(estimator, name) for name in names}


def like(X: Any, values: Any) -> Any:
    """Doubles, rounded to `float32` if `X` is of that type."""
    kinds = X.dtypes if hasattr(X, "columns") else [getattr(X, "dtype", None)]
    is_single = all(kind == np.float32 for kind in kinds)
    return np.asarray(values, np.float32 if is_single else np.float64)[()]


def dense_samples(estimator: Any, X: Any, *, reset: bool = True, least: int = 1) -> Floats:
    """`X` as doubles, checked as scikit-learn does. `reset` records its features, as in `fit`."""
    # That check takes longer than a small fit, and has nothing to say of such an array.
    usual = type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2 and X.size > 0
    if usual and reset and len(X) >= least and np.isfinite(np.vdot(X, X)):
        vars(estimator).pop("feature_names_in_", None)
        estimator.n_features_in_ = X.shape[1]
        return np.asarray(X)
    sparse = "csr" if get_tags(estimator).input_tags.sparse else False
    samples = validate_data(
        estimator, X, reset=reset, accept_sparse=sparse, dtype=np.float64, ensure_min_samples=least
    )
    return np.asarray(dense(samples))
