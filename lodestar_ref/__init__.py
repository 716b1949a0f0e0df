"""scikit-learn's agglomerative clustering, to the bit. Start reading at `clustering.py`."""

from lodestar_ref.clustering import Clustering, agglomerate, build_tree, cut_tree
from lodestar_ref.tree import Tree

__all__ = ["Clustering", "Tree", "agglomerate", "build_tree", "cut_tree"]
