"""Dropping the columns of emptied slots. The rest keep their order, so ties fall as before."""

from lodestar_ref.common.arrays import NONE, Ints
from lodestar_ref.fast.agglomerative.layout import (
    COLUMN_OF,
    MERGES,
    OWNER,
    PIECE,
    PLACE_OF,
    PLACES,
    REACH,
    SCRATCH,
    SHARING,
    SLOT_AT,
    SQUEEZE_AT,
    SQUEEZED,
    START,
    VACANT_COUNT,
    WIDTH,
    WORKING,
    Table,
    stored_offset,
    stored_start,
)  # fmt: skip
from lodestar_ref.fast.scan import TILE, take_into, where_above

CHEAP_SQUEEZE_AT = 24
"""While nothing is stored, a squeeze costs little and pays sooner."""
LATE_SQUEEZE_AT = 3
"""While the store has pages to spare, a squeeze only saves time, and pays later."""


def squeeze_if_due(table: Table) -> None:
    counts = table.counts
    if counts[WIDTH] <= PIECE:
        return
    if counts[PLACES] == WORKING:
        due_at = CHEAP_SQUEEZE_AT
    else:
        due_at = SQUEEZE_AT if may_grow(table) else LATE_SQUEEZE_AT
    if (counts[MERGES] - counts[SQUEEZED]) * due_at >= counts[WIDTH]:
        squeeze(table)


def may_grow(table: Table) -> bool:
    """Before the next merge, every working row can move to the store, and one more in passing."""
    places = table.counts[PLACES] - table.counts[VACANT_COUNT] + WORKING + 1
    return bool(stored_start(places + SHARING, table.counts[WIDTH]) > table.store[REACH])


def squeeze(table: Table) -> None:
    """Everything moves towards the front, so it can move in place."""
    records, counts, tiles = table.records, table.counts, table.tiles
    kept = where_above(table.sizes[: counts[WIDTH]], 0, records[SCRATCH])
    for place in range(WORKING):
        if records[OWNER, place] != NONE:
            take_into(table.working[place], table.working[place], kept)
    take_into(table.sizes, table.sizes, kept)
    for new in range(len(kept)):
        old = kept[new]
        slot = records[SLOT_AT, old]
        records[SLOT_AT, new], records[COLUMN_OF, slot] = slot, new
        if records[PLACE_OF, slot] != NONE:
            records[OWNER, records[PLACE_OF, slot]] = new
        for f in range(tiles.shape[1]):
            tiles[new // TILE, f, new % TILE] = tiles[old // TILE, f, old % TILE]
        kept[new] = stored_offset(old)
    squeeze_store(table, kept)
    counts[WIDTH], counts[SQUEEZED] = len(kept), counts[MERGES]


def squeeze_store(table: Table, offsets: Ints) -> None:
    """Rows that share pages move together, so that memory is read in order."""
    records, store, width = table.records, table.store, len(offsets)
    for first in range(WORKING, table.counts[PLACES], SHARING):
        stop = min(first + SHARING, table.counts[PLACES])
        for c in range(0, width, PIECE):
            for place in range(first, stop):
                if records[OWNER, place] != NONE:
                    target = store[stored_start(place, width) + stored_offset(c) :]
                    take_into(target, store[records[START, place] :], offsets[c : c + PIECE])
        for place in range(first, stop):
            records[START, place] = stored_start(place, width)
