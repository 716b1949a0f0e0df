"""The reference as a scikit-learn estimator."""

import warnings
from dataclasses import KW_ONLY
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_array, check_is_fitted, check_memory, validate_data

from lodestar_ref.agglomerative.clustering import Clustering, agglomerate, build_tree, cut_tree
from lodestar_ref.agglomerative.dendrogram import linkage_matrix
from lodestar_ref.agglomerative.graph.bridges import components
from lodestar_ref.agglomerative.validation import check_cut, check_full_tree
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.estimator import parameters_of, with_parameters


def matrix_edges(connectivity: Any, n: int) -> Ints:
    """The non-zero cells of the matrix plus its transpose. Their values mean nothing more."""
    matrix = check_array(connectivity, accept_sparse="csr", input_name="connectivity")
    if matrix.shape != (n, n):
        raise ValueError(f"connectivity must be {n} by {n}, got shape {matrix.shape}")
    return np.column_stack((matrix + matrix.T).nonzero()).astype(np.int64)


@with_parameters
class AgglomerativeClustering(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Takes the parameters of `sklearn.cluster.AgglomerativeClustering` and sets its attributes.

    `metric` must be a supported name.
    """

    n_clusters: int | None = 2
    _: KW_ONLY
    metric: str = "euclidean"
    memory: Any = None
    connectivity: Any = None
    compute_full_tree: bool | str = "auto"
    linkage: str = "ward"
    distance_threshold: float | None = None
    compute_distances: bool = False

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        """Cluster the rows of `X`. `y` is ignored."""
        samples = validate_data(self, X, ensure_min_samples=2)
        check_cut(len(samples), self.n_clusters, self.distance_threshold)
        check_full_tree(self.compute_full_tree, self.distance_threshold)
        if not isinstance(self.compute_distances, bool | np.bool_):
            raise ValueError(
                f"compute_distances must be True or False, got {self.compute_distances!r}"
            )
        result, self.n_connected_components_ = self._cluster(samples)
        self.children_, self._heights, self.labels_, self.n_clusters_ = result
        self.n_leaves_ = len(samples)
        if self.compute_distances or self.distance_threshold is not None:
            self.distances_ = self._heights
        elif hasattr(self, "distances_"):
            del self.distances_
        return self

    def linkage_matrix(self) -> Floats:
        """The fitted tree for SciPy's `dendrogram`, with or without `compute_distances`."""
        check_is_fitted(self, "children_")
        if len(self.children_) < self.n_leaves_ - 1:
            raise ValueError("the fit stopped early; set compute_full_tree=True for the whole tree")
        return linkage_matrix(self.children_, self._heights)

    def _cluster(self, samples: Floats) -> tuple[Clustering, int]:
        """The result, and the number of components that the graph had as given."""
        cached, n = check_memory(self.memory).cache, len(samples)
        cut = parameters_of(self, "n_clusters", "distance_threshold")
        if self.connectivity is None:
            return cut_tree(cached(build_tree)(samples, self.linkage, metric=self.metric), **cut), 1
        given = self.connectivity(samples) if callable(self.connectivity) else self.connectivity
        edges = matrix_edges(given, n)
        result = cached(agglomerate)(
            samples,
            self.linkage,
            metric=self.metric,
            connectivity=edges,
            compute_full_tree=self.compute_full_tree,
            **cut,
        )
        count = int(components(edges, n).max()) + 1
        if count > 1:
            warnings.warn(
                f"connectivity has {count} connected components; every two were bridged at their "
                "nearest samples",
                stacklevel=3,
            )
        return result, count

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.metric == "precomputed"
        return tags
