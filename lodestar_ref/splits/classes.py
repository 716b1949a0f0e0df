"""The samples of each class."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lodestar_ref.common.arrays import Ints

Labels = NDArray[Any]


def as_labels(y: ArrayLike) -> Labels:
    """One label a sample. A row of several labels becomes one, as text."""
    labels = np.asarray(y)
    if labels.ndim not in (1, 2) or labels.size == 0:
        raise ValueError(f"there must be a label for each sample, got shape {labels.shape}")
    if labels.dtype.kind == "f" and not np.isfinite(labels).all():
        raise ValueError("labels contain NaN or infinity")
    if labels.dtype.kind == "O" and any(label is None or label != label for label in labels.flat):
        raise ValueError("labels contain None or NaN")
    return labels if labels.ndim == 1 else np.array([" ".join(row) for row in labels.astype(str)])


def classes_by_label(labels: Labels) -> list[Ints]:
    """Each class's indices, rising. Numbers are in order of value, and text of code point."""
    order = np.argsort(labels, kind="stable")
    in_order = labels[order]
    starts = np.flatnonzero(in_order[1:] != in_order[:-1]) + 1
    return [order[start:end] for start, end in pairwise([0, *starts.tolist(), len(labels)])]


def classes_by_appearance(labels: Labels) -> list[Ints]:
    return sorted(classes_by_label(labels), key=lambda members: members[0])
