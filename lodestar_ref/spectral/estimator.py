"""The reference as a scikit-learn estimator."""

from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import Any, Self

from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.metrics import pairwise_kernels

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.estimator import dense_samples, parameters_of, with_parameters
from lodestar_ref.neighbors.sparse import kneighbors_graph
from lodestar_ref.spectral.clustering import AFFINITIES, affinity_matrix, spectral_clustering


@with_parameters
class SpectralClustering(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Takes the parameters of `sklearn.cluster.SpectralClustering` and sets its attributes.

    Only the affinities "rbf", "precomputed" and "nearest_neighbors" are the reference's own.
    """

    n_clusters: int = 8
    _: KW_ONLY
    eigen_solver: str | None = None
    n_components: int | None = None
    random_state: Any = None
    n_init: int = 10
    gamma: float = 1.0
    affinity: str | Callable[..., float] = "rbf"
    n_neighbors: int = 10
    eigen_tol: float | str = "auto"
    assign_labels: str = "kmeans"
    degree: float = 3
    coef0: float = 1
    kernel_params: dict[str, Any] | None = None
    n_jobs: int | None = None
    verbose: bool = False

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
        if self.affinity in AFFINITIES:
            return affinity_matrix(samples, str(self.affinity), self.gamma)
        if self.affinity == "precomputed_nearest_neighbors":
            raise ValueError(f"{self.affinity} is not supported; pass a graph as 'precomputed'")
        named = {} if callable(self.affinity) else parameters_of(self, "gamma", "degree", "coef0")
        options = (self.kernel_params or {}) | named
        return pairwise_kernels(samples, metric=self.affinity, filter_params=True, **options)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.pairwise = self.affinity == "precomputed"
        return tags
