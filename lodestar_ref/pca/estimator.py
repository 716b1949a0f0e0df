"""The reference as a scikit-learn estimator."""

from dataclasses import KW_ONLY
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_array, check_is_fitted

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.estimator import dense_samples, like, with_parameters
from lodestar_ref.common.parameters import check_choice
from lodestar_ref.pca.analysis import SOLVERS, PrincipalComponents, principal_components, project
from lodestar_ref.pca.count import Wanted

TRUNCATED = ("arpack", "randomized")


@with_parameters
class PCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Takes the parameters of `sklearn.decomposition.PCA` and sets its attributes.

    It computes in doubles, and never changes its input. The solvers "arpack" and "randomized" give
    the exact components that they approximate, so the parameters that tune them have no effect.
    """

    n_components: Wanted = None
    _: KW_ONLY
    copy: bool = True
    whiten: bool = False
    svd_solver: str = "auto"
    tol: float = 0.0
    iterated_power: int | str = "auto"
    n_oversamples: int = 10
    power_iteration_normalizer: str = "auto"
    random_state: Any = None

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Find the components of the rows of `X`. `y` is ignored."""
        check_choice("whiten", self.whiten, (False, True))
        check_choice("svd_solver", self.svd_solver, SOLVERS + TRUNCATED)
        samples = dense_samples(self, X)
        wanted, solver = self.n_components, self.svd_solver
        if solver in TRUNCATED:
            wanted, solver = self._truncated_count(min(samples.shape)), "auto"
        *fitted, self.n_components_ = principal_components(samples, wanted, svd_solver=solver)
        for name, values in zip(PrincipalComponents._fields[:-1], fitted, strict=True):
            setattr(self, f"{name}_", like(X, values))
        self.n_samples_ = len(samples)
        return self

    def transform(self, X: ArrayLike) -> Any:
        samples = dense_samples(self, X, reset=False)
        fitted = (getattr(self, f"{name}_") for name in PrincipalComponents._fields)
        return like(X, project(samples, PrincipalComponents(*fitted), self.whiten))

    def inverse_transform(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        samples: Floats = check_array(X) @ self._loadings() + self.mean_
        return samples

    def get_covariance(self) -> Floats:
        """That of probabilistic PCA: the components' variance above the noise, plus the noise."""
        loadings, noise = self._loadings(), self.noise_variance_
        signal = np.maximum(self.explained_variance_ - noise, 0.0)
        return np.asarray((loadings.T * signal) @ loadings + noise * np.eye(len(self.mean_)))

    def get_precision(self) -> Floats:
        return np.asarray(np.linalg.inv(self.get_covariance()), np.float64)

    def score_samples(self, X: ArrayLike) -> Floats:
        """Each sample's log-likelihood under that model."""
        gaps, precision = dense_samples(self, X, reset=False) - self.mean_, self.get_precision()
        sign, log_determinant = np.linalg.slogdet(precision / (2 * np.pi))
        squares: Floats = (gaps @ precision * gaps).sum(axis=1)
        return ((float(log_determinant) if sign > 0 else -np.inf) - squares) / 2

    def score(self, X: ArrayLike, y: object = None) -> float:
        return float(self.score_samples(X).mean())

    def _loadings(self) -> Floats:
        scales = np.sqrt(self.explained_variance_)[:, None] if self.whiten else 1.0
        return np.asarray(self.components_ * scales)

    def _truncated_count(self, rank: int) -> int:
        wanted, most = self.n_components, rank - (self.svd_solver == "arpack")
        if wanted is not None and wanted not in range(1, most + 1):
            raise ValueError(
                f"n_components={wanted!r} must be between 1 and {most} with "
                f"svd_solver={self.svd_solver!r}"
            )
        return most if wanted is None else int(wanted)

    @property
    def _n_features_out(self) -> int:
        return len(self.components_)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags
