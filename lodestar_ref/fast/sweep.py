"""A sweep for compiled code. Several rows are measured at once, a tile of columns at a time, so that
each tile is read from memory once for all of them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from lodestar_ref.common import sweep as plain
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import PRECOMPUTED, measure
from lodestar_ref.fast.calls import with_stand_ins
from lodestar_ref.fast.compiler import compiled, worth_compiling
from lodestar_ref.fast.scan import TILE

ROWS = 16


class TiledSweep(NamedTuple):
    metric: int
    points: Floats
    order: Ints
    reach: Ints
    tiles: Floats
    rows: Floats


def on_tiles(step: Callable[..., Any]) -> Callable[..., Any]:
    """The variant of a step that takes a sweep first. It is told the step's own `seconds`."""
    kernel = with_stand_ins(step, {plain.row_at: row_at})

    def variant(sweep: plain.Sweep, *arguments: Any, seconds: float) -> Any:
        features = 1 if sweep.metric == PRECOMPUTED else sweep.points.shape[1]
        seconds += features * (3e-6 * len(sweep.order) + 3e-9 * int(sweep.reach.sum()))
        if not worth_compiling(kernel, seconds):
            return NotImplemented
        return compiled(kernel)(tiled(sweep), *arguments)

    return variant


def tiled(sweep: plain.Sweep) -> TiledSweep:
    n = len(sweep.order)
    width, features = min(n, TILE), 0 if sweep.metric == PRECOMPUTED else sweep.points.shape[1]
    count = -(-n // width)
    padded = sweep.points[np.resize(sweep.order, count * width), :features]
    tiles = padded.reshape(count, width, features).transpose(0, 2, 1).copy()
    return TiledSweep(*sweep, tiles, np.empty((ROWS, n)))


def row_at(sweep: TiledSweep, position: int) -> Floats:
    if position % ROWS == 0:
        measure_rows(sweep, position, min(position + ROWS, len(sweep.order)))
    return sweep.rows[position % ROWS, : sweep.reach[position]]


def measure_rows(sweep: TiledSweep, first: int, stop: int) -> None:
    metric, points, order, reach, tiles, rows = sweep
    for start in range(0, reach[stop - 1], TILE):
        tile, end = tiles[start // TILE], min(start + TILE, reach[stop - 1])
        for position in range(first, stop):
            point, out = points[order[position]], rows[position - first][start:end]
            if metric == PRECOMPUTED:
                for c in range(len(out)):
                    out[c] = point[order[start + c]]
            else:
                measure(metric, point, tile, out)
