"""Ward's heights to the bit, once the merges are known, in linear memory.

The height at which two clusters merge depends only on the distances from the samples of one to those
of the other, updated through the merges within both, in the order made. So take the samples of one
side as rows, depth first: a row passes through the other side's merges until its own turn comes.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from lodestar_ref.agglomerative.linkage import WARD, ward
from lodestar_ref.agglomerative.matrix import update_row
from lodestar_ref.agglomerative.tree import number_nodes
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import euclidean
from lodestar_ref.fast.compiler import compiled
from lodestar_ref.fast.scan import TILE
from lodestar_ref.fast.threads import in_threads

WORTH_THREADS = 2**19
"""In pairs of samples across one merge."""
SUBTREES = 8


class Dendrogram(NamedTuple):
    """Merge k makes node n + k. The samples under a node are in consecutive places."""

    samples: Floats
    children: Ints
    """By merge, the larger first, so that few rows wait at a time."""
    parent: Ints
    """By node, the merge that takes it in."""
    size: Ints
    start: Ints
    """By node, its first place."""
    at: Ints
    """By place: the sample there, and the merge that joins it to the next place."""
    heights: Floats


class Columns(NamedTuple):
    """One side of a merge. A cluster within it has the column of its first place."""

    tiles: Floats
    merges: Ints
    """Those within it, in the order made."""
    pairs: Ints
    terms: Floats
    """For each of them: the two columns; the height and the two sizes."""


def lay_out(samples: Floats, pairs: Ints) -> Dendrogram:
    n = len(samples)
    children = number_nodes(pairs, np.arange(n - 1), False)
    size, parent = np.ones(2 * n - 1, np.int64), np.zeros(2 * n - 1, np.int64)
    for k in range(n - 1):
        x, y = children[k, 0], children[k, 1]
        if size[x] < size[y]:
            children[k, 0], children[k, 1] = y, x
        size[n + k], parent[x], parent[y] = size[x] + size[y], k, k
    start, at = np.zeros(2 * n - 1, np.int64), np.zeros((2, n), np.int64)
    for k in range(n - 2, -1, -1):
        x, y = children[k, 0], children[k, 1]
        start[x], start[y] = start[n + k], start[n + k] + size[x]
        at[1, start[y] - 1] = k
    for i in range(n):
        at[0, start[i]] = i
    return Dendrogram(samples, children, parent, size, start, at, np.empty(n - 1))


def columns_of(tree: Dendrogram, node: int) -> Columns:
    first, width, features = tree.start[node], tree.size[node], tree.samples.shape[1]
    tiles = np.empty((-(-width // TILE), features, min(width, TILE)))
    for c in range(width):
        for f in range(features):
            tiles[c // TILE, f, c % TILE] = tree.samples[tree.at[0, first + c], f]
    merges = np.sort(tree.at[1][first : first + width - 1])
    pairs, terms = np.empty((width - 1, 2), np.int64), np.empty((width - 1, 3))
    for m in range(width - 1):
        x, y = tree.children[merges[m], 0], tree.children[merges[m], 1]
        pairs[m, 0], pairs[m, 1] = tree.start[x] - first, tree.start[y] - first
        terms[m, 0], terms[m, 1], terms[m, 2] = tree.heights[merges[m]], tree.size[x], tree.size[y]
    return Columns(tiles, merges, pairs, terms)


def advance(tree: Dendrogram, columns: Columns, node: int, row: Floats, sizes: Floats) -> None:
    """Take a node's row through the columns' merges between its own making and its parent's."""
    first = np.searchsorted(columns.merges, node - len(tree.samples))
    stop = np.searchsorted(columns.merges, tree.parent[node])
    pairs, terms, n_i = columns.pairs[first:stop], columns.terms[first:stop], float(tree.size[node])
    for m in range(len(pairs)):
        x, y = np.uint64(pairs[m, 0]), np.uint64(pairs[m, 1])  # Unsigned needs no test for -1.
        row[x] = ward(row[x], row[y], terms[m, 0], terms[m, 1], terms[m, 2], n_i)
        sizes[x] = terms[m, 1] + terms[m, 2]


def join(tree: Dendrogram, k: int, first: Floats, second: Floats, sizes: Floats) -> None:
    """`first` becomes the row of merge k. Ward's update gives the same bits with x and y swapped."""
    n_first, n_second = float(tree.size[tree.children[k, 0]]), float(tree.size[tree.children[k, 1]])
    update_row(WARD, second, first, tree.heights[k], n_second, n_first, sizes)


def row_of(tree: Dendrogram, columns: Columns, top: int) -> tuple[Floats, Floats]:
    """The distances from node `top` to the columns, and their sizes, just before it is merged."""
    shape = 2 + int(np.log2(tree.size[top])), len(columns.merges) + 1
    rows, sizes, depth = np.empty(shape), np.empty(shape), 0
    for place in range(tree.start[top], tree.start[top] + tree.size[top]):
        node, row, ones = tree.at[0, place], rows[depth], sizes[depth]
        for c in range(len(row)):
            row[c], ones[c] = 0.0, 1.0
        for c in range(0, len(row), TILE):
            euclidean(tree.samples[node], columns.tiles[c // TILE], row[c : c + TILE])
        while True:
            advance(tree, columns, node, rows[depth], sizes[depth])
            k = tree.parent[node]
            if node == top or node == tree.children[k, 0]:
                break
            node, depth = len(tree.samples) + k, depth - 1
            join(tree, k, rows[depth], rows[depth + 1], sizes[depth])
        depth += 1
    return rows[0], sizes[0]


def fill_heights(tree: Dendrogram, first: int, stop: int) -> None:
    for k in range(first, stop):
        larger, smaller = tree.children[k, 0], tree.children[k, 1]
        tree.heights[k] = row_of(tree, columns_of(tree, larger), smaller)[0][0]


def height_in_threads(tree: Dendrogram, k: int) -> float:
    """The rows of a few subtrees are made side by side, and then joined."""
    n, (larger, smaller) = len(tree.samples), tree.children[k].tolist()
    columns, tops, joins = compiled(columns_of)(tree, larger), [smaller], []
    while len(tops) < SUBTREES and tops[0] >= n:
        joins.append(tops[0])
        tops = sorted(tops[1:] + tree.children[tops[0] - n].tolist(), key=lambda t: -tree.size[t])
    rows = dict(zip(tops, in_threads(partial(compiled(row_of), tree, columns), tops), strict=True))
    for node in sorted(joins):
        (row, sizes), (second, _) = (rows.pop(child) for child in tree.children[node - n])
        compiled(join)(tree, node - n, row, second, sizes)
        compiled(advance)(tree, columns, node, row, sizes)
        rows[node] = row, sizes
    return float(rows[smaller][0][0])


def ward_heights(samples: Floats, pairs: Ints) -> Floats:
    tree = compiled(lay_out)(samples, pairs)
    sizes = tree.size[tree.children]
    done = 0
    for k in np.flatnonzero((sizes.prod(axis=1) > WORTH_THREADS) & (sizes[:, 1] > TILE)).tolist():
        compiled(fill_heights)(tree, done, k)
        tree.heights[k], done = height_in_threads(tree, k), k + 1
    compiled(fill_heights)(tree, done, len(pairs))
    return tree.heights
