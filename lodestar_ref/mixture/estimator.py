"""The reference as a scikit-learn estimator."""

import warnings
from dataclasses import KW_ONLY
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, DensityMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.estimator import dense_samples, parameters_of, with_parameters
from lodestar_ref.common.parameters import check_count
from lodestar_ref.mixture import model
from lodestar_ref.mixture.fitting import gaussian_mixture, run_from

NOT_FOR_THE_FIT = ("warm_start", "verbose", "verbose_interval")


@with_parameters
class GaussianMixture(DensityMixin, BaseEstimator):  # type: ignore[misc]
    """Takes the parameters of `sklearn.mixture.GaussianMixture` and sets its attributes.

    It computes in doubles whatever the input's type. `verbose` prints once the fit is done.
    """

    n_components: int = 1
    _: KW_ONLY
    covariance_type: str = "full"
    tol: float = 1e-3
    reg_covar: float = 1e-6
    max_iter: int = 100
    n_init: int = 1
    init_params: str = "kmeans"
    weights_init: ArrayLike | None = None
    means_init: ArrayLike | None = None
    precisions_init: ArrayLike | None = None
    random_state: Any = None
    warm_start: bool = False
    verbose: int = 0
    verbose_interval: int = 10

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Fit the mixture to the rows of `X`. `y` is ignored."""
        check_count("verbose_interval", self.verbose_interval)
        resumes = self.warm_start and hasattr(self, "converged_")
        samples = dense_samples(self, X, reset=not resumes, least=2)
        if resumes:
            settings = self.tol, self.reg_covar, self.max_iter, vars(self)["lower_bound_"]
            run = run_from(samples, self._mixture(), *settings)
        else:
            run = gaussian_mixture(samples, **parameters_of(self, *_OPTIONS))
        kind, self.weights_, self.means_, self.covariances_, factors = run.mixture
        self.precisions_cholesky_ = factors
        self.precisions_ = factors @ factors.mT if kind in model.MATRIX_TYPES else factors**2
        self.lower_bound_, self.lower_bounds_ = run.lower_bound, run.lower_bounds
        self.n_iter_, self.converged_ = len(run.lower_bounds), run.converged
        if self.verbose:
            for i in range(self.verbose_interval, self.n_iter_ + 1, self.verbose_interval):
                print(f"Iteration {i}: lower bound {run.lower_bounds[i - 1]:.5f}")
        if self.max_iter and not run.converged:
            message = "Best performing initialization did not converge; raise max_iter or tol."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return self

    def fit_predict(self, X: ArrayLike, y: object = None) -> Ints:
        return self.fit(X).predict(X)

    def predict(self, X: ArrayLike) -> Ints:
        return model.likeliest(self._expect(X)[1])

    def predict_proba(self, X: ArrayLike) -> Floats:
        return self._expect(X)[1].T

    def score_samples(self, X: ArrayLike) -> Floats:
        return self._expect(X)[0]

    def score(self, X: ArrayLike, y: object = None) -> float:
        return float(self.score_samples(X).mean())

    def bic(self, X: ArrayLike) -> float:
        return model.bic(self.score_samples(X), self._n_parameters())

    def aic(self, X: ArrayLike) -> float:
        return model.aic(self.score_samples(X), self._n_parameters())

    def sample(self, n_samples: int = 1) -> tuple[Floats, Ints]:
        """New samples, grouped by component, and the component of each."""
        check_is_fitted(self)
        check_count("n_samples", n_samples)
        stream = check_random_state(self.random_state)
        counts, groups = stream.multinomial(n_samples, self.weights_), []
        for i, (mean, count) in enumerate(zip(self.means_, counts, strict=True)):
            spread = self.covariances_ if self.covariance_type == "tied" else self.covariances_[i]
            if self.covariance_type in model.MATRIX_TYPES:
                groups.append(stream.multivariate_normal(mean, spread, count))
            else:
                groups.append(mean + stream.standard_normal((count, len(mean))) * np.sqrt(spread))
        return np.vstack(groups), np.repeat(np.arange(len(counts)), counts)

    def _mixture(self) -> model.Mixture:
        parts = self.weights_, self.means_, self.covariances_, self.precisions_cholesky_
        return model.Mixture(self.covariance_type, *parts)

    def _n_parameters(self) -> int:
        return model.free_parameters(self._mixture())

    def _expect(self, X: ArrayLike) -> tuple[Floats, Floats]:
        return model.expect(dense_samples(self, X, reset=False), self._mixture())


_OPTIONS = [name for name in GaussianMixture().get_params() if name not in NOT_FOR_THE_FIT]
