"""The distances between all clusters. A port can use a plain n-by-n matrix in its place.

It answers as that matrix would, and holds far less; `rows.py` says how.
"""

import numpy as np

from lodestar_ref.agglomerative.linkage import merged_distance
from lodestar_ref.common.arrays import Floats
from lodestar_ref.fast.compiler import inlining
from lodestar_ref.fast.layout import (
    BORN,
    COLUMN_OF,
    EMPTIED,
    MERGES,
    OWNER,
    PLACE_OF,
    SEEN,
    SLOT_AT,
    Table,
    new_table,
)
from lodestar_ref.fast.rows import current_row, fetch, measure_row, vacate
from lodestar_ref.fast.scan import first_minimum
from lodestar_ref.fast.squeeze import squeeze, squeeze_if_due

__all__ = [
    "Table",
    "current_row",
    "distance",
    "lowest_nearest",
    "lowest_slot",
    "merge",
    "new_table",
]


def lowest_slot(table: Table) -> int:
    column = 0
    while table.size[column] == 0:
        column += 1
    return int(table.book[SLOT_AT, column])


def distance(table: Table, slot: int, other: int) -> float:
    return float(current_row(table, slot)[table.book[COLUMN_OF, other]])


def lowest_nearest(table: Table, slot: int) -> int:
    """The lowest slot among the clusters nearest to the one in `slot`."""
    row = current_row(table, slot)
    column = first_minimum(row)
    if not row[column] < np.inf:
        raise ValueError("the distances between clusters overflow; scale the samples down")
    return int(table.book[SLOT_AT, column])


def merge(table: Table, linkage: int, x: int, y: int, kept: int) -> None:
    """Merge the clusters in slots `x` and `y` into `kept`, which is one of the two."""
    book, counts, size = table.book, table.counts, table.size
    row_x, row_y = current_row(table, x), current_row(table, y)
    column_x, column_y = book[COLUMN_OF, x], book[COLUMN_OF, y]
    n_x, n_y, d_xy = size[column_x], size[column_y], row_x[column_y]
    size[column_x] = size[column_y] = 0.0
    merge_rows(linkage, row_x, row_y, d_xy, n_x, n_y, size)
    place, column = book[PLACE_OF, y], book[COLUMN_OF, kept]
    vacate(table, book[PLACE_OF, x])
    vacate(table, place)
    size[column], book[EMPTIED, counts[MERGES]] = n_x + n_y, column_x + column_y - column
    counts[MERGES] += 1
    book[PLACE_OF, kept], book[OWNER, place] = place, column
    book[BORN, place] = book[SEEN, place] = counts[MERGES]
    squeeze_if_due(table)


def merge_rows(
    linkage: int, row_x: Floats, row_y: Floats, d_xy: float, n_x: float, n_y: float, size: Floats
) -> None:
    """`row_y` becomes the merged cluster's row."""
    for c in range(len(row_y)):
        row_y[c] = (
            merged_distance(linkage, row_x[c], row_y[c], d_xy, n_x, n_y, size[c])
            if size[c] > 0
            else np.inf
        )


inlining("early", lowest_nearest, distance, merge, squeeze_if_due, current_row, measure_row)
inlining("never", fetch, squeeze, merge_rows)
