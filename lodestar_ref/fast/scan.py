"""Whole-row operations, as NumPy does them. Compiled code takes their forms in `intrinsics.py`."""

from typing import TypeVar

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints

TILE = 256
"""Columns measured at a time, so that their running sums stay in the nearest cache."""

Array = TypeVar("Array", Floats, Ints)


def copy_into(target: Floats, source: Floats) -> None:
    target[:] = source


def take_into(target: Floats, source: Floats, indices: Ints) -> None:
    target[: len(indices)] = source[indices]


def where_above(values: Ints | Floats, bound: int, scratch: Ints) -> Ints:
    """The indices of the values above `bound`. Compiled code builds them in `scratch`."""
    return np.flatnonzero(values > bound)


def copy_at(target: Floats, to: Ints, source: Floats, at: Ints, which: Ints) -> None:
    target[to[which]] = source[at[which]]


def lowest_bit(mask: int) -> int:
    """The position of the lowest bit that is set."""
    return (int(mask) & -int(mask)).bit_length() - 1


def borrowed(array: Array) -> Array:
    """The same array, which the caller keeps alive. Compiled code then counts no references to it."""
    return array
