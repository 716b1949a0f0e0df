"""The reference as scikit-learn estimators.

They compute in doubles on dense rows whatever the input, and `verbose` and `copy_x` change nothing.
"""

import warnings
from dataclasses import KW_ONLY
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import (
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    ClusterMixin,
    TransformerMixin,
)
from sklearn.exceptions import ConvergenceWarning

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.estimator import dense_samples, like, parameters_of, with_parameters
from lodestar_ref.common.parameters import check_count, check_range
from lodestar_ref.common.random_stream import Seed, seeded_stream
from lodestar_ref.common.vectors import weights_or_ones
from lodestar_ref.k_means import mini_batch
from lodestar_ref.k_means.assignment import inertia_of, nearest_centres
from lodestar_ref.k_means.clustering import k_means
from lodestar_ref.k_means.distances import centre_distances
from lodestar_ref.k_means.validation import (
    Init,
    check_enough,
    is_given,
    run_count,
)


class _Centres(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, BaseEstimator):  # type: ignore[misc]
    cluster_centers_: NDArray[Any]

    def predict(self, X: ArrayLike) -> Ints:
        return nearest_centres(*self._with_centres(X)).astype(np.int32)

    def transform(self, X: ArrayLike) -> Any:
        """The distance from each sample to each centre."""
        return like(X, centre_distances(*self._with_centres(X)))

    def score(
        self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None
    ) -> float:
        """The inertia of `X`, negated."""
        samples, centres = self._with_centres(X)
        weights = weights_or_ones(sample_weight, len(samples))
        return -inertia_of(samples, weights, centres, nearest_centres(samples, centres))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    def _with_centres(self, X: ArrayLike) -> tuple[Floats, Floats]:
        return _doubles(dense_samples(self, X, reset=False)), _doubles(self.cluster_centers_)

    def _options(self, *own: str) -> dict[str, Any]:
        if is_given(self.init) and self.n_init not in (1, "auto"):
            message = "Explicit initial center position passed: performing only one init"
            warnings.warn(message, RuntimeWarning, stacklevel=3)
        names = ("n_clusters", "init", "n_init", "max_iter", "tol", "random_state", *own)
        return parameters_of(self, *names)

    def _keep(self, centres: Floats, X: ArrayLike) -> None:
        self.cluster_centers_, self._n_features_out = like(X, centres), len(centres)


@with_parameters
class KMeans(_Centres):
    """Takes the parameters of `sklearn.cluster.KMeans` and sets its attributes."""

    n_clusters: int = 8
    _: KW_ONLY
    init: Init = "k-means++"
    n_init: int | str = "auto"
    max_iter: int = 300
    tol: float = 1e-4
    verbose: int = 0
    random_state: Seed = None
    copy_x: bool = True
    algorithm: str = "lloyd"

    def fit(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        samples = dense_samples(self, X)
        fit = k_means(samples, sample_weight=sample_weight, **self._options("algorithm"))
        self._keep(fit.cluster_centers, X)
        self.labels_ = fit.labels.astype(np.int32)
        self.inertia_, self.n_iter_ = fit.inertia, fit.n_iter
        if (found := np.count_nonzero(np.bincount(fit.labels))) < self.n_clusters:
            message = (
                f"Number of distinct clusters ({found}) found smaller than n_clusters "
                f"({self.n_clusters}). Possibly due to duplicate points in X."
            )
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return self


@with_parameters
class MiniBatchKMeans(_Centres):
    """Takes the parameters of `sklearn.cluster.MiniBatchKMeans` and sets its attributes."""

    n_clusters: int = 8
    _: KW_ONLY
    init: Init = "k-means++"
    max_iter: int = 100
    batch_size: int = 1024
    verbose: int = 0
    compute_labels: bool = True
    random_state: Seed = None
    tol: float = 0.0
    max_no_improvement: int | None = 10
    init_size: int | None = None
    n_init: int | str = "auto"
    reassignment_ratio: float = 0.01

    def fit(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        samples = dense_samples(self, X)
        options = self._options(
            "batch_size", "max_no_improvement", "init_size", "reassignment_ratio"
        )
        fit, self._model = mini_batch.fit_in_batches(
            samples, sample_weight=sample_weight, **options
        )
        self._keep(fit.cluster_centers, X)
        self.n_iter_, self.n_steps_, self.inertia_ = fit.n_iter, fit.n_steps, fit.inertia
        self._size = min(self.batch_size, len(samples))
        if self.compute_labels:
            self.labels_ = fit.labels.astype(np.int32)
        elif self._model.average is not None:
            self.inertia_ = self._model.average * weights_or_ones(sample_weight, len(samples)).sum()
        return self

    def partial_fit(
        self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None
    ) -> Self:
        """Take all of `X` as one batch."""
        batch = _doubles(dense_samples(self, X, reset=not hasattr(self, "_model")))
        weights = weights_or_ones(sample_weight, len(batch))
        if not hasattr(self, "_stream"):
            self._stream = seeded_stream(self.random_state)
        if not hasattr(self, "_model"):
            self._begin(batch, weights)
        ratio = self.reassignment_ratio
        mini_batch.take_batch(self._model, batch, weights, self._size, ratio, self._stream)
        centres = self._model.centres
        self._keep(centres, X)
        self.n_steps_ += 1
        if self.compute_labels:
            labels = nearest_centres(batch, centres)
            self.labels_ = labels.astype(np.int32)
            self.inertia_ = inertia_of(batch, weights, centres, labels)
        return self

    def _begin(self, batch: Floats, weights: Floats) -> None:
        n, k = len(batch), self.n_clusters
        check_enough(n, k)
        check_count("batch_size", self.batch_size)
        check_range("reassignment_ratio", self.reassignment_ratio)
        run_count(self.init, self.n_init, when_random=1)
        self._size, self.n_steps_ = min(self.batch_size, n), 0
        subset = mini_batch.subset_size(self.init_size, self._size, k, n)
        centres = mini_batch.start_on_subset(batch, weights, k, self.init, self._stream, subset)
        self._model = mini_batch.Model(centres, np.zeros(k))


def _doubles(rows: Floats) -> Floats:
    return np.require(rows, np.float64, ["C", "A", "W"])
