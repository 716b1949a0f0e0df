"""The shortest edge offered to each outside sample, in a tree of minima that is FAN wide.

The leaves are in the order of the samples, so the first of equal minima is the lowest sample.
Lengths are held as their bits, which sort as they do and are quicker to compare.
"""

import numpy as np

from lodestar_ref.common.arrays import Ints
from lodestar_ref.fast.scan import lowest_bit
from lodestar_ref.fast.spatial.sorted_rows import FAR

FAN = 8
ROOT = FAN - 1
"""Place p has the children from FAN * (p - ROOT + 1) on, so that they share a cache line."""
JOINED = -1
"""No offer is below it, and read without a sign it is above them all."""


def new_offers(n: int) -> tuple[Ints, int]:
    """With the place of sample 0."""
    first, width = ROOT, 1
    while width < n:
        first, width = first + width, width * FAN
    offers = np.full(first + n + FAN, FAR).view(np.int64)
    offers[:ROOT] = JOINED
    return offers, first


def offer(offers: Ints, place: int, length: float) -> None:
    bits = np.float64(length).view(np.int64)
    if bits < offers[np.uint64(place)]:
        while place >= ROOT and np.uint64(bits) < np.uint64(offers[np.uint64(place)]):
            offers[np.uint64(place)], place = bits, _parent(place)


def shortest(offers: Ints) -> float:
    return float(np.int64(offers[ROOT]).view(np.float64))


def first_shortest(offers: Ints, first: int) -> int:
    """Its place."""
    place, least = ROOT, offers[ROOT]
    while place < first:
        place, equal = FAN * (place - ROOT + 1), 0
        for child in range(FAN):
            equal |= (offers[np.uint64(place + child)] == least) << child
        place += lowest_bit(equal)
    return place


def withdraw(offers: Ints, place: int) -> None:
    least = np.uint64(JOINED)
    while place >= ROOT and np.uint64(offers[np.uint64(place)]) != least:
        offers[np.uint64(place)] = least
        for sibling in range(FAN):
            least = min(least, np.uint64(offers[np.uint64((place & -FAN) + sibling)]))
        place = _parent(place)


def _parent(place: int) -> int:
    return place // FAN + ROOT - 1
