"""DBSCAN as a scikit-learn estimator."""

from dataclasses import KW_ONLY
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import validate_data

from lodestar_ref.common.estimator import dense_samples, parameters_of, with_parameters
from lodestar_ref.dbscan.function import dbscan


@with_parameters
class DBSCAN(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Takes the parameters of `sklearn.cluster.DBSCAN` and sets its attributes.

    It computes in doubles whatever the input's type, and `metric` must be a supported name.
    """

    eps: float = 0.5
    _: KW_ONLY
    min_samples: int = 5
    metric: str = "euclidean"
    metric_params: dict[str, Any] | None = None
    algorithm: str = "auto"
    leaf_size: int = 30
    p: float | None = None
    n_jobs: int | None = None

    def fit(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        """Cluster the rows of `X`. `y` is ignored."""
        # What a sparse matrix of distances leaves out is not 0, so it must stay sparse.
        is_dense = type(X) is np.ndarray
        samples = (
            dense_samples(self, X) if is_dense else validate_data(self, X, accept_sparse="csr")
        )
        options = parameters_of(self, *PARAMETERS)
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
