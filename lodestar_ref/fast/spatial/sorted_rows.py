"""Rows of the nearest samples found so far, and how far they are, kept in order."""

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints

FAR = 1e150
"""Beyond any distance in a tree, and finite when squared."""


def precedes(length: float, sample: int, other_length: float, other: int) -> bool:
    return (length < other_length) | ((length == other_length) & (sample < other))


def insert(found: Ints, apart: Floats, lane: int, place: int, sample: int, length: float) -> None:
    """Into a row that is sorted before `place`. What stood there drops out."""
    while place and precedes(length, sample, apart[lane, place - 1], found[lane, place - 1]):
        found[lane, place], apart[lane, place] = found[lane, place - 1], apart[lane, place - 1]
        place -= 1
    found[lane, place], apart[lane, place] = sample, length


def merge(found: Ints, apart: Floats, lane: int, spare: int, count: int) -> None:
    """The first `count` of row `spare`, from the far end. What would land beyond the row drops out."""
    k = found.shape[1]
    old = k
    for c in range(count - 1, -1, -1):
        sample, length = found[spare, c], apart[spare, c]
        while old:
            source, target = np.uint64(old - 1), np.uint64(old + c)
            if not precedes(length, sample, apart[lane, source], found[lane, source]):
                break
            if old + c < k:
                found[lane, target], apart[lane, target] = found[lane, source], apart[lane, source]
            old -= 1
        if old + c < k:
            found[lane, old + c], apart[lane, old + c] = sample, length
