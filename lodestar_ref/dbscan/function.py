"""scikit-learn's `dbscan` function, and what it refuses."""

from math import inf
from numbers import Real
from typing import Any

from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Ints
from lodestar_ref.common.parameters import check_choice, check_count
from lodestar_ref.common.space import as_space, metric_name
from lodestar_ref.common.vectors import weights_or_ones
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
    check_choice("algorithm", algorithm, ALGORITHMS)
    space = as_space(X, metric_name(metric, p, metric_params))
    return cluster(
        space, float(eps), min_samples, weights_or_ones(sample_weight, len(space.samples))
    )


def check_eps(eps: float) -> None:
    if not isinstance(eps, (float, Real)) or not 0 < eps < inf:
        raise ValueError(f"eps must be finite and above 0, got {eps!r}")


def check_min_samples(min_samples: int) -> None:
    check_count("min_samples", min_samples)
