"""The scalers with scikit-learn's interface. They take dense input, and compute in doubles."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from lodestar_ref.common.arrays import Floats
from lodestar_ref.scaling.minmax import MinMax, fit_minmax
from lodestar_ref.scaling.standard import Standardisation, fit_standardisation

_INPUT: dict[str, Any] = {"dtype": np.float64, "ensure_all_finite": "allow-nan"}


class _Scaler(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    _fitted: Standardisation | MinMax

    def transform(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return self._fitted.transform(validate_data(self, X, reset=False, **_INPUT))

    def inverse_transform(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return self._fitted.inverse_transform(check_array(X, **_INPUT))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class StandardScaler(_Scaler):
    def __init__(self, *, with_mean: bool = True, with_std: bool = True) -> None:
        self.with_mean, self.with_std = with_mean, with_std

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        samples = validate_data(self, X, **_INPUT)
        fitted = fit_standardisation(samples, with_mean=self.with_mean, with_std=self.with_std)
        self._fitted = fitted
        self.mean_ = fitted.mean if self.with_mean or self.with_std else None
        self.var_, self.scale_ = (fitted.var, fitted.scale) if self.with_std else (None, None)
        counts = np.count_nonzero(~np.isnan(samples), axis=0)
        self.n_samples_seen_ = counts if np.ptp(counts) else counts[0]
        return self


class MinMaxScaler(_Scaler):
    def __init__(self, feature_range: Sequence[float] = (0, 1)) -> None:
        self.feature_range = feature_range

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        samples = validate_data(self, X, **_INPUT)
        self._fitted = fitted = fit_minmax(samples, self.feature_range)
        self.data_min_, self.data_max_, self.scale_, self.min_ = fitted
        self.data_range_, self.n_samples_seen_ = fitted.data_max - fitted.data_min, len(samples)
        return self
