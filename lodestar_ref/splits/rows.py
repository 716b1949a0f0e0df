"""Counting and taking the rows of whatever holds samples: lists, arrays, frames, sparse matrices."""

from typing import Any

import numpy as np

from lodestar_ref.common.arrays import Ints


def count_rows(*arrays: Any) -> int:
    """The length that they share. None is passed over."""
    lengths = {_length(array) for array in arrays if array is not None}
    if not lengths:
        raise ValueError("at least one array is needed")
    if len(lengths) > 1:
        raise ValueError(f"the arrays have inconsistent numbers of samples: {sorted(lengths)}")
    return lengths.pop()


def take_rows(array: Any, rows: Ints) -> Any:
    if array is None:
        return None
    if isinstance(array, np.ndarray) or hasattr(array, "iloc"):
        return array.take(rows, axis=0)
    if hasattr(array, "tocsr"):
        return array.tocsr()[rows]
    return array[rows] if hasattr(array, "shape") else [array[row] for row in rows.tolist()]


def _length(array: Any) -> int:
    return int(array.shape[0]) if getattr(array, "shape", ()) else len(array)
