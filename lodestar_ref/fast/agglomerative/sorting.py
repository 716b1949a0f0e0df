"""Sorts built on NumPy's vectorised one, which is several times faster than its stable one."""

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints


def sorted_distinct(keys: Ints) -> Ints:
    keys = np.sort(keys)
    is_first = np.ones(len(keys), np.bool_)
    is_first[1:] = keys[1:] != keys[:-1]
    return keys[is_first]


def trial_order(values: Floats) -> Ints:
    """Sort anyhow, then by rank and index together."""
    order = values.argsort()
    ascending = values[order]
    offsets = np.zeros(len(values), np.int64)
    np.cumsum(ascending[1:] != ascending[:-1], out=offsets[1:])
    offsets *= len(values)
    return np.sort(offsets + order) - offsets
