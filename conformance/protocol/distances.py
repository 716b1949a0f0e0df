"""Distances by their definitions, for checks that may share nothing with the reference."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from conformance.protocol.case import Request
from conformance.protocol.verdicts import UndecidedError

Floats = NDArray[np.float64]

POWERS = {"euclidean": 2, "l2": 2, "manhattan": 1, "cityblock": 1, "l1": 1, "chebyshev": np.inf}
ROUNDING = 1e-12
"""More than any order of summing moves a distance, as a share of the largest term."""


def distances_from(samples: Floats, metric: str, rows: Any = slice(None)) -> Floats:
    """From one sample, or from each of several, to all."""
    if metric == "precomputed":
        return np.array(samples[rows])
    if metric not in POWERS:
        raise UndecidedError(f"the check does not know the metric {metric!r}")
    with np.errstate(over="ignore"):
        gaps = samples[rows][..., None, :] - samples
        return np.asarray(np.linalg.norm(gaps, POWERS[metric], axis=-1))


def samples_of(request: Request) -> Floats:
    return np.array(request["samples"], dtype=np.float64)


def sums_exactly(values: Floats, power: int, terms: int) -> bool:
    """Whether no step rounds when `terms` products of `power` values are summed in any order."""
    largest = float(np.abs(values).max())
    if not 2.0**-450 < largest < 2.0**450:
        return largest == 0
    bits = (53 - terms.bit_length()) // power
    return not (np.ldexp(values, bits - np.frexp(largest)[1]) % 1).any()


def has_exact_distances(samples: Floats, metric: str) -> bool:
    """Even as |a|² - 2 a·b + |b|², which scikit-learn's brute force leaves to BLAS."""
    if metric in ("precomputed", "chebyshev"):
        return True
    return metric in POWERS and sums_exactly(samples, int(POWERS[metric]), 4 * samples.shape[1] - 1)
