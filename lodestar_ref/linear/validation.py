"""What the linear models refuse. Each check raises a ValueError that names the cause."""

from math import inf
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats


def as_numbers(values: ArrayLike, name: str) -> Floats:
    try:
        given = np.asarray(values)
        if given.dtype.kind == "c":
            raise ValueError("they are complex")
        numbers = given.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be real numbers: {error}") from None
    if not np.isfinite(numbers).all():
        raise ValueError(f"{name} must not hold NaN or infinity")
    return numbers


def as_targets(y: ArrayLike, n: int) -> Floats:
    """A number for each sample, or a row of them."""
    targets = as_numbers(y, "y")
    if targets.ndim not in (1, 2) or len(targets) != n or targets.size == 0:
        raise ValueError(f"y must hold a target for each of {n} samples, got shape {targets.shape}")
    return targets


def as_target(y: ArrayLike, n: int) -> Floats:
    targets = as_targets(y, n)
    if targets.size != n:
        raise ValueError(f"y must hold one target a sample, got shape {targets.shape}")
    return targets.flatten()


def as_weights(sample_weight: ArrayLike | None, n: int) -> Floats | None:
    if sample_weight is None:
        return None
    weights = as_numbers(sample_weight, "sample_weight")
    if weights.shape not in ((), (n,)):
        raise ValueError(f"sample_weight must have shape ({n},), got {weights.shape}")
    if weights.min() < 0 or weights.max() == 0:
        raise ValueError("no sample weight may be negative, and one must be above zero")
    return np.broadcast_to(weights, n)


def check_range(name: str, value: object, *, most: float = inf, zero: bool = True) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) <= most and float(value) < inf):
        bounds = "finite and not negative" if most == inf else f"from 0 to {most}"
        raise ValueError(f"{name} must be {bounds}, got {value!r}")
    if value == 0 and not zero:
        raise ValueError(f"{name} must be above 0")


def as_candidates(name: str, values: ArrayLike, *, most: float = inf, zero: bool = True) -> Floats:
    """One value to choose from, or several."""
    candidates = np.atleast_1d(as_numbers(values, name))
    if candidates.ndim != 1 or candidates.size == 0:
        raise ValueError(f"{name} must list at least one number, got shape {candidates.shape}")
    for value in candidates.tolist():
        check_range(name, value, most=most, zero=zero)
    return candidates


def check_count(name: str, value: object, least: int = 1) -> None:
    if not isinstance(value, Integral) or value < least:
        raise ValueError(f"{name} must be a whole number, at least {least}, got {value!r}")
