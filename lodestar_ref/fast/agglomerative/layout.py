"""Where everything in the table of distances lies, within one block of memory.

A cluster's row is in one *place*. The first few places are plain working rows. The rest are the
store, in which 8 rows share each page, so that reading a column touches an eighth as many pages.
"""

from typing import NamedTuple

import numpy as np

from lodestar_ref.agglomerative.linkage import SINGLE
from lodestar_ref.common.arrays import NONE, Floats, Ints
from lodestar_ref.common.metric import COSINE, PRECOMPUTED, metric_points
from lodestar_ref.fast.memory import allocate
from lodestar_ref.fast.scan import TILE, borrowed

WORKING = 8
"""Rows kept ready for use. At least 2, the sides of a merge."""
SHARING, PIECE = 8, 72
"""The store interleaves 8 rows in pieces of 72 columns: an odd count of cache lines, so that one
column spreads over all of a cache."""
SPARE = 8
BLOCK = SPARE + SHARING * PIECE
"""Each 8 pieces follow a spare cache line, which holds no distance. `paging.py` writes to its start."""
REACH = 1
"""Where in the first spare line it says how many doubles of the store have ever been used."""
SQUEEZE_AT = 5
"""The store never grows while more than one column in this many is empty."""

# Positions in Table.counts.
WIDTH, MERGES, SQUEEZED, PLACES, VACANT_COUNT, CLOCK = range(6)
# Rows of Table.records.
SLOT_AT, COLUMN_OF, PLACE_OF, OWNER, BORN, SEEN, USED, EMPTIED, VACANT, START, SCRATCH = range(11)
RECORD_KINDS = 11


class Table(NamedTuple):
    metric: int
    samples: Floats
    tiles: Floats
    """The samples by column: `tiles[c // TILE, f, c % TILE]` is feature `f` of column `c`."""
    point: Floats
    """The sample being measured from."""
    sizes: Floats
    """By column; 0 once emptied."""
    working: Floats
    store: Floats
    counts: Ints
    records: Ints
    """
    SLOT_AT, COLUMN_OF: from column to slot and back.
    PLACE_OF, OWNER: from slot to place, and from place to column; NONE if there is none.
    BORN: by place, the count of merges when its cluster was made; 0 for a lone sample or none.
    SEEN: by place, the count of merges when its row last caught up.
    USED: by working place, when it was last read.
    EMPTIED: by merge, the column that it emptied.
    VACANT: a stack of the store's unused places.
    START: by place in the store, where its first piece is.
    """


def padded(width: int) -> int:
    """Whole pieces, so that every row starts on a cache line."""
    return -(-width // PIECE) * PIECE


def stored_start(place: int, width: int) -> int:
    row = place - WORKING
    return row // SHARING * (padded(width) // PIECE) * BLOCK + SPARE + row % SHARING * PIECE


def stored_offset(column: int) -> int:
    return column // PIECE * BLOCK + column % PIECE


def tile_shape(n: int, features: int, metric: int) -> tuple[int, int, int]:
    features = 0 if metric == PRECOMPUTED else features + (metric == COSINE)
    return -(-n // TILE), features, min(padded(n), TILE)


def doubles_before_store(n: int, features: int, metric: int) -> int:
    count, features, width = tile_shape(n, features, metric)
    return (
        PIECE
        + count * features * width
        + padded(features)
        + (1 + WORKING) * padded(n)
        + padded(RECORD_KINDS * (n + WORKING))
    )


def doubles_in_store(n: int, linkage: int) -> int:
    """The worst case. Pages that a fit never touches cost nothing.

    When the store grows with rows w wide, at most n - w + w / SQUEEZE_AT merges have been made, each
    of which left at most one more row. The product peaks at about 0.31 n². Single linkage stores none.
    """
    if linkage == SINGLE:
        return SPARE
    cells = (n + SHARING + PIECE) ** 2 * SQUEEZE_AT // (4 * (SQUEEZE_AT - 1))
    return (cells // (SHARING * PIECE) + 2) * BLOCK


def reserve_workspace(samples: Floats, metric: int, linkage: int) -> Floats:
    n, features = samples.shape
    doubles = doubles_before_store(n, features, metric) + doubles_in_store(n, linkage)
    return allocate(doubles, f"{n:,} samples", "single linkage needs far less")


def store_in(workspace: Floats, samples: Floats, metric: int) -> Floats:
    """The end of the workspace, from the start of a cache line."""
    n, features = samples.shape
    return workspace[
        doubles_before_store(n, features, metric) - int(workspace.ctypes.data) % 64 // 8 :
    ]


def new_table(samples: Floats, metric: int, workspace: Floats) -> Table:
    """The caller keeps `samples` and `workspace` alive."""
    n, workspace = len(samples), borrowed(workspace)
    count, features, width = tile_shape(n, samples.shape[1], metric)
    at = (64 - int(workspace.ctypes.data) % 64) // 8
    counts, at = workspace[at : at + 8].view(np.int64), at + 8
    tiles = workspace[at : at + count * features * width].reshape(count, features, width)
    at += tiles.size
    point, at = workspace[at : at + features], at + padded(features)
    size, at = workspace[at : at + n], at + padded(n)
    working = workspace[at : at + WORKING * padded(n)].reshape(WORKING, padded(n))
    at += working.size
    records = (
        workspace[at : at + RECORD_KINDS * (n + WORKING)]
        .view(np.int64)
        .reshape(RECORD_KINDS, n + WORKING)
    )
    points = metric_points(samples, metric)
    for i in range(n):
        records[SLOT_AT, i], records[COLUMN_OF, i], records[PLACE_OF, i], size[i] = i, i, NONE, 1.0
        for f in range(features):
            tiles[i // TILE, f, i % TILE] = points[i, f]
    for place in range(WORKING):
        records[OWNER, place], records[BORN, place], records[USED, place] = NONE, 0, 0
    counts[WIDTH], counts[PLACES] = n, WORKING
    counts[MERGES] = counts[SQUEEZED] = counts[VACANT_COUNT] = counts[CLOCK] = 0
    store = store_in(workspace, samples, metric)
    store[REACH] = 0.0
    return Table(metric, borrowed(samples), tiles, point, size, working, store, counts, records)
