"""Coordinate descent on P = |r|²/2 + l1 |w|₁ + l2 |w|²/2, where r = y - Xw are the residuals.

`columns[j]` is column j of X, and `squares[j]` the sum of its squares. Each step changes `coef` and
`residuals` in place, and together.
"""

from sys import float_info

import numpy as np
from numpy.typing import NDArray

from lodestar_ref.common.arrays import Floats, larger

EPSILON = float_info.epsilon
Flags = NDArray[np.bool_]


def soft_threshold(pull: float, l1: float, positive: bool) -> float:
    if pull > l1:
        return pull - l1
    return pull + l1 if pull < -l1 and not positive else 0.0


def sweep_order(features: int) -> range:
    """Where the optimum is not unique, the order decides which one is reached."""
    return range(features)


def move(j: int, value: float, columns: Floats, coef: Floats, residuals: Floats) -> None:
    if value != coef[j]:
        residuals -= (value - coef[j]) * columns[j]
        coef[j] = value


def sweep(
    columns: Floats,
    squares: Floats,
    live: Flags,
    coef: Floats,
    residuals: Floats,
    l1: float,
    l2: float,
    positive: bool,
) -> float:
    """Minimise along each live column in turn. Returns the largest change over the largest weight."""
    change = largest = 0.0
    for j in sweep_order(len(coef)):
        if live[j] and squares[j] > 0:
            pull = float(columns[j].dot(residuals)) + coef[j] * squares[j]
            best = soft_threshold(pull, l1, positive) / (squares[j] + l2)
            change, largest = larger(change, abs(best - coef[j])), larger(largest, abs(best))
            move(j, best, columns, coef, residuals)
    return change / largest if largest > 0 else 0.0


def duality_gap(
    columns: Floats,
    y: Floats,
    coef: Floats,
    residuals: Floats,
    l1: float,
    l2: float,
    positive: bool,
) -> tuple[float, Floats]:
    """A bound on how far P is above its least value, and each column's pull as a share of l1."""
    pulls = columns.dot(residuals)
    squared = residuals.dot(residuals) + l2 * coef.dot(coef)
    primal = squared / 2 + l1 * np.abs(coef).sum()
    if l1 > 0:
        pulls -= l2 * coef
        strongest = max(l1, pulls.max() if positive else np.abs(pulls).max())
        scale = l1 / strongest
        dual = scale * residuals.dot(y) - scale * scale * squared / 2
        pulls /= strongest
    elif l2 > 0:
        dual = residuals.dot(y) - residuals.dot(residuals) / 2 - pulls.dot(pulls) / (2 * l2)
    else:  # Least squares has no gap, so its squared gradient stands in.
        return float(pulls.dot(pulls)), pulls
    return (float(primal - dual) if abs(primal - dual) > 2 * EPSILON * primal else 0.0), pulls


def are_proven_zero(shares: Floats, squares: Floats, gap: float, l1: float) -> Flags:
    """The optimum lies so near that these columns' pulls cannot reach l1 there."""
    proven: Flags = (1 - np.abs(shares)) * l1 > np.sqrt(2 * gap * squares)
    return proven


def sums_of_squares(columns: Floats) -> Floats:
    squares: Floats = np.einsum("ji,ji->j", columns, columns)
    return squares


def descend(
    columns: Floats,
    squares: Floats,
    y: Floats,
    coef: Floats,
    l1: float,
    l2: float,
    tol: float,
    max_iter: int,
    positive: bool,
) -> tuple[float, int]:
    """Returns the last gap and the number of sweeps."""
    live = np.ones(len(coef), np.bool_)
    residuals, y_squared = y - coef.dot(columns), float(y.dot(y))
    gap, change, n_live = 0.0, 0.0, len(coef)
    for sweeps in range(max_iter + 1):
        if sweeps > 0:
            change = sweep(columns, squares, live, coef, residuals, l1, l2, positive)
        if change <= tol or n_live <= 1 or sweeps == max_iter:
            gap, shares = duality_gap(columns, y, coef, residuals, l1, l2, positive)
            if gap <= tol * y_squared:
                return gap, sweeps
            if l1 > 0:
                bound = abs(gap) + 4 * EPSILON * y_squared
                live &= (squares > 0) & ~are_proven_zero(shares, squares + l2, bound, l1)
                n_live = int(np.count_nonzero(live))
                for j in (~live & (coef != 0)).nonzero()[0]:
                    move(j, 0.0, columns, coef, residuals)
    return gap, max_iter


def descend_path(
    columns: Floats,
    squares: Floats,
    y: Floats,
    start: Floats,
    l1: Floats,
    l2: Floats,
    tol: float,
    max_iter: int,
    positive: bool,
) -> tuple[list[Floats], float, int]:
    """The weights for each pair of penalties, each fit starting where the one before ended.

    The gap and the sweeps are the last fit's.
    """
    coef, gap, sweeps = start.copy(), 0.0, 0
    path = []
    for k in range(len(l1)):
        l1_k, l2_k = float(l1[k]), float(l2[k])
        gap, sweeps = descend(columns, squares, y, coef, l1_k, l2_k, tol, max_iter, positive)
        path.append(coef.copy())
    return path, gap, sweeps
