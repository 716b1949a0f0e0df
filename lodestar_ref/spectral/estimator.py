"""The reference as a scikit-learn estimator."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClusterMixin

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.estimator import dense_samples
from lodestar_ref.neighbors.sparse import kneighbors_graph
from lodestar_ref.spectral.clustering import affinity_matrix, spectral_clustering


class SpectralClustering(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Takes the parameters of `sklearn.cluster.SpectralClustering` and sets its attributes.

    `affinity` is "rbf", "precomputed", "nearest_neighbors" or a function of two samples, so
    `degree` and `coef0` have no effect. For another kind, compute the matrix and pass it.
    """

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        eigen_solver: str | None = None,
        n_components: int | None = None,
        random_state: Any = None,
        n_init: int = 10,
        gamma: float = 1.0,
        affinity: str | Callable[..., float] = "rbf",
        n_neighbors: int = 10,
        eigen_tol: float | str = "auto",
        assign_labels: str = "kmeans",
        degree: float = 3,
        coef0: float = 1,
        kernel_params: dict[str, Any] | None = None,
        n_jobs: int | None = None,
        verbose: bool = False,
    ) -> None:
        self.n_clusters = n_clusters
        self.eigen_solver = eigen_solver
        self.n_components = n_components
        self.random_state = random_state
        self.n_init = n_init
        self.gamma = gamma
        self.affinity = affinity
        self.n_neighbors = n_neighbors
        self.eigen_tol = eigen_tol
        self.assign_labels = assign_labels
        self.degree = degree
        self.coef0 = coef0
        self.kernel_params = kernel_params
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Cluster the rows of `X`. `y` is ignored."""
        self.affinity_matrix_ = self._affinities(dense_samples(self, X, least=2))
        self.labels_ = spectral_clustering(
            self.affinity_matrix_,
            n_clusters=self.n_clusters,
            n_components=self.n_components,
            eigen_solver=self.eigen_solver,
            random_state=self.random_state,
            n_init=self.n_init,
            assign_labels=self.assign_labels,
            verbose=self.verbose,
        )
        return self

    def _affinities(self, samples: Floats) -> Any:
        if self.affinity == "nearest_neighbors":
            graph = kneighbors_graph(samples, self.n_neighbors, include_self=True)
            return (graph + graph.T) / 2
        if callable(self.affinity):
            options = self.kernel_params or {}
            return np.array([[self.affinity(a, b, **options) for b in samples] for a in samples])
        return affinity_matrix(samples, self.affinity, self.gamma)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.pairwise = self.affinity == "precomputed"
        return tags
