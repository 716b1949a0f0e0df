"""The scalers with scikit-learn's interface. They never change their input, whatever `copy` is."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import get_tags
from sklearn.utils.validation import check_array, check_is_fitted

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.estimator import checked_samples, is_finite_array, with_parameters
from lodestar_ref.common.norms import check_no_overflow
from lodestar_ref.common.validation import dense
from lodestar_ref.common.vectors import weights_or_ones
from lodestar_ref.scaling.columns import as_columns, column_counts
from lodestar_ref.scaling.minmax import MinMax, fit_minmax
from lodestar_ref.scaling.moments import Moments, merged, weighted_moments
from lodestar_ref.scaling.standard import Standardisation, fit_standardisation, standard_divisors


class _Scaler(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    _fitted: Standardisation | MinMax

    def transform(self, X: ArrayLike, copy: bool | None = None) -> Any:
        return _mapped(self._checked(X, reset=False), self._scaled)

    def inverse_transform(self, X: ArrayLike, copy: bool | None = None) -> Any:
        check_is_fitted(self)
        is_usual = is_finite_array(X) and np.ndim(X) == 2
        samples = np.asarray(X, np.float64) if is_usual else check_array(X, **self._input(X))
        return _mapped(samples, self._fitted.inverse_transform)

    def _scaled(self, samples: Floats) -> Floats:
        return self._fitted.transform(samples)

    def _checked(self, X: ArrayLike, reset: bool) -> Any:
        return checked_samples(self, X, reset=reset, **self._input(X))

    def _input(self, X: ArrayLike) -> dict[str, Any]:
        if issparse(X) and not get_tags(self).input_tags.sparse:
            raise ValueError(
                "sparse input needs StandardScaler(with_mean=False), which keeps zeros"
            )
        return {
            "accept_sparse": ("csr", "csc"),
            "dtype": [np.float64, np.float32, np.float16],
            "ensure_all_finite": "allow-nan",
        }

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = not getattr(self, "with_mean", True)
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


@with_parameters
class StandardScaler(_Scaler):
    """Sparse input needs `with_mean=False`, since centring would fill it."""

    _: KW_ONLY
    copy: bool = True
    with_mean: bool = True
    with_std: bool = True

    def fit(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        return self._keep(self._measure(X, sample_weight, reset=True))

    def partial_fit(
        self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None
    ) -> Self:
        if not hasattr(self, "_moments"):
            return self.fit(X, y, sample_weight)
        with np.errstate(all="ignore"):
            return self._keep(merged(self._moments, self._measure(X, sample_weight, reset=False)))

    def _measure(self, X: ArrayLike, sample_weight: ArrayLike | None, reset: bool) -> Moments:
        samples = as_columns(dense(self._checked(X, reset=reset)))
        if sample_weight is None:
            return Moments(column_counts(samples), *fit_standardisation(samples)[:2])
        with np.errstate(all="ignore"):
            return weighted_moments(samples, weights_or_ones(sample_weight, len(samples)))

    def _keep(self, moments: Moments) -> Self:
        n, mean, var = moments
        check_no_overflow(var[n > 0])
        with np.errstate(all="ignore"):
            scale = standard_divisors(var, mean, n)
        self._moments = moments
        self._fitted = Standardisation(mean, var, scale, self.with_mean, self.with_std)
        self.mean_ = mean if self.with_mean or self.with_std else None
        self.var_ = var if self.with_std else None
        self.scale_ = scale if self.with_std else None
        self.n_samples_seen_ = n if np.ptp(n) else n[0]
        return self


@with_parameters
class MinMaxScaler(_Scaler):
    """`clip` keeps rows that it was not fitted on within `feature_range`."""

    feature_range: Sequence[float] = (0, 1)
    _: KW_ONLY
    copy: bool = True
    clip: bool = False

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        samples = self._checked(X, reset=True)
        return self._keep(samples, len(samples))

    def partial_fit(self, X: ArrayLike, y: object = None) -> Self:
        if not hasattr(self, "_fitted"):
            return self.fit(X)
        samples = self._checked(X, reset=False)
        with_bounds = np.vstack([samples, self.data_min_, self.data_max_])
        return self._keep(with_bounds, self.n_samples_seen_ + len(samples))

    def _keep(self, samples: Floats, seen: int) -> Self:
        self._fitted = fitted = fit_minmax(samples, self.feature_range)
        self.data_min_, self.data_max_, self.scale_, self.min_ = fitted
        self.data_range_, self.n_samples_seen_ = fitted.data_max - fitted.data_min, seen
        return self

    def _scaled(self, samples: Floats) -> Floats:
        scaled, (bottom, top) = super()._scaled(samples), self.feature_range
        return scaled.clip(bottom, top) if self.clip else scaled


def _mapped(X: Any, step: Callable[[Floats], Floats]) -> Any:
    """The result is of the same kind as `X`."""
    result = step(dense(X)).astype(X.dtype, copy=False)
    return type(X)(result) if issparse(X) else result
