"""What the linear models refuse. Each check raises a ValueError that names the cause."""

from math import inf

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.parameters import check_range
from lodestar_ref.common.vectors import as_finite, weights_or_ones


def as_targets(y: ArrayLike, n: int) -> Floats:
    """A number for each sample, or a row of them."""
    targets = as_finite(y, "y")
    if targets.ndim not in (1, 2) or len(targets) != n or targets.size == 0:
        raise ValueError(f"y must hold a target for each of {n} samples, got shape {targets.shape}")
    return targets


def as_target(y: ArrayLike, n: int) -> Floats:
    targets = as_targets(y, n)
    if targets.size != n:
        raise ValueError(f"y must hold one target a sample, got shape {targets.shape}")
    return targets.flatten()


def as_weights(sample_weight: ArrayLike | None, n: int) -> Floats | None:
    weights = None if sample_weight is None else weights_or_ones(sample_weight, n)
    if weights is not None and weights.min() < 0:
        raise ValueError("sample_weight must not be negative")
    return weights


def as_candidates(name: str, values: ArrayLike, *, most: float = inf, zero: bool = True) -> Floats:
    """One value to choose from, or several."""
    candidates = np.atleast_1d(as_finite(values, name))
    if candidates.ndim != 1 or candidates.size == 0:
        raise ValueError(f"{name} must list at least one number, got shape {candidates.shape}")
    for value in candidates.tolist():
        check_range(name, value, most=most, zero=zero)
    return candidates
