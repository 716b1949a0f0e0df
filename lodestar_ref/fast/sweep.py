"""The distances from each sample in turn to those before it, in linear memory.

A port can measure each pair when it needs it. Here several rows are measured at once, a tile of
columns at a time, so that each tile is read from memory once for all of them.
"""

from typing import NamedTuple

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import COSINE, PRECOMPUTED, measure
from lodestar_ref.common.norms import unit_rows
from lodestar_ref.fast.layout import TILE

ROWS = 16


class Sweep(NamedTuple):
    metric: int
    samples: Floats
    order: Ints
    """The sample at each position."""
    reach: Ints
    """By position, how many of the first positions it is measured against. Never decreases."""
    tiles: Floats
    rows: Floats


def new_sweep(samples: Floats, metric: int, order: Ints, reach: Ints) -> Sweep:
    n = len(order)
    if metric == COSINE:
        # `metric.cosine` wants each length as a last feature.
        samples = np.column_stack([unit_rows(samples), np.ones(len(samples))])
    width, features = min(n, TILE), 0 if metric == PRECOMPUTED else samples.shape[1]
    count = -(-n // width)
    padded = samples[np.resize(order, count * width), :features]
    tiles = padded.reshape(count, width, features).transpose(0, 2, 1).copy()
    return Sweep(metric, samples, order, reach, tiles, np.empty((ROWS, n)))


def row_at(sweep: Sweep, position: int) -> Floats:
    """By position, the distances from the sample at `position`. Ask for 0, 1, 2... in turn."""
    if position % ROWS == 0:
        measure_rows(sweep, position, min(position + ROWS, len(sweep.order)))
    return sweep.rows[position % ROWS, : sweep.reach[position]]


def measure_rows(sweep: Sweep, first: int, stop: int) -> None:
    metric, samples, order, reach, tiles, rows = sweep
    for start in range(0, reach[stop - 1], TILE):
        tile, end = tiles[start // TILE], min(start + TILE, reach[stop - 1])
        for position in range(first, stop):
            point, out = samples[order[position]], rows[position - first][start:end]
            if metric == PRECOMPUTED:
                for c in range(len(out)):
                    out[c] = point[order[start + c]]
            else:
                measure(metric, point, tile, out)
