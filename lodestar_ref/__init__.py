"""scikit-learn's agglomerative clustering, to the bit. Start reading at `clustering.py`."""

from typing import TYPE_CHECKING

from lodestar_ref.clustering import Clustering, agglomerate, build_tree, cut_tree
from lodestar_ref.dendrogram import linkage_matrix
from lodestar_ref.scaling import minmax_scale, standard_scale
from lodestar_ref.scores.centroids import calinski_harabasz_score, davies_bouldin_score
from lodestar_ref.scores.information import (
    adjusted_mutual_info_score,
    completeness_score,
    homogeneity_score,
    mutual_info_score,
    normalized_mutual_info_score,
    v_measure_score,
)
from lodestar_ref.scores.pairs import adjusted_rand_score, fowlkes_mallows_score, rand_score
from lodestar_ref.scores.silhouette import silhouette_score
from lodestar_ref.tree import Tree

if TYPE_CHECKING:
    from lodestar_ref.estimator import AgglomerativeClustering

__all__ = [
    "AgglomerativeClustering",
    "Clustering",
    "Tree",
    "adjusted_mutual_info_score",
    "adjusted_rand_score",
    "agglomerate",
    "build_tree",
    "calinski_harabasz_score",
    "completeness_score",
    "cut_tree",
    "davies_bouldin_score",
    "fowlkes_mallows_score",
    "homogeneity_score",
    "linkage_matrix",
    "minmax_scale",
    "mutual_info_score",
    "normalized_mutual_info_score",
    "rand_score",
    "silhouette_score",
    "standard_scale",
    "v_measure_score",
]


def __getattr__(name: str) -> "type[AgglomerativeClustering]":
    """Load the estimator on first use, because importing scikit-learn takes seconds."""
    if name != "AgglomerativeClustering":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from lodestar_ref.estimator import AgglomerativeClustering

    return AgglomerativeClustering
