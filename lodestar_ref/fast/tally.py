"""Counting equal values, without a sort where they are integers that lie close together."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lodestar_ref.common.arrays import Ints

SPREAD = 4
"""One bin for each possible value pays while there are at most this many bins for each value."""


def group_codes(values: NDArray[Any]) -> tuple[Ints, Ints]:
    """Each value's rank among the distinct values, and how often each of those occurs."""
    if len(values) and values.dtype.kind in "bi":
        low, high = int(values.min()), int(values.max())
        if high - low < SPREAD * len(values):
            offsets = values.astype(np.int64, copy=False) - low
            bins = np.bincount(offsets)
            used = bins > 0
            return (used.cumsum() - 1)[offsets], bins[used]
    distinct, sizes = np.unique(values, return_counts=True)
    return distinct.searchsorted(values), sizes


def tally(keys: Ints, limit: int) -> tuple[Ints, Ints]:
    """The distinct keys in ascending order and their counts. Keys run from 0 to `limit` - 1."""
    if limit > SPREAD * max(len(keys), 64):
        return np.unique(keys, return_counts=True)
    bins = np.bincount(keys)
    distinct = bins.nonzero()[0]
    return distinct, bins[distinct]
