"""Nearest neighbours where a tree prunes little, as with many features.

As in `pairs.py`, a product in single precision rules out most pairs, and the rest are measured.
"""

from math import sqrt

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import EUCLIDEAN
from lodestar_ref.common.space import Space
from lodestar_ref.fast.compiler import compiled, worth_compiling
from lodestar_ref.fast.spatial.blocks import seconds_for_all_pairs
from lodestar_ref.fast.spatial.pairs import COLUMNS, ROWS, Singles, screen_factors
from lodestar_ref.fast.spatial.search import with_gap
from lodestar_ref.fast.spatial.sorted_rows import FAR, insert, precedes
from lodestar_ref.fast.spatial.tree import GONE, WIDTH, Tree, node_of

FEWEST_FEATURES = 10
PROBES = 8
VISITED_SHARE = 0.2
"""A search that visits more of the leaves is slower than screening every pair."""
RUN = 64
"""So many products are compared at once."""


def is_quicker_screened(space: Space, tree: Tree, k: int) -> bool:
    samples = space.samples
    if space.metric != EUCLIDEAN or samples.shape[1] < FEWEST_FEATURES or k > WIDTH:
        return False
    boxes, shares = tree.boxes[node_of(tree, 0) :][: len(samples) // WIDTH], []
    for probe in samples[:: len(samples) // PROBES]:
        reach = np.partition(((samples - probe) ** 2).sum(axis=1), k)[k]
        gaps = probe.clip(boxes[:, 0], boxes[:, 1]) - probe
        shares.append(np.mean((gaps * gaps).sum(axis=1) < reach))
    prunes = np.mean(shares) < VISITED_SHARE
    return not prunes and worth_compiling(take_nearer, seconds_for_all_pairs(space) / 10)


def nearest_screened(samples: Floats, k: int, include_self: bool) -> tuple[Ints, Floats]:
    n, samples = len(samples), np.array(samples, order="C")
    left, right, scale = screen_factors(samples, 0.0)
    found, apart = np.full((n, k), GONE), np.full((n, k), FAR)
    for column in range(0, n, COLUMNS):
        others = right[column : column + COLUMNS].T.copy()
        for row in range(0, n, ROWS):
            products = left[row : row + ROWS] @ others
            compiled(take_nearer)(products, row, column, samples, scale, include_self, found, apart)
    return found, apart


def take_nearer(
    products: Singles,
    row: int,
    column: int,
    samples: Floats,
    scale: float,
    include_self: bool,
    found: Ints,
    apart: Floats,
) -> None:
    """`products[0, 0]` is that of samples `row` and `column`."""
    last, width = found.shape[1] - 1, products.shape[1]
    for i in range(row, row + len(products)):
        floor = _least_product(apart[i, last], scale)
        for start in range(0, width, RUN):
            size, any_near = min(RUN, width - start), False
            for j in range(size):
                any_near |= products[np.uint64(i - row), np.uint64(start + j)] >= floor
            for j in range(column + start, column + start + size * any_near):
                if products[i - row, j - column] >= floor and (include_self or i != j):
                    length = _distance(samples, i, j)
                    if precedes(length, j, apart[i, last], found[i, last]):
                        insert(found, apart, i, last, j, length)
                        floor = _least_product(apart[i, last], scale)


def _least_product(length: float, scale: float) -> np.float32:
    """Of a pair that is no farther apart, with room for rounding to single precision."""
    reach = min(length / scale, 1e15)
    return np.float32(-0.500001 * reach * reach)


def _distance(samples: Floats, i: int, j: int) -> float:
    total = 0.0
    for f in range(samples.shape[1]):
        total = with_gap(EUCLIDEAN, total, samples[i, f] - samples[j, f])
    return sqrt(total)
