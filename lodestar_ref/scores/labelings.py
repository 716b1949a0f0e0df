"""From labels to groups, and from two labelings to the table of how their groups overlap."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lodestar_ref.common.arrays import Ints
from lodestar_ref.common.variants import faster_in


class Groups(NamedTuple):
    """Sample i is in group `codes[i]`, which has `sizes[codes[i]]` members."""

    codes: Ints
    sizes: Ints


class Contingency(NamedTuple):
    """`counts[c]` samples, never 0, are in true group `rows[c]` and predicted `columns[c]`."""

    n: int
    true_sizes: Ints
    pred_sizes: Ints
    rows: Ints
    columns: Ints
    counts: Ints


def as_labels(labels: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(labels)
    except ValueError:
        raise ValueError("labels must be a flat sequence, one for each sample") from None
    if array.ndim != 1:
        raise ValueError(f"labels must be a flat sequence, got shape {array.shape}")
    if array.dtype.kind == "c":
        raise ValueError("labels must not be complex numbers")
    if array.dtype.kind == "O" and (array != array).any():
        raise ValueError("labels contain NaN")
    if array.dtype.kind == "f":
        if not np.isfinite(array).all():
            raise ValueError("labels contain NaN or infinity")
        if isinstance(labels, list | tuple) and (np.abs(array) >= 2**53).any():
            # NumPy rounds a mix of huge and small integers to doubles, which would join groups.
            return np.array(labels, dtype=object)
    return array


@faster_in("scores")
def group_codes(values: NDArray[Any]) -> tuple[Ints, Ints]:
    """Each value's rank among the distinct values, and how often each of those occurs."""
    distinct, sizes = np.unique(values, return_counts=True)
    return distinct.searchsorted(values), sizes


@faster_in("scores")
def tally(keys: Ints, limit: int) -> tuple[Ints, Ints]:
    """The distinct keys in ascending order and their counts. Keys run from 0 to `limit` - 1."""
    return np.unique(keys, return_counts=True)


def group(labels: ArrayLike) -> Groups:
    """A label is only a name: negative, huge and far-apart values are groups like any other."""
    try:
        return Groups(*group_codes(as_labels(labels)))
    except TypeError as error:
        raise ValueError(f"labels must be all numbers or all text: {error}") from None


def check_same_length(first: int, second: int) -> None:
    if first != second:
        raise ValueError(f"both inputs must cover the same samples, got {first} and {second}")


def cross_tabulate(labels_true: ArrayLike, labels_pred: ArrayLike) -> Contingency:
    """Empty cells are left out, so memory stays linear however many groups there are."""
    true, pred = group(labels_true), group(labels_pred)
    check_same_length(len(true.codes), len(pred.codes))
    width = len(pred.sizes)
    cells, counts = tally(true.codes * width + pred.codes, len(true.sizes) * width)
    rows = cells // width
    return Contingency(len(true.codes), true.sizes, pred.sizes, rows, cells - rows * width, counts)


def as_contingency(matrix: Any) -> Contingency:
    """From a dense or sparse matrix of counts."""
    is_sparse = hasattr(matrix, "tocsr")
    matrix = matrix.tocsr() if is_sparse else np.asarray(matrix)
    values = matrix.data if is_sparse else matrix
    numeric = matrix.ndim == 2 and values.dtype.kind in "biuf"
    if not numeric or not (np.isfinite(values) & (values >= 0)).all():
        raise ValueError("contingency must be a matrix of counts, none of them negative")
    matrix = matrix.astype(np.int64)
    rows, columns = matrix.nonzero()
    true_sizes, pred_sizes = np.ravel(matrix.sum(axis=1)), np.ravel(matrix.sum(axis=0))
    counts = np.ravel(matrix[rows, columns])
    return Contingency(int(true_sizes.sum()), true_sizes, pred_sizes, rows, columns, counts)
