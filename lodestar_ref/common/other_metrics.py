"""The Manhattan, Chebyshev, Hamming and Jaccard distances. `metric.py` explains the arguments."""

import numpy as np

from lodestar_ref.common.arrays import Floats, larger


def manhattan(point: Floats, others: Floats, out: Floats) -> None:
    for f in range(len(point)):
        mine, theirs = point[f], others[f]
        for j in range(len(out)):
            out[j] += abs(mine - theirs[j])


def chebyshev(point: Floats, others: Floats, out: Floats) -> None:
    for f in range(len(point)):
        mine, theirs = point[f], others[f]
        for j in range(len(out)):
            out[j] = larger(out[j], abs(mine - theirs[j]))


def hamming(point: Floats, others: Floats, out: Floats) -> None:
    """The share of features that differ."""
    for f in range(len(point)):
        mine, theirs = point[f], others[f]
        for j in range(len(out)):
            out[j] += mine != theirs[j]
    for j in range(len(out)):
        out[j] /= len(point)


def jaccard(point: Floats, others: Floats, out: Floats) -> None:
    """Any non-zero value counts as present. Two samples with nothing present are 0 apart."""
    in_either = np.zeros(out.shape)
    for f in range(len(point)):
        mine, theirs = point[f] != 0, others[f]
        for j in range(len(out)):
            out[j] += mine != (theirs[j] != 0)
            in_either[j] += mine | (theirs[j] != 0)
    for j in range(len(out)):
        out[j] /= larger(in_either[j], 1.0)
