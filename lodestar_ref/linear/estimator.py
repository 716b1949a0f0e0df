"""The linear models as scikit-learn estimators.

Each takes the parameters of its namesake, computes in doubles, and makes sparse input dense. Each
has one solver, so `solver`, `selection`, `precompute`, `gcv_mode`, `dual`, `random_state`, `copy_X`,
`n_jobs` and `verbose`, which only choose a route to the optimum, have no effect.
"""

import warnings
from dataclasses import KW_ONLY
from math import inf
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import check_scoring
from sklearn.model_selection import GridSearchCV, check_cv
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import validate_data

from lodestar_ref.common.estimator import (
    checked_samples,
    is_finite_array,
    like,
    parameters_of,
    passes_quickly,
    with_parameters,
)
from lodestar_ref.common.parameters import check_choice, check_range
from lodestar_ref.common.validation import dense
from lodestar_ref.common.vectors import weights_or_ones
from lodestar_ref.linear.centring import weighted
from lodestar_ref.linear.elastic_net import elastic_net
from lodestar_ref.linear.elastic_net_cv import elastic_net_cv
from lodestar_ref.linear.logistic import logistic_regression
from lodestar_ref.linear.ridge import ridge
from lodestar_ref.linear.ridge_cv import first_best, ridge_cv
from lodestar_ref.linear.validation import as_candidates, as_weights
from lodestar_ref.regression.scores import r2_score

Weights = ArrayLike | None
_INPUT: dict[str, Any] = {"accept_sparse": "csr", "dtype": [np.float64, np.float32]}
_SOLVERS = ("auto", "lbfgs", "sag", "saga")
_DESCENT = ("fit_intercept", "tol", "max_iter", "positive")


class _Linear(BaseEstimator):  # type: ignore[misc]
    _many_targets = True

    def _checked(self, X: Any, y: Any) -> tuple[Any, Any]:
        if is_finite_array(y) and passes_quickly(self, X, reset=True) and y.shape == (len(X),):
            return X, y
        X, y = validate_data(self, X, y, multi_output=self._many_targets, **_INPUT)
        return dense(X), y

    def _keep(self, X: Any, coef: Any, intercept: Any) -> Self:
        self.coef_, self.intercept_ = like(X, coef), like(X, intercept)
        return self

    def _scores(self, X: ArrayLike) -> Any:
        return checked_samples(self, X, reset=False, **_INPUT) @ self.coef_.T + self.intercept_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse, tags.target_tags.multi_output = True, self._many_targets
        return tags


class _Regressor(RegressorMixin, _Linear):  # type: ignore[misc]
    def predict(self, X: ArrayLike) -> Any:
        return self._scores(X)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: Weights = None) -> Any:
        return r2_score(y, self.predict(X), sample_weight=sample_weight)


class _Echo(_Regressor):
    """Hands a scorer predictions that were made before."""

    def predict(self, X: ArrayLike) -> Any:
        return X


@with_parameters
class Ridge(_Regressor):
    """`alpha` may hold one value for each target. `positive` is left out."""

    alpha: Any = 1.0
    _: KW_ONLY
    fit_intercept: bool = True
    copy_X: bool = True
    max_iter: int | None = None
    tol: float = 1e-4
    solver: str = "auto"
    positive: bool = False
    random_state: Any = None

    def fit(self, X: Any, y: Any, sample_weight: Weights = None) -> Self:
        check_choice("solver", self.solver, (*_SOLVERS, "svd", "cholesky", "lsqr", "sparse_cg"))
        if self.positive:
            raise ValueError("positive=True is not supported; ElasticNet has it")
        X, y = self._checked(X, y)
        alphas, targets = as_candidates("alpha", self.alpha), y.reshape(len(y), -1).T
        if len(alphas) not in (1, len(targets)):
            raise ValueError(f"there are {len(alphas)} penalties for {len(targets)} targets")
        options: Any = {"fit_intercept": self.fit_intercept, "sample_weight": sample_weight}
        if len(alphas) == 1:
            coef, intercept = ridge(X, y, alpha=alphas[0], **options)
        else:
            fits = (ridge(X, t, alpha=a, **options) for t, a in zip(targets, alphas, strict=True))
            coef, intercept = _by_field(fits)
        self.n_iter_, self.solver_ = np.ones(len(targets), int), "cholesky"
        return self._keep(X, coef.ravel() if len(targets) == 1 else coef, intercept)


