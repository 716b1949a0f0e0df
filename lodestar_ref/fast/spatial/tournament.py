"""A priority queue with one key for each slot. A key is a length, and a rank that breaks ties."""

from typing import NamedTuple

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.fast.spatial.sorted_rows import FAR, precedes
from lodestar_ref.fast.spatial.tree import GONE


class Keys(NamedTuple):
    """Place p holds the lesser of places 2p and 2p + 1. The second half of the places are the slots."""

    lengths: Floats
    ranks: Ints
    slots: Ints


def new_keys(slots: int) -> Keys:
    """`slots` is a power of two."""
    return Keys(np.full(2 * slots, FAR), np.full(2 * slots, GONE), np.arange(-slots, slots))


def lower_key(keys: Keys, slot: int, length: float, rank: int) -> None:
    """Unless it is lower already."""
    place = len(keys.lengths) // 2 + slot
    while place and precedes(length, rank, keys.lengths[place], keys.ranks[place]):
        keys.lengths[place], keys.ranks[place], keys.slots[place] = length, rank, slot
        place //= 2


def set_key(keys: Keys, slot: int, length: float, rank: int) -> None:
    place = len(keys.lengths) // 2 + slot
    keys.lengths[place], keys.ranks[place] = length, rank
    while place > 1:
        place //= 2
        _play(keys, place)


def raise_bounds(keys: Keys, start: int, stop: int, length: float, rank: int) -> None:
    """Lifts the keys that are below this one, in the slots from `start` up to `stop`."""
    start, stop = start + len(keys.lengths) // 2, stop + len(keys.lengths) // 2
    for place in range(start, stop):
        if precedes(keys.lengths[place], keys.ranks[place], length, rank):
            keys.lengths[place], keys.ranks[place] = length, rank
    while start > 1:
        start, stop = start // 2, (stop + 1) // 2
        for place in range(start, stop):
            _play(keys, place)


def _play(keys: Keys, place: int) -> None:
    at, left, right = np.uint64(place), np.uint64(2 * place), np.uint64(2 * place + 1)
    lost = precedes(keys.lengths[right], keys.ranks[right], keys.lengths[left], keys.ranks[left])
    best = left + np.uint64(lost)
    keys.lengths[at], keys.ranks[at], keys.slots[at] = (
        keys.lengths[best],
        keys.ranks[best],
        keys.slots[best],
    )
