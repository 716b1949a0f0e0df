"""scikit-learn's `dbscan` function, and what it refuses."""

from math import inf
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.space import as_space, check_count, metric_name
from lodestar_ref.dbscan.clusters import cluster

ALGORITHMS = ("auto", "ball_tree", "kd_tree", "brute")


def dbscan(
    X: ArrayLike,
    eps: float = 0.5,
    *,
    min_samples: int = 5,
    metric: str = "minkowski",
    metric_params: dict[str, Any] | None = None,
    algorithm: str = "auto",
    leaf_size: int = 30,
    p: float | None = 2,
    sample_weight: ArrayLike | None = None,
    n_jobs: int | None = None,
) -> tuple[Ints, Ints]:
    """The indices of the core samples, and every sample's label, which is -1 for noise.

    `algorithm`, `leaf_size` and `n_jobs` tune scikit-learn's search, and change nothing here.
    """
    check_eps(eps)
    check_min_samples(min_samples)
    check_count("leaf_size", leaf_size)
    if algorithm not in ALGORITHMS:
        raise ValueError(f"unknown algorithm {algorithm!r}; choose one of {', '.join(ALGORITHMS)}")
    space = as_space(X, metric_name(metric, p, metric_params))
    return cluster(space, float(eps), min_samples, weights_of(sample_weight, len(space.samples)))


def check_eps(eps: float) -> None:
    if not isinstance(eps, (float, Real)) or not 0 < eps < inf:
        raise ValueError(f"eps must be finite and above 0, got {eps!r}")


def check_min_samples(min_samples: int) -> None:
    check_count("min_samples", min_samples)


def weights_of(sample_weight: ArrayLike | None, n: int) -> Floats:
    """They may be negative. One number stands for all."""
    if sample_weight is None:
        return np.ones(n)
    weights = np.array(sample_weight, dtype=np.float64)
    if weights.shape not in ((), (n,)):
        raise ValueError(f"sample_weight must hold {n} numbers, got shape {weights.shape}")
    if not np.isfinite(weights).all():
        raise ValueError("sample_weight contains NaN or infinity")
    if not weights.any():
        raise ValueError("sample_weight must hold a weight that is not zero")
    return np.full(n, weights)
