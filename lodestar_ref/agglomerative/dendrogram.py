"""A tree in the form that SciPy's `dendrogram` and `fcluster` take."""

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats


def linkage_matrix(children: ArrayLike, distances: ArrayLike) -> Floats:
    """A row for each merge: its two nodes, its height, and the number of samples under it."""
    pairs, heights = np.asarray(children), np.asarray(distances, dtype=np.float64)
    if heights.ndim != 1 or pairs.shape != (len(heights), 2):
        raise ValueError(
            f"give two children for each distance, got shapes {pairs.shape} and {heights.shape}"
        )
    n = len(pairs) + 1
    uses_each_node_once = np.array_equal(np.sort(pairs, axis=None), np.arange(2 * n - 2))
    if n < 2 or not uses_each_node_once or (pairs.max(axis=1) >= np.arange(n, 2 * n - 1)).any():
        raise ValueError(
            "children must be a whole tree; with connectivity, set compute_full_tree=True"
        )
    sizes = [1] * n
    for left, right in pairs.astype(np.int64).tolist():
        sizes.append(sizes[left] + sizes[right])
    return np.column_stack([pairs, heights, sizes[n:]])
