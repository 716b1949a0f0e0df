"""Which clusters ward merges, found from their centroids alone, in linear memory.

Centroids round otherwise than ward's update, so they choose only where no rounding could matter. At
the first near tie this gives up. It finds no heights: `heights.py` does that.
"""

from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from lodestar_ref.agglomerative.matrix import first_occupied
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import squared_euclidean
from lodestar_ref.fast.scan import TILE, borrowed

EPSILON = 2.0**-52
LOWEST, NEAREST, GAVE_UP = range(3)


class Centroids(NamedTuple):
    """A tile holds clusters that lie close together, in its first `filled` columns."""

    sizes: Floats
    """By slot."""
    column_of: Ints
    slot_at: Ints
    reciprocals: Floats
    """Of the sizes, by column."""
    tiles: Floats
    filled: Ints
    low: Floats
    high: Floats
    """By feature and tile, the corners of a box around its centroids."""
    scratch: Floats
    drift: float
    """The most that rounding can change the gap between two centroids."""
    state: Ints


def new_centroids(samples: Floats) -> Centroids | None:
    """None at a scale where squares could overflow or underflow."""
    n, features = samples.shape
    shifted = samples - samples[0]
    extent = float(np.abs(shifted).max())
    if not 1e-100 < extent < 1e100:
        return None
    order, starts = in_boxes(shifted, np.arange(n)), np.arange(0, n, TILE)
    points = shifted[order]
    return Centroids(
        sizes=np.ones(n),
        column_of=order.argsort(),
        slot_at=order,
        reciprocals=np.ones(n),
        tiles=np.resize(points, (len(starts), TILE, features)).transpose(0, 2, 1).copy(),
        filled=np.minimum(n - starts, TILE),
        low=np.minimum.reduceat(points, starts).T.copy(),
        high=np.maximum.reduceat(points, starts).T.copy(),
        scratch=np.empty((3, max(features, len(starts), TILE))),
        drift=8 * EPSILON * n * extent * sqrt(features),
        state=np.zeros(3, np.int64),
    )


def in_boxes(points: Floats, members: Ints) -> Ints:
    """Halved along the widest feature, again and again, down to whole tiles."""
    if len(members) <= TILE:
        return members
    half, own = -(-len(members) // (2 * TILE)) * TILE, points[members].T.copy()
    members = members[own[np.ptp(own, axis=1).argmax()].argpartition(half)]
    return np.concatenate([in_boxes(points, members[:half]), in_boxes(points, members[half:])])


def is_clear_lead(centroids: Centroids, size: float, least: float, second: float) -> bool:
    """Whether ward's update must rank two halved squares from a cluster of `size` the same way.

    Times the sum of its two sizes, a squared distance is updated by adding and subtracting alone, so
    errors add up and are not amplified. A pair of samples passes through at most n updates of about
    10 roundings, and what cancels is at most 4 * size times the result.
    """
    roundings: int = 10 * len(centroids.sizes) + centroids.tiles.shape[1]
    relative = 4 * EPSILON * roundings * (1 + 4 * size)
    return sqrt(second) * (1 - relative) > sqrt(least) + 2 * sqrt(size) * centroids.drift


def gaps_to_boxes(point: Floats, low: Floats, high: Floats, squares: Floats) -> None:
    for t in range(len(squares)):
        squares[t] = 0.0
    for f in range(len(point)):
        for t in range(len(squares)):
            squares[t] += max(low[f, t] - point[f], point[f] - high[f, t], 0.0) ** 2


def nearest_slot(centroids: Centroids, slot: int) -> int:
    if centroids.state[GAVE_UP]:  # The chain runs out quickly, on answers that nobody reads.
        after = lowest_slot(centroids) + 1
        return after + first_occupied(centroids.sizes[after:]) if slot < after else after - 1
    column, tiles = centroids.column_of[slot], borrowed(centroids.tiles)
    scratch, reciprocals = borrowed(centroids.scratch), borrowed(centroids.reciprocals)
    point, to_box, own = scratch[0][: tiles.shape[1]], scratch[1][: len(tiles)], reciprocals[column]
    for f in range(len(point)):
        point[f] = tiles[column // TILE, f, column % TILE]
    gaps_to_boxes(point, centroids.low, centroids.high, to_box)
    nearest, least, second = column, inf, inf
    for turn in range(len(tiles)):
        t = column // TILE if turn == 0 else turn - (turn <= column // TILE)  # Its own tile first.
        if to_box[t] > second * (own + 1.0):
            continue
        squares, others = scratch[2][: centroids.filled[t]], reciprocals[t * TILE :]
        for j in range(len(squares)):
            squares[j] = 0.0
        squared_euclidean(point, tiles[t], squares)
        contenders = 0
        for j in range(len(squares)):
            squares[j] /= own + others[j]
            contenders += squares[j] < second
        for j in range(len(squares) if contenders else 0):
            if squares[j] < second and t * TILE + j != column:
                second = max(least, squares[j])
                if squares[j] < least:
                    nearest, least = t * TILE + j, squares[j]
    centroids.state[GAVE_UP] = not is_clear_lead(centroids, centroids.sizes[slot], least, second)
    centroids.state[NEAREST] = centroids.slot_at[nearest]
    return int(centroids.state[NEAREST])


def distance(centroids: Centroids, slot: int, other: int) -> float:
    """Good only for what the chain asks: whether `other` is as near as the one just found."""
    return 0.0 if centroids.state[GAVE_UP] or other == centroids.state[NEAREST] else inf


def lowest_slot(centroids: Centroids) -> int:
    centroids.state[LOWEST] += first_occupied(centroids.sizes[centroids.state[LOWEST] :])
    return int(centroids.state[LOWEST])


def merge(centroids: Centroids, linkage: int, x: int, y: int, kept: int) -> None:
    """The last cluster in the emptied one's tile takes over its column."""
    sizes, tiles, emptied = centroids.sizes, centroids.tiles, x + y - kept
    stays, goes, size = centroids.column_of[kept], centroids.column_of[emptied], sizes[x] + sizes[y]
    t, j, u = stays // TILE, stays % TILE, goes // TILE
    centroids.filled[u] -= 1
    last = u * TILE + centroids.filled[u]
    for f in range(tiles.shape[1]):
        tiles[t, f, j] += (tiles[u, f, goes % TILE] - tiles[t, f, j]) * (sizes[emptied] / size)
        centroids.low[f, t] = min(centroids.low[f, t], tiles[t, f, j])
        centroids.high[f, t] = max(centroids.high[f, t], tiles[t, f, j])
        tiles[u, f, goes % TILE] = tiles[u, f, last % TILE]
    sizes[kept], sizes[emptied], centroids.reciprocals[stays] = size, 0.0, 1 / size
    centroids.reciprocals[goes] = centroids.reciprocals[last]
    centroids.slot_at[goes] = centroids.slot_at[last]
    centroids.column_of[centroids.slot_at[goes]] = goes
