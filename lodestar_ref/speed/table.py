"""The distances between all clusters. A port can use a plain n-by-n matrix in its place.

It answers as that matrix would, and holds far less:

- A lone sample's row is measured when it is asked for, and only the last few are kept.
- A merge writes one row and no column. Other rows catch up when they are next read.
- Columns of emptied slots read as infinity, and are squeezed out now and then, keeping their order.
"""

from typing import NamedTuple

import numpy as np

from lodestar_ref.arrays import NONE, Floats, Ints
from lodestar_ref.linkage import merged_distance
from lodestar_ref.metric import COSINE, PRECOMPUTED, given_distance, measure, with_lengths
from lodestar_ref.speed.scan import all_finite, first_minimum

LONE_ROWS = 8
SQUEEZE_AT = 5
"""Squeeze when one column in this many is empty."""
TILE = 256
"""Columns measured at a time, so that their running sums stay in the nearest cache."""

# Positions in Table.counts.
WIDTH, MERGES, SQUEEZED, MERGED_COUNT, FREE_COUNT, MEASURED = range(6)
# Rows of Table.index.
SLOT_AT, COLUMN_OF, ROW_OF, BORN, SEEN, MERGED, EMPTIED, FREE, LONE = range(9)


class Table(NamedTuple):
    metric: int
    samples: Floats
    tiles: Floats
    """The samples by column: `tiles[c // TILE, f, c % TILE]` is feature `f` of column `c`."""
    size: Floats
    """By column; 0 once emptied."""
    room: Floats
    """The stored rows, end to end."""
    counts: Ints
    index: Ints  # type: ignore[assignment]
    """
    SLOT_AT, COLUMN_OF: from column to slot and back.
    ROW_OF: by slot, its row in `room`.
    BORN, SEEN: by slot, the count of merges when it was made, and when its row last caught up.
    MERGED: the slots of merged clusters, oldest first.
    EMPTIED: by merge, the column that it emptied.
    FREE: a stack of unused rows.
    LONE: a ring of the samples measured last.
    """


