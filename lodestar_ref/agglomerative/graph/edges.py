"""From the edges as given to the graph that is used. An edge is a row [from, to]."""

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Ints
from lodestar_ref.common.variants import faster_in


def as_edges(connectivity: ArrayLike, n: int) -> Ints:
    expected = "connectivity must be a list of [i, j] edges"
    try:
        given = np.asarray(connectivity)
    except ValueError:
        raise ValueError(f"{expected}, got rows of different lengths") from None
    if given.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.int64)
    if given.ndim != 2 or given.shape[1] != 2:
        raise ValueError(f"{expected}, got shape {given.shape}")
    kind = given.dtype.kind
    if kind not in "iuf" or (kind == "f" and (given != np.floor(given)).any()):
        raise ValueError(f"{expected} whose ends are whole numbers from 0 to {n - 1}")
    if given.min() < 0 or given.max() >= n:
        row = ((given < 0) | (given >= n)).any(axis=1).argmax()
        raise ValueError(
            f"connectivity edge {row} is {given[row].tolist()}, but the samples are 0 to {n - 1}"
        )
    return np.array(given, dtype=np.int64, order="C")


def symmetrise(edges: Ints) -> Ints:
    """An edge given in one direction counts in both."""
    return np.concatenate([edges, np.column_stack([edges[:, 1], edges[:, 0]])])


def drop_self_loops(edges: Ints) -> Ints:
    """A cluster cannot merge with itself."""
    return edges.compress(edges[:, 0] != edges[:, 1], axis=0)


@faster_in("agglomerative.sorting")
def sorted_distinct(keys: Ints) -> Ints:
    return np.unique(keys)


def in_matrix_order(edges: Ints, n: int) -> Ints:
    """Each edge once, by its first end and then its second, as a sparse matrix holds them.

    Ties are broken from this order, so the order in which edges were given changes nothing.
    """
    cells = sorted_distinct(edges[:, 0] * n + edges[:, 1])
    rows = cells // n
    return np.column_stack([rows, cells - rows * n])
