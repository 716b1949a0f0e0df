"""What estimators share. Like them, it imports scikit-learn."""

from dataclasses import dataclass
from inspect import signature
from typing import Any, TypeVar, dataclass_transform

import numpy as np
from sklearn.utils import get_tags
from sklearn.utils.validation import check_is_fitted, validate_data

from lodestar_ref.common.arrays import Floats, all_finite
from lodestar_ref.common.validation import dense

T = TypeVar("T")


@dataclass_transform()
def with_parameters(estimator: type[T]) -> type[T]:
    """The class's annotated attributes become the parameters of its constructor."""
    made = dataclass(estimator, eq=False, repr=False)
    # scikit-learn asks for it at every `clone` and `set_params`.
    vars(made.__init__)["__signature__"] = signature(made.__init__)
    return made


def parameters_of(estimator: object, *names: str) -> dict[str, Any]:
    return {name: getattr(estimator, name) for name in names}


def like(X: Any, values: Any) -> Any:
    """Doubles, rounded to `float32` if `X` is of that type."""
    kinds = X.dtypes if hasattr(X, "columns") else [getattr(X, "dtype", None)]
    is_single = all(kind == np.float32 for kind in kinds)
    return np.asarray(values, np.float32 if is_single else np.float64)[()]


def dense_samples(estimator: Any, X: Any, *, reset: bool = True, least: int = 1) -> Floats:
    """`X` as doubles, checked as scikit-learn does. `reset` records its features, as in `fit`."""
    return np.asarray(dense(checked_samples(estimator, X, reset=reset, least=least)), np.float64)


def checked_samples(
    estimator: Any, X: Any, *, reset: bool, least: int = 1, dtype: Any = np.float64, **options: Any
) -> Any:
    """Sparse if it was, where the tags allow that. Without `reset`, the estimator must be fitted."""
    if passes_quickly(estimator, X, reset=reset) and len(X) >= least:
        return np.asarray(X, np.float64)
    if not reset:
        check_is_fitted(estimator)
    options.setdefault("accept_sparse", "csr" if get_tags(estimator).input_tags.sparse else False)
    return validate_data(
        estimator, X, reset=reset, dtype=dtype, ensure_min_samples=least, **options
    )


def passes_quickly(estimator: Any, X: Any, *, reset: bool) -> bool:
    """Whether scikit-learn's check, which takes longer than a small fit, would have nothing to say.

    If so, `reset` records the features as that check does.
    """
    if not is_finite_array(X) or X.ndim != 2:
        return False
    fitted = vars(estimator)
    if reset:
        fitted.pop("feature_names_in_", None)
        estimator.n_features_in_ = X.shape[1]
    return fitted.get("n_features_in_") == X.shape[1] and "feature_names_in_" not in fitted


def is_finite_array(values: Any) -> bool:
    """Of doubles or integers, and not empty."""
    if type(values) is not np.ndarray or values.size == 0:
        return False
    return all_finite(values) if values.dtype == np.float64 else values.dtype.kind in "iub"
