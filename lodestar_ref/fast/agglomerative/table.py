"""The plain matrix's four operations, on storage that holds far less; `rows.py` says how.

Each translates slots to columns, which keep their order, and leaves the rest to the plain rule.
"""

from lodestar_ref.agglomerative.matrix import first_occupied, lowest_nearest, merge_rows, update_row
from lodestar_ref.fast.agglomerative.layout import (
    BORN,
    COLUMN_OF,
    EMPTIED,
    MERGES,
    OWNER,
    PLACE_OF,
    SEEN,
    SLOT_AT,
    Table,
)
from lodestar_ref.fast.agglomerative.rows import current_row, fetch, measure_row, vacate
from lodestar_ref.fast.agglomerative.squeeze import squeeze, squeeze_if_due
from lodestar_ref.fast.compiler import inlining


def lowest_slot(table: Table) -> int:
    return int(table.records[SLOT_AT, first_occupied(table.sizes)])


def distance(table: Table, slot: int, other: int) -> float:
    return float(current_row(table, slot)[table.records[COLUMN_OF, other]])


def nearest_slot(table: Table, slot: int) -> int:
    return int(table.records[SLOT_AT, lowest_nearest(current_row(table, slot))])


def merge(table: Table, linkage: int, x: int, y: int, kept: int) -> None:
    records, counts = table.records, table.counts
    row_x, row_y = current_row(table, x), current_row(table, y)
    column_x, column_y = records[COLUMN_OF, x], records[COLUMN_OF, y]
    place, column = records[PLACE_OF, y], records[COLUMN_OF, kept]
    merge_rows(linkage, row_x, row_y, table.sizes, column_x, column_y, column)
    vacate(table, records[PLACE_OF, x])
    vacate(table, place)
    records[EMPTIED, counts[MERGES]] = column_x + column_y - column
    counts[MERGES] += 1
    records[PLACE_OF, kept], records[OWNER, place] = place, column
    records[BORN, place] = records[SEEN, place] = counts[MERGES]
    squeeze_if_due(table)


inlining("early", nearest_slot, distance, merge, squeeze_if_due, current_row, measure_row)
inlining("never", fetch, squeeze, update_row)
