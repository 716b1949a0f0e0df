"""Bringing a cluster's row of distances up to date in a working place.

- A lone sample's row is measured when it is asked for, and forgotten when its place is needed.
- A merged cluster's row moves to the store instead.
- A merge writes one row and no column. Other rows catch up when they are next read.
"""

import numpy as np

from lodestar_ref.common.arrays import NONE, Floats
from lodestar_ref.common.metric import PRECOMPUTED, check_distances, given_distance, measure
from lodestar_ref.fast.agglomerative.layout import (
    BORN,
    CLOCK,
    COLUMN_OF,
    EMPTIED,
    MERGES,
    OWNER,
    PIECE,
    PLACE_OF,
    PLACES,
    REACH,
    SCRATCH,
    SEEN,
    SLOT_AT,
    SQUEEZED,
    START,
    USED,
    VACANT,
    VACANT_COUNT,
    WIDTH,
    WORKING,
    Table,
    stored_offset,
    stored_start,
)  # fmt: skip
from lodestar_ref.fast.scan import TILE, copy_at, copy_into, where_above


def current_row(table: Table, slot: int) -> Floats:
    """By column, the distance from the cluster in `slot`; infinity to itself and to empty slots."""
    records, counts = table.records, table.counts
    if not 0 <= records[PLACE_OF, slot] < WORKING:
        fetch(table, slot)
    place = records[PLACE_OF, slot]
    if records[SEEN, place] < counts[MERGES]:
        catch_up(table, place)
    counts[CLOCK] += 1
    records[USED, place] = counts[CLOCK]
    return table.working[place][: counts[WIDTH]]  # type: ignore[no-any-return]


def fetch(table: Table, slot: int) -> None:
    records, place, stored = table.records, 0, table.records[PLACE_OF, slot]
    for other in range(WORKING):
        if records[USED, other] < records[USED, place]:
            place = other
    if records[BORN, place] > 0:
        move(table, place, vacant_place(table))
    elif records[OWNER, place] != NONE:
        vacate(table, place)
    if stored != NONE:
        move(table, stored, place)
    else:
        measure_row(table, slot, table.working[place][: table.counts[WIDTH]])
        records[PLACE_OF, slot], records[OWNER, place], records[SEEN, place] = (
            place,
            records[COLUMN_OF, slot],
            0,
        )


def measure_row(table: Table, slot: int, row: Floats) -> None:
    column = table.records[COLUMN_OF, slot]
    for f in range(len(table.point)):
        table.point[f] = table.tiles[column // TILE, f, column % TILE]
    for start in range(0, len(row), TILE):
        part = row[start : start + TILE]
        if table.metric == PRECOMPUTED:
            for c in range(len(part)):
                part[c] = given_distance(table.samples, slot, table.records[SLOT_AT, start + c])
        else:
            measure(table.metric, table.point, table.tiles[start // TILE], part)
        if start <= column < start + TILE:
            row[column] = 0.0
        check_distances(part)
    row[column] = np.inf


def catch_up(table: Table, place: int) -> None:
    """Copy in what the merges since this row was last read have changed."""
    records, counts, row = table.records, table.counts, table.working[place]
    seen, column, born, owner = (
        records[SEEN, place],
        records[OWNER, place],
        records[BORN],
        records[OWNER],
    )
    for k in range(max(seen, counts[SQUEEZED]), counts[MERGES]):
        row[records[EMPTIED, k]] = np.inf
    younger = 0
    for other in range(WORKING):
        if born[other] > seen:
            row[owner[other]] = table.working[other, column]
            younger += 1
    if younger < counts[MERGES] - seen:  # Otherwise those were all.
        stored = where_above(born[WORKING : counts[PLACES]], seen, records[SCRATCH])
        column_of_store = table.store[stored_offset(column) :]
        copy_at(row, owner[WORKING:], column_of_store, records[START][WORKING:], stored)
    records[SEEN, place] = counts[MERGES]


def move(table: Table, source: int, target: int) -> None:
    """From a working place to the store, or back."""
    records, width = table.records, table.counts[WIDTH]
    row, start = table.working[min(source, target)], records[START, max(source, target)]
    for c in range(0, width, PIECE):
        piece = table.store[start + stored_offset(c) :][:PIECE]
        if source < target:
            copy_into(piece, row[c : c + PIECE])
        else:
            copy_into(row[c : c + PIECE], piece)
    for record in (OWNER, BORN, SEEN):
        records[record, target] = records[record, source]
    vacate(table, source)
    records[PLACE_OF, records[SLOT_AT, records[OWNER, target]]] = target


def vacate(table: Table, place: int) -> None:
    records = table.records
    records[PLACE_OF, records[SLOT_AT, records[OWNER, place]]] = NONE
    records[OWNER, place], records[BORN, place], records[USED, place] = NONE, 0, 0
    if place >= WORKING:
        records[VACANT, table.counts[VACANT_COUNT]] = place
        table.counts[VACANT_COUNT] += 1


def vacant_place(table: Table) -> int:
    counts = table.counts
    if counts[VACANT_COUNT] == 0:
        start = table.records[START, counts[PLACES]] = stored_start(counts[PLACES], counts[WIDTH])
        table.store[REACH] = max(table.store[REACH], start + stored_offset(counts[WIDTH]))
        counts[PLACES] += 1
        return int(counts[PLACES] - 1)
    counts[VACANT_COUNT] -= 1
    return int(table.records[VACANT, counts[VACANT_COUNT]])
