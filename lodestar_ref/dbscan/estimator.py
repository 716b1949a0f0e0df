"""DBSCAN as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import validate_data

from lodestar_ref.common.estimator import dense_samples
from lodestar_ref.dbscan.function import dbscan


class DBSCAN(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Takes the parameters of `sklearn.cluster.DBSCAN` and sets its attributes.

    It computes in doubles whatever the input's type, and `metric` must be a supported name.
    """

    def __init__(
        self,
        eps: float = 0.5,
        *,
        min_samples: int = 5,
        metric: str = "euclidean",
        metric_params: dict[str, Any] | None = None,
        algorithm: str = "auto",
        leaf_size: int = 30,
        p: float | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.eps = eps
        self.min_samples = min_samples
        self.metric = metric
        self.metric_params = metric_params
        self.algorithm = algorithm
        self.leaf_size = leaf_size
        self.p = p
        self.n_jobs = n_jobs

    def fit(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        """Cluster the rows of `X`. `y` is ignored."""
        # What a sparse matrix of distances leaves out is not 0, so it must stay sparse.
        is_dense = type(X) is np.ndarray
        samples = (
            dense_samples(self, X) if is_dense else validate_data(self, X, accept_sparse="csr")
        )
        options = {name: getattr(self, name) for name in PARAMETERS}
        core, self.labels_ = dbscan(samples, sample_weight=sample_weight, **options)
        self.core_sample_indices_ = core
        self.components_ = samples[core] if len(core) else np.empty((0, samples.shape[1]))
        return self

    def fit_predict(
        self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None
    ) -> Any:
        return self.fit(X, sample_weight=sample_weight).labels_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = tags.input_tags.positive_only = self.metric == "precomputed"
        tags.input_tags.sparse = True
        return tags


PARAMETERS = tuple(DBSCAN().get_params())
"""Found once, since asking takes a good part of a small fit."""
