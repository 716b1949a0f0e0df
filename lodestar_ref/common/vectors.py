"""Targets, scores and weights as arrays. Each check raises a ValueError that names the cause."""

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """Doubles, in any shape."""
    try:
        given = np.asarray(values)
        if given.dtype.kind == "c":
            raise ValueError("they are complex")
        return given.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be real numbers: {error}") from None


def as_finite(values: ArrayLike, name: str) -> Floats:
    numbers = as_numbers(values, name)
    if not np.isfinite(numbers).all():
        raise ValueError(f"{name} must not hold NaN or infinity")
    return numbers


def as_sample_weight(sample_weight: ArrayLike | None, n: int) -> Floats | None:
    return None if sample_weight is None else checked_weights(sample_weight, n)


def checked_weights(sample_weight: ArrayLike, n: int) -> Floats:
    """A finite weight for each of n samples, not all 0. Some may be negative."""
    weights = as_finite(sample_weight, "sample_weight")
    if weights.shape not in ((n,), (n, 1)):
        raise ValueError(f"sample_weight must have shape ({n},), got {weights.shape}")
    if not weights.any():
        raise ValueError("sample_weight must hold at least one weight that is not zero")
    return weights.ravel()


def weights_or_ones(sample_weight: ArrayLike | None, n: int) -> Floats:
    """As an estimator takes them, for which one number stands for all n."""
    if sample_weight is None:
        return np.ones(n)
    given = as_numbers(sample_weight, "sample_weight")
    if given.ndim > 1:
        raise ValueError(f"sample_weight must have shape ({n},), got {given.shape}")
    return checked_weights(given if given.ndim else np.full(n, given), n)