def new_table(samples: Floats, metric: int, room: Floats) -> Table:
    if metric == COSINE:
        samples = with_lengths(samples)
    n = len(samples)
    features = 0 if metric == PRECOMPUTED else samples.shape[1]
    tiles = np.empty(((n + TILE - 1) // TILE, features, min(n, TILE)))
    size, counts = np.empty(n), np.zeros(6, np.int64)
    index = np.zeros((9, max(n, LONE_ROWS)), np.int64)
    for i in range(n):
        index[SLOT_AT, i] = index[COLUMN_OF, i] = i
        index[ROW_OF, i], index[FREE, i], size[i] = NONE, n - 1 - i, 1.0
        for f in range(features):
            tiles[i // TILE, f, i % TILE] = samples[i, f]
    counts[WIDTH] = counts[FREE_COUNT] = n
    return Table(metric, samples, tiles, size, room, counts, index)


def lowest_slot(table: Table) -> int:
    column = 0
    while table.size[column] == 0:
        column += 1
    return int(table.index[SLOT_AT, column])


def distance(table: Table, slot: int, other: int) -> float:
    return float(current_row(table, slot)[table.index[COLUMN_OF, other]])


def lowest_nearest(table: Table, slot: int) -> int:
    """The lowest slot among the clusters nearest to the one in `slot`."""
    row = current_row(table, slot)
    column = first_minimum(row)
    if not row[column] < np.inf:
        raise ValueError("the distances between clusters overflow; scale the samples down")
    return int(table.index[SLOT_AT, column])


def merge(table: Table, linkage: int, x: int, y: int, kept: int) -> None:
    """Merge the clusters in slots `x` and `y` into `kept`, which is one of the two."""
    index, counts, size = table.index, table.counts, table.size
    # Measuring one row can evict the other, but not again so soon.
    current_row(table, x)
    row_y, row_x = current_row(table, y), current_row(table, x)
    column_x, column_y = index[COLUMN_OF, x], index[COLUMN_OF, y]
    n_x, n_y, d_xy = size[column_x], size[column_y], row_x[column_y]
    size[column_x] = size[column_y] = 0.0
    for c in range(len(row_y)):
        row_y[c] = (
            merged_distance(linkage, row_x[c], row_y[c], d_xy, n_x, n_y, size[c])
            if size[c] > 0
            else np.inf
        )
    emptied = x + y - kept
    size[index[COLUMN_OF, kept]] = n_x + n_y
    index[EMPTIED, counts[MERGES]] = index[COLUMN_OF, emptied]
    counts[MERGES] += 1
    release_row(table, x)
    index[ROW_OF, kept], index[ROW_OF, emptied] = index[ROW_OF, y], NONE
    unlist(table, x)
    unlist(table, y)
    index[BORN, kept] = index[SEEN, kept] = counts[MERGES]
    index[MERGED, counts[MERGED_COUNT]] = kept
    counts[MERGED_COUNT] += 1
    if (counts[MERGES] - counts[SQUEEZED]) * SQUEEZE_AT >= counts[WIDTH]:
        squeeze(table)


def current_row(table: Table, slot: int) -> Floats:
    """By column, the distance from the cluster in `slot`; infinity to itself and to empty slots."""
    if table.index[ROW_OF, slot] == NONE:
        measure_row(table, slot)
    if table.index[SEEN, slot] < table.counts[MERGES]:
        catch_up(table, slot)
    return stored_row(table, slot)


def stored_row(table: Table, slot: int) -> Floats:
    start = table.index[ROW_OF, slot] * table.counts[WIDTH]
    return table.room[start : start + table.counts[WIDTH]]


def measure_row(table: Table, slot: int) -> None:
    index, counts = table.index, table.counts
    turn = counts[MEASURED] % LONE_ROWS
    oldest = index[LONE, turn]
    if counts[MEASURED] >= LONE_ROWS and index[BORN, oldest] == 0 and index[ROW_OF, oldest] != NONE:
        release_row(table, oldest)
        index[ROW_OF, oldest] = NONE
    index[LONE, turn] = slot
    counts[MEASURED] += 1
    counts[FREE_COUNT] -= 1
    index[ROW_OF, slot], index[SEEN, slot] = index[FREE, counts[FREE_COUNT]], 0
    row = stored_row(table, slot)
    if table.metric == PRECOMPUTED:
        for c in range(len(row)):
            row[c] = given_distance(table.samples, slot, index[SLOT_AT, c])
    else:
        for start in range(0, len(row), TILE):
            tile = table.tiles[start // TILE]
            measure(table.metric, table.samples[slot], tile, row[start : start + TILE])
    row[index[COLUMN_OF, slot]] = 0.0
    if not all_finite(row):
        raise ValueError("the distances between samples overflow or underflow; rescale the samples")
    row[index[COLUMN_OF, slot]] = np.inf


def catch_up(table: Table, slot: int) -> None:
    """Copy in what the merges since this row was last read have changed."""
    index, counts, row = table.index, table.counts, stored_row(table, slot)
    seen, column, width = index[SEEN, slot], index[COLUMN_OF, slot], counts[WIDTH]
    for k in range(max(seen, counts[SQUEEZED]), counts[MERGES]):
        row[index[EMPTIED, k]] = np.inf
    for position in range(counts[MERGED_COUNT] - 1, -1, -1):
        younger = index[MERGED, position]
        if index[BORN, younger] <= seen:
            break
        row[index[COLUMN_OF, younger]] = table.room[index[ROW_OF, younger] * width + column]
    index[SEEN, slot] = counts[MERGES]


def release_row(table: Table, slot: int) -> None:
    table.index[FREE, table.counts[FREE_COUNT]] = table.index[ROW_OF, slot]
    table.counts[FREE_COUNT] += 1


def unlist(table: Table, slot: int) -> None:
    """Take `slot` off the list of merged clusters, if it is there."""
    if table.index[BORN, slot] > 0:
        merged = table.index[MERGED]
        table.counts[MERGED_COUNT] -= 1
        position = table.counts[MERGED_COUNT]
        carried = merged[position]
        while carried != slot:
            position -= 1
            carried, merged[position] = merged[position], carried


def squeeze(table: Table) -> None:
    """Drop the empty columns. Everything moves towards the front, so it can move in place."""
    index, counts, tiles, room = table.index, table.counts, table.tiles, table.room
    kept = np.empty(counts[WIDTH], np.int64)
    in_use = np.zeros(len(table.samples), np.int64)
    width = 0
    for old in range(counts[WIDTH]):
        if table.size[old] > 0:
            slot = index[SLOT_AT, old]
            kept[width], table.size[width] = old, table.size[old]
            index[SLOT_AT, width], index[COLUMN_OF, slot] = slot, width
            for f in range(tiles.shape[1]):
                tiles[width // TILE, f, width % TILE] = tiles[old // TILE, f, old % TILE]
            if index[ROW_OF, slot] != NONE:
                in_use[index[ROW_OF, slot]] = 1
            width += 1
    for row in range(len(in_use)):
        if in_use[row]:
            source, target = room[row * counts[WIDTH] :], room[row * width :]
            for c in range(width):
                target[c] = source[kept[c]]
    counts[WIDTH], counts[SQUEEZED] = width, counts[MERGES]