@with_parameters
class RidgeCV(_Regressor):
    """Without a `cv`, each sample is left out in turn."""

    alphas: Any = (0.1, 1.0, 10.0)
    _: KW_ONLY
    fit_intercept: bool = True
    scoring: Any = None
    cv: Any = None
    gcv_mode: str | None = None
    store_cv_results: bool = False
    alpha_per_target: bool = False

    def fit(self, X: Any, y: Any, sample_weight: Weights = None) -> Self:
        X, y = self._checked(X, y)
        if self.cv is not None:
            return self._search(X, y, sample_weight)
        if self.alpha_per_target and y.size > len(y):
            choice = _by_field(self._choice(X, target, sample_weight) for target in y.T)
            choice[-1] = np.moveaxis(choice[-1], 0, -1)
        else:
            choice = self._choice(X, y, sample_weight)
        self.alpha_, self.best_score_, coef, intercept, results = choice
        if self.store_cv_results:
            self.cv_results_ = np.moveaxis(results, 0, -1)
        return self._keep(X, np.ravel(coef) if y.size == len(y) else coef, intercept)

    def _choice(self, X: Any, y: Any, sample_weight: Weights) -> tuple[Any, ...]:
        """It ends with the squared misses by alpha or, under a `scoring`, the predictions."""
        options: Any = {"fit_intercept": self.fit_intercept, "sample_weight": sample_weight}
        choice = ridge_cv(X, y, alphas=self.alphas, **options)
        if self.scoring is None:
            return *choice[:-1], np.square(choice.misses)
        weights = weights_or_ones(sample_weight, len(y))
        if not weights.all():
            raise ValueError("with scoring and no cv, no sample_weight may be zero")
        predictions = [y - weighted(misses, 1 / weights) for misses in choice.misses]
        scorer = check_scoring(self, self.scoring)
        given = {} if sample_weight is None else {"sample_weight": weights}
        scores = np.array([scorer(_Echo(), one, y, **given) for one in predictions])
        best = first_best(scores)
        alpha = as_candidates("alphas", self.alphas)[best]
        return alpha, scores[best], *ridge(X, y, alpha=alpha, **options), predictions

    def _search(self, X: Any, y: Any, sample_weight: Weights) -> Self:
        if self.store_cv_results or self.alpha_per_target:
            raise ValueError("cv is incompatible with store_cv_results and alpha_per_target")
        model = Ridge(fit_intercept=self.fit_intercept)
        grid = {"alpha": as_candidates("alphas", self.alphas)}
        weights = {} if sample_weight is None else {"sample_weight": sample_weight}
        search = GridSearchCV(model, grid, cv=self.cv, scoring=self.scoring).fit(X, y, **weights)
        best = search.best_estimator_
        self.alpha_, self.best_score_ = best.alpha, search.best_score_
        return self._keep(X, best.coef_, best.intercept_)


@with_parameters
class _Descending(_Regressor):
    _: KW_ONLY
    fit_intercept: bool = True
    max_iter: int = 1000
    tol: float = 1e-4
    positive: bool = False
    copy_X: bool = True
    random_state: Any = None
    selection: str = "cyclic"

    def _descent(self, sample_weight: Weights) -> dict[str, Any]:
        check_choice("selection", self.selection, ("cyclic", "random"))
        ratio = getattr(self, "l1_ratio", 1.0)
        return parameters_of(self, *_DESCENT) | {"l1_ratio": ratio, "sample_weight": sample_weight}


@with_parameters
class Lasso(_Descending):
    """Several targets are fitted one at a time."""

    alpha: float = 1.0
    _: KW_ONLY
    precompute: Any = False
    warm_start: bool = False

    def fit(self, X: Any, y: Any, sample_weight: Weights = None, check_input: bool = True) -> Self:
        X, y = self._checked(X, y)
        targets, options = y.reshape(len(y), -1).T, self._descent(sample_weight)
        is_warm = self.warm_start and hasattr(self, "coef_")
        starts: Any = np.atleast_2d(self.coef_) if is_warm else [None] * len(targets)
        fits = [
            elastic_net(X, target, alpha=self.alpha, coef_init=start, **options)
            for target, start in zip(targets, starts, strict=True)
        ]
        fit: Any = _by_field(fits) if len(fits) > 1 else fits[0]
        coef, intercept, self.dual_gap_, self.n_iter_ = fit
        _warn_if_unfinished(self.n_iter_, self.max_iter)
        return self._keep(X, coef, np.asarray(intercept).reshape(y.shape[1:]))


@with_parameters
class ElasticNet(Lasso):
    """Several targets are fitted one at a time."""

    _: KW_ONLY
    l1_ratio: float = 0.5


