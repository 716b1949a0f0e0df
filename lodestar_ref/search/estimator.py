"""The searches as scikit-learn estimators, over any estimator.

`verbose` has no effect, and metadata routing is left out: the keywords of `fit` go to the estimator,
`groups` to the folds, and `sample_weight` to the scorer as well.
"""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import KW_ONLY
from math import nan
from numbers import Integral, Real
from time import perf_counter
from typing import Any, Self

import numpy as np
from sklearn import get_config
from sklearn.base import BaseEstimator, MetaEstimatorMixin, is_classifier
from sklearn.metrics import check_scoring
from sklearn.model_selection import check_cv
from sklearn.utils import get_tags, indexable
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.parallel import Parallel, delayed
from sklearn.utils.validation import check_is_fitted

from lodestar_ref.common.arrays import Ints
from lodestar_ref.common.estimator import with_parameters
from lodestar_ref.common.parameters import check_count
from lodestar_ref.common.random_stream import Seed
from lodestar_ref.search.evaluation import Evaluation, results_of
from lodestar_ref.search.grid import Candidate, ParameterGrid
from lodestar_ref.search.ranking import winner
from lodestar_ref.search.sampling import ParameterSampler
from lodestar_ref.splits.estimator import KFold, StratifiedKFold
from lodestar_ref.splits.rows import count_rows


def _of_the_winner(name: str) -> Any:
    """A method that exists if the estimator has it."""

    def method(self: "_Search", X: Any) -> Any:
        return getattr(self._winner(), name)(X)

    def exists(self: "_Search") -> bool:
        self._check_refit(name)
        return bool(getattr(getattr(self, "best_estimator_", self.estimator), name))

    method.__name__ = name
    return available_if(exists)(method)


