"""scikit-learn's agglomerative clustering, to the bit. Start reading at `clustering.py`."""

from lodestar_ref.clustering import Clustering, agglomerate, build_tree, cut_tree
from lodestar_ref.scores.pairs import adjusted_rand_score, fowlkes_mallows_score, rand_score
from lodestar_ref.tree import Tree

__all__ = [
    "Clustering",
    "Tree",
    "adjusted_rand_score",
    "agglomerate",
    "build_tree",
    "cut_tree",
    "fowlkes_mallows_score",
    "rand_score",
]
