"""Nearest neighbours where a tree prunes little, as with many features.

As in `pairs.py`, a product in single precision rules out most pairs, and the rest are measured.
"""

from math import sqrt

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import EUCLIDEAN
from lodestar_ref.common.space import Space
from lodestar_ref.fast.compiler import compiled, worth_compiling
from lodestar_ref.fast.scan import lowest_bit
from lodestar_ref.fast.spatial.blocks import seconds_for_all_pairs
from lodestar_ref.fast.spatial.pairs import COLUMNS, ROWS, Singles, screen_factors
from lodestar_ref.fast.spatial.search import with_gap
from lodestar_ref.fast.spatial.sorted_rows import FAR, insert, precedes
from lodestar_ref.fast.spatial.tree import GONE, WIDTH, Tree, node_of
from lodestar_ref.fast.threads import products_in_threads

FEWEST_FEATURES = 10
PROBES = 8
VISITED_SHARE = 0.2
"""A search that visits more of the leaves is slower than screening every pair."""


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

    def search(row: int) -> None:
        mine = left[row : row + ROWS].T.copy()
        for column in range(0, n, COLUMNS):
            products = right[column : column + COLUMNS] @ mine
            compiled(take_nearer)(products, row, column, samples, scale, include_self, found, apart)

    search(0)  # Alone, since it may compile.
    products_in_threads(search, range(ROWS, n, ROWS))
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
    """`products[r, c]` is that of samples `column + r` and `row + c`."""
    last, (height, width) = found.shape[1] - 1, products.shape
    floors, passes = np.empty(width, np.float32), np.zeros(ROWS, np.uint8)
    eights = passes.view(np.int64)  # Most are zero, and are passed over together.
    for c in range(width):
        floors[c] = _least_product(apart[row + c, last], scale)
    for j in range(column, column + height):
        for c in range(width):
            passes[c] = products[np.uint64(j - column), c] >= floors[c]
        busy = 0
        for eight in range(len(eights)):
            busy |= (eights[eight] != 0) << eight
        while busy:
            first, busy, near = 8 * lowest_bit(busy), busy & (busy - 1), 0
            for c in range(8):
                near |= passes[np.uint64(first + c)] << c
            while near:
                i, near = row + first + lowest_bit(near), near & (near - 1)
                length = _distance(samples, i, j)
                if (include_self or i != j) and precedes(length, j, apart[i, last], found[i, last]):
                    insert(found, apart, i, last, j, length)
                    floors[i - row] = _least_product(apart[i, last], scale)


def _least_product(length: float, scale: float) -> np.float32:
    """Of a pair that is no farther apart, with room for rounding to single precision."""
    reach = min(length / scale, 1e15)
    return np.float32(-0.500001 * reach * reach)


def _distance(samples: Floats, i: int, j: int) -> float:
    total = 0.0
    for f in range(samples.shape[1]):
        total = with_gap(EUCLIDEAN, total, samples[i, f] - samples[j, f])
    return sqrt(total)