@with_parameters
class LassoCV(_Descending):
    """`alphas` is the length of the grid, or the grid."""

    _many_targets = False
    _: KW_ONLY
    eps: float = 1e-3
    alphas: Any = 100
    cv: Any = None
    precompute: Any = "auto"
    verbose: int = False
    n_jobs: int | None = None

    def fit(self, X: Any, y: Any, sample_weight: Weights = None) -> Self:
        X, y = self._checked(X, y)
        options = self._descent(sample_weight) | parameters_of(self, "eps", "alphas")
        choice = elastic_net_cv(X, y, cv=check_cv(self.cv).split(X, y), **options)
        self.alphas_, self.mse_path_, self.alpha_ = choice.alphas, choice.mse_path, choice.alpha
        self.dual_gap_, self.n_iter_ = choice.dual_gap, choice.n_iter
        if hasattr(self, "l1_ratio"):
            self.l1_ratio_ = choice.l1_ratio
        _warn_if_unfinished(self.n_iter_, self.max_iter)
        return self._keep(X, choice.coef, choice.intercept)


@with_parameters
class ElasticNetCV(LassoCV):
    """`l1_ratio` may list several ratios to choose from."""

    _: KW_ONLY
    l1_ratio: Any = 0.5


@with_parameters
class LogisticRegression(ClassifierMixin, _Linear):  # type: ignore[misc]
    """Give `C` or its inverse, `alpha`. It always starts from zero, whatever `warm_start` is.

    L1 penalties and liblinear's objective are left out.
    """

    _many_targets = False
    _: KW_ONLY
    alpha: float = 1.0
    C: float | None = None
    l1_ratio: float = 0.0
    dual: bool = False
    tol: float = 1e-4
    fit_intercept: bool = True
    intercept_scaling: float = 1.0
    class_weight: Any = None
    random_state: Any = None
    solver: str = "auto"
    max_iter: int = 100
    verbose: int = 0
    warm_start: bool = False
    n_jobs: int | None = None

    def fit(self, X: Any, y: Any, sample_weight: Weights = None) -> Self:
        if self.l1_ratio != 0:
            raise ValueError("an L1 penalty is not supported: l1_ratio must be 0")
        if self.solver == "liblinear":
            raise ValueError("solver='liblinear', which penalises the intercept, is not supported")
        check_choice("solver", self.solver, (*_SOLVERS, "newton-cg", "newton-cholesky"))
        X, y = self._checked(X, y)
        check_classification_targets(y)
        weights = as_weights(sample_weight, len(y))
        if self.class_weight is not None:
            classes, codes = np.unique(y, return_inverse=True)
            by_class = compute_class_weight(
                self.class_weight, classes=classes, y=y, sample_weight=weights
            )
            weights = by_class[codes] * (1.0 if weights is None else weights)
        options = parameters_of(self, "fit_intercept", "tol", "max_iter")
        fit = logistic_regression(X, y, C=self._inverse_penalty(), sample_weight=weights, **options)
        self.classes_, self.n_iter_ = fit.classes, np.array([fit.n_iter], np.int32)
        _warn_if_unfinished(fit.n_iter, self.max_iter)
        return self._keep(X, fit.coef, fit.intercept)

    def decision_function(self, X: ArrayLike) -> Any:
        scores = self._scores(X)
        return scores.ravel() if len(self.classes_) == 2 else scores

    def predict(self, X: ArrayLike) -> Any:
        """Of classes with equal scores, the first."""
        scores = self.decision_function(X)
        return self.classes_[(scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(1)]

    def predict_proba(self, X: ArrayLike) -> Any:
        scores = self.decision_function(X)
        return expit(np.column_stack([-scores, scores])) if scores.ndim == 1 else softmax(scores, 1)

    def predict_log_proba(self, X: ArrayLike) -> Any:
        return np.log(self.predict_proba(X))

    def _inverse_penalty(self) -> float:
        check_range("alpha", self.alpha)
        if self.C is None:
            return 1 / self.alpha if self.alpha else inf
        if self.alpha != 1:
            raise ValueError("set either alpha or C, but not both")
        return self.C


def _by_field(fits: Any) -> Any:
    return [np.array(values) for values in zip(*fits, strict=True)]


def _warn_if_unfinished(n_iter: Any, max_iter: int) -> None:
    if np.asarray(n_iter).max() >= max_iter:
        message = f"the solver used all of max_iter={max_iter} and may not have converged"
        warnings.warn(message, ConvergenceWarning, stacklevel=3)