@with_parameters
class _Search(MetaEstimatorMixin, BaseEstimator):  # type: ignore[misc]
    estimator: Any
    _: KW_ONLY
    scoring: Any = None
    n_jobs: int | None = None
    refit: bool | str | Callable[[dict[str, Any]], int] = True
    cv: Any = None
    verbose: int = 0
    pre_dispatch: int | str = "2*n_jobs"
    error_score: Any = nan
    return_train_score: bool = False

    predict = _of_the_winner("predict")
    predict_proba = _of_the_winner("predict_proba")
    predict_log_proba = _of_the_winner("predict_log_proba")
    decision_function = _of_the_winner("decision_function")
    score_samples = _of_the_winner("score_samples")
    transform = _of_the_winner("transform")
    inverse_transform = _of_the_winner("inverse_transform")

    def fit(self, X: Any, y: Any = None, **params: Any) -> Self:
        if params and get_config()["enable_metadata_routing"]:
            raise ValueError("metadata routing is not supported; turn it off to pass keywords")
        if self.error_score != "raise" and not isinstance(self.error_score, Real):
            raise ValueError(f"error_score must be 'raise' or a number, got {self.error_score!r}")
        X, y, groups = indexable(X, y, params.pop("groups", None))
        scorer, candidates, folds = (
            self._scorer(),
            list(self._candidates()),
            self._folds(X, y, groups),
        )
        if not candidates or not folds:
            raise ValueError("No fits were performed: there must be a candidate and a fold")
        evaluation = Evaluation(
            self.estimator, X, y, params, scorer, self.return_train_score, self.error_score
        )
        trials = Parallel(n_jobs=self.n_jobs, pre_dispatch=self.pre_dispatch)(
            delayed(evaluation.trial)(candidate, *fold)
            for candidate in candidates
            for fold in folds
        )
        sides = ["test", "train"] if self.return_train_score else ["test"]
        self.cv_results_, metrics = results_of(candidates, trials, sides, self.error_score)
        self.scorer_, self.n_splits_, self.multimetric_ = scorer, len(folds), metrics is not None
        if self.refit or not metrics:
            self._choose(metrics)
        if self.refit:
            start = perf_counter()
            self.best_estimator_ = evaluation.fitted(self.best_params_)
            self.refit_time_ = perf_counter() - start
        return self

    def score(self, X: Any, y: Any = None) -> Any:
        best = self._winner()
        scorer = self.scorer_[self.refit] if isinstance(self.scorer_, dict) else self.scorer_
        score = scorer(best, X, y)
        return score[self.refit] if isinstance(score, dict) else score

    @property
    def classes_(self) -> Any:
        return self._winner().classes_

    @property
    def n_features_in_(self) -> Any:
        return self._winner().n_features_in_

    @property
    def feature_names_in_(self) -> Any:
        return self._winner().feature_names_in_

    def _candidates(self) -> Iterable[Candidate]:
        raise NotImplementedError

    def _scorer(self) -> Any:
        """Several metrics make a dict of scorers."""
        scoring, scorer = self.scoring, check_scoring(self.estimator, self.scoring)
        if not isinstance(scoring, list | tuple | set | dict):
            return scorer
        named = scoring if isinstance(scoring, dict) else {name: name for name in scoring}
        return {name: check_scoring(self.estimator, one) for name, one in named.items()}

    def _folds(self, X: Any, y: Any, groups: Any) -> list[list[Ints]]:
        """A side may be given as indices or as a mask."""
        splitter, rows = self._splitter(y), np.arange(count_rows(X))
        folds = [[rows[side] for side in fold] for fold in splitter.split(X, y, groups)]
        if len(folds) != splitter.get_n_splits(X, y, groups):
            raise ValueError("cv.split and cv.get_n_splits disagree on the number of folds")
        return folds

    def _splitter(self, y: Any) -> Any:
        cv = 5 if self.cv is None else self.cv
        if not isinstance(cv, Integral):
            return check_cv(cv)
        has_classes = is_classifier(self.estimator) and y is not None
        stratified = has_classes and type_of_target(y, "y") in ("binary", "multiclass")
        return (StratifiedKFold if stratified else KFold)(int(cv))

    def _choose(self, metrics: list[str] | None) -> None:
        results = self.cv_results_
        if callable(self.refit):
            self.best_index_ = self.refit(results)
            if not isinstance(self.best_index_, int | np.integer):
                raise TypeError("best_index_ returned is not an integer")
            if not 0 <= self.best_index_ < len(results["params"]):
                raise IndexError("best_index_ index out of range")
        elif metrics and self.refit not in metrics:
            raise ValueError(f"with several metrics, refit must be False or one of {metrics}")
        else:
            key = f"test_{self.refit if metrics else 'score'}"
            self.best_index_ = winner(results[f"rank_{key}"])
            self.best_score_ = results[f"mean_{key}"][self.best_index_]
        self.best_params_ = results["params"][self.best_index_]

    def _winner(self) -> Any:
        self._check_refit("the best estimator")
        check_is_fitted(self)
        return self.best_estimator_

    def _check_refit(self, what: str) -> None:
        if not self.refit:
            raise AttributeError(f"{what} is not available with refit=False")

    def __sklearn_tags__(self) -> Any:
        tags, inner = super().__sklearn_tags__(), deepcopy(get_tags(self.estimator))
        tags.estimator_type = inner.estimator_type
        tags.classifier_tags, tags.regressor_tags = inner.classifier_tags, inner.regressor_tags
        tags.input_tags.pairwise = inner.input_tags.pairwise
        tags.input_tags.sparse = inner.input_tags.sparse
        tags.target_tags.multi_output = inner.target_tags.multi_output
        return tags


@with_parameters
class GridSearchCV(_Search):
    """Tries every candidate of `param_grid`."""

    param_grid: Any

    def _candidates(self) -> Iterable[Candidate]:
        return ParameterGrid(self.param_grid)


@with_parameters
class RandomizedSearchCV(_Search):
    """Tries `n_iter` candidates drawn from `param_distributions`."""

    param_distributions: Any
    _: KW_ONLY
    n_iter: int = 10
    random_state: Seed = None

    def _candidates(self) -> Iterable[Candidate]:
        check_count("n_iter", self.n_iter)
        return ParameterSampler(
            self.param_distributions, self.n_iter, random_state=self.random_state
        )
