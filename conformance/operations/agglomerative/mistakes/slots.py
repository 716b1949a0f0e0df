"""Questions about the reference's table that only mistakes and traces ask."""

import numpy as np
from numpy.typing import NDArray

from lodestar_ref.common.arrays import NONE
from lodestar_ref.fast.layout import BORN, PLACE_OF, SLOT_AT, WIDTH
from lodestar_ref.fast.table import Table, current_row, distance, lowest_nearest


def slots_of(table: Table, columns: NDArray[np.bool_]) -> list[int]:
    """In rising order."""
    return [*table.book[SLOT_AT, columns.nonzero()[0]].tolist()]


def occupied_slots(table: Table) -> list[int]:
    return slots_of(table, table.size[: table.counts[WIDTH]] > 0)


def slots_by_age(table: Table) -> list[int]:
    """Lone samples in order, then merged clusters from the oldest."""
    slots = np.array(occupied_slots(table))
    places = table.book[PLACE_OF, slots]
    born = np.where(places == NONE, 0, table.book[BORN, places])
    return [*slots[born.argsort(kind="stable")].tolist()]


def tied_nearest(table: Table, slot: int) -> list[int]:
    least = distance(table, slot, lowest_nearest(table, slot))
    return slots_of(table, current_row(table, slot) == least)
