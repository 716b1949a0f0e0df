"""Where everything in the table of distances lies, within one block of memory.

A cluster's row is in one *place*. The first few places are plain working rows. The rest are the
store, in which 8 rows share each page, so that reading a column touches an eighth as many pages.
"""

from typing import NamedTuple

import numpy as np

from lodestar_ref.common.arrays import NONE, Floats, Ints
from lodestar_ref.common.metric import COSINE, PRECOMPUTED, with_lengths
from lodestar_ref.fast.scan import borrowed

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
TILE = 256
"""Columns measured at a time, so that their running sums stay in the nearest cache."""
SQUEEZE_AT = 5
"""The store never grows while more than one column in this many is empty."""

# Positions in Table.counts.
WIDTH, MERGES, SQUEEZED, PLACES, VACANT_COUNT, CLOCK = range(6)
# Rows of Table.book.
SLOT_AT, COLUMN_OF, PLACE_OF, OWNER, BORN, SEEN, USED, EMPTIED, VACANT, START, SCRATCH = range(11)
BOOK_ROWS = 11


class Table(NamedTuple):
    metric: int
    samples: Floats
    tiles: Floats
    """The samples by column: `tiles[c // TILE, f, c % TILE]` is feature `f` of column `c`."""
    point: Floats
    """The sample being measured from."""
    size: Floats
    """By column; 0 once emptied."""
    working: Floats
    store: Floats
    counts: Ints
    book: Ints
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
        + padded(BOOK_ROWS * (n + WORKING))
    )


def store_in(room: Floats, samples: Floats, metric: int) -> Floats:
    """The end of the room, from the start of a cache line."""
    n, features = samples.shape
    return room[doubles_before_store(n, features, metric) - int(room.ctypes.data) % 64 // 8 :]


def new_table(samples: Floats, metric: int, room: Floats) -> Table:
    """The caller keeps `samples` and `room` alive."""
    n, room = len(samples), borrowed(room)
    count, features, width = tile_shape(n, samples.shape[1], metric)
    at = (64 - int(room.ctypes.data) % 64) // 8
    counts, at = room[at : at + 8].view(np.int64), at + 8
    tiles = room[at : at + count * features * width].reshape(count, features, width)
    at += tiles.size
    point, at = room[at : at + features], at + padded(features)
    size, at = room[at : at + n], at + padded(n)
    working = room[at : at + WORKING * padded(n)].reshape(WORKING, padded(n))
    at += working.size
    book = room[at : at + BOOK_ROWS * (n + WORKING)].view(np.int64).reshape(BOOK_ROWS, n + WORKING)
    points = with_lengths(samples) if metric == COSINE else samples
    for i in range(n):
        book[SLOT_AT, i], book[COLUMN_OF, i], book[PLACE_OF, i], size[i] = i, i, NONE, 1.0
        for f in range(features):
            tiles[i // TILE, f, i % TILE] = points[i, f]
    for place in range(WORKING):
        book[OWNER, place], book[BORN, place], book[USED, place] = NONE, 0, 0
    counts[WIDTH], counts[PLACES] = n, WORKING
    counts[MERGES] = counts[SQUEEZED] = counts[VACANT_COUNT] = counts[CLOCK] = 0
    store = store_in(room, samples, metric)
    store[REACH] = 0.0
    return Table(metric, borrowed(samples), tiles, point, size, working, store, counts, book)
