"""What estimators share. Like them, it imports scikit-learn."""

from typing import Any

import numpy as np
from sklearn.utils import get_tags
from sklearn.utils.validation import validate_data

from lodestar_ref.common.arrays import Floats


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
    return np.asarray(samples.toarray() if hasattr(samples, "toarray") else samples)
