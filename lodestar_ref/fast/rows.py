"""Bringing a cluster's row of distances up to date in a working place.

- A lone sample's row is measured when it is asked for, and forgotten when its place is needed.
- A merged cluster's row moves to the store instead.
- A merge writes one row and no column. Other rows catch up when they are next read.
"""

import numpy as np

from lodestar_ref.common.arrays import NONE, Floats
from lodestar_ref.common.metric import PRECOMPUTED, given_distance, measure
from lodestar_ref.fast.layout import (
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
    TILE,
    USED,
    VACANT,
    VACANT_COUNT,
    WIDTH,
    WORKING,
    Table,
    stored_offset,
    stored_start,
)  # fmt: skip
from lodestar_ref.fast.scan import all_finite, copy_at, copy_into, where_above


def current_row(table: Table, slot: int) -> Floats:
    """By column, the distance from the cluster in `slot`; infinity to itself and to empty slots."""
    book, counts = table.book, table.counts
    if not 0 <= book[PLACE_OF, slot] < WORKING:
        fetch(table, slot)
    place = book[PLACE_OF, slot]
    if book[SEEN, place] < counts[MERGES]:
        catch_up(table, place)
    counts[CLOCK] += 1
    book[USED, place] = counts[CLOCK]
    return table.working[place][: counts[WIDTH]]  # type: ignore[no-any-return]


def fetch(table: Table, slot: int) -> None:
    book, place, stored = table.book, 0, table.book[PLACE_OF, slot]
    for other in range(WORKING):
        if book[USED, other] < book[USED, place]:
            place = other
    if book[BORN, place] > 0:
        move(table, place, vacant_place(table))
    elif book[OWNER, place] != NONE:
        vacate(table, place)
    if stored != NONE:
        move(table, stored, place)
    else:
        measure_row(table, slot, table.working[place][: table.counts[WIDTH]])
        book[PLACE_OF, slot], book[OWNER, place], book[SEEN, place] = (
            place,
            book[COLUMN_OF, slot],
            0,
        )


def measure_row(table: Table, slot: int, row: Floats) -> None:
    column = table.book[COLUMN_OF, slot]
    for f in range(len(table.point)):
        table.point[f] = table.tiles[column // TILE, f, column % TILE]
    for start in range(0, len(row), TILE):
        part = row[start : start + TILE]
        if table.metric == PRECOMPUTED:
            for c in range(len(part)):
                part[c] = given_distance(table.samples, slot, table.book[SLOT_AT, start + c])
        else:
            measure(table.metric, table.point, table.tiles[start // TILE], part)
        if start <= column < start + TILE:
            row[column] = 0.0
        if not all_finite(part):
            raise ValueError("the distances between samples overflow or underflow; rescale them")
    row[column] = np.inf


def catch_up(table: Table, place: int) -> None:
    """Copy in what the merges since this row was last read have changed."""
    book, counts, row = table.book, table.counts, table.working[place]
    seen, column, born, owner = book[SEEN, place], book[OWNER, place], book[BORN], book[OWNER]
    for k in range(max(seen, counts[SQUEEZED]), counts[MERGES]):
        row[book[EMPTIED, k]] = np.inf
    younger = 0
    for other in range(WORKING):
        if born[other] > seen:
            row[owner[other]] = table.working[other, column]
            younger += 1
    if younger < counts[MERGES] - seen:  # Otherwise those were all.
        stored = where_above(born[WORKING : counts[PLACES]], seen, book[SCRATCH])
        column_of_store = table.store[stored_offset(column) :]
        copy_at(row, owner[WORKING:], column_of_store, book[START][WORKING:], stored)
    book[SEEN, place] = counts[MERGES]


def move(table: Table, source: int, target: int) -> None:
    """From a working place to the store, or back."""
    book, width = table.book, table.counts[WIDTH]
    row, start = table.working[min(source, target)], book[START, max(source, target)]
    for c in range(0, width, PIECE):
        piece = table.store[start + stored_offset(c) :][:PIECE]
        if source < target:
            copy_into(piece, row[c : c + PIECE])
        else:
            copy_into(row[c : c + PIECE], piece)
    for record in (OWNER, BORN, SEEN):
        book[record, target] = book[record, source]
    vacate(table, source)
    book[PLACE_OF, book[SLOT_AT, book[OWNER, target]]] = target


def vacate(table: Table, place: int) -> None:
    book = table.book
    book[PLACE_OF, book[SLOT_AT, book[OWNER, place]]] = NONE
    book[OWNER, place], book[BORN, place], book[USED, place] = NONE, 0, 0
    if place >= WORKING:
        book[VACANT, table.counts[VACANT_COUNT]] = place
        table.counts[VACANT_COUNT] += 1


def vacant_place(table: Table) -> int:
    counts = table.counts
    if counts[VACANT_COUNT] == 0:
        start = table.book[START, counts[PLACES]] = stored_start(counts[PLACES], counts[WIDTH])
        table.store[REACH] = max(table.store[REACH], start + stored_offset(counts[WIDTH]))
        counts[PLACES] += 1
        return int(counts[PLACES] - 1)
    counts[VACANT_COUNT] -= 1
    return int(table.book[VACANT, counts[VACANT_COUNT]])
