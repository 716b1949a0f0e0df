"""What agglomerative clustering refuses. Each check raises a ValueError that names the cause."""

from math import isfinite
from numbers import Integral, Real

import numpy as np

from lodestar_ref.agglomerative.linkage import LINKAGES, WARD
from lodestar_ref.common.metric import EUCLIDEAN


def check_sample_count(n: int) -> None:
    if n < 2:
        raise ValueError(f"clustering needs at least 2 samples, got {n}")


def linkage_code(linkage: str) -> int:
    if not isinstance(linkage, str) or linkage not in LINKAGES:
        raise ValueError(f"unknown linkage {linkage!r}; choose one of {', '.join(LINKAGES)}")
    return LINKAGES[linkage]


def check_ward_metric(linkage: int, metric: int) -> None:
    if linkage == WARD and metric != EUCLIDEAN:
        raise ValueError("ward linkage works with the euclidean metric only")


def check_n_clusters(n_clusters: int, n: int) -> None:
    if not isinstance(n_clusters, (int, Integral)) or n_clusters < 1:
        raise ValueError(f"n_clusters must be a whole number of at least 1, got {n_clusters!r}")
    if n_clusters > n:
        raise ValueError(f"n_clusters is {n_clusters}, which is more than the {n} samples")


def check_threshold(threshold: float) -> None:
    if not isinstance(threshold, (float, Real)) or not isfinite(threshold) or threshold < 0:
        raise ValueError(f"distance_threshold must be finite and not negative, got {threshold!r}")


def check_cut(n: int, n_clusters: int | None, threshold: float | None) -> None:
    if n_clusters is not None and threshold is None:
        check_n_clusters(n_clusters, n)
    elif threshold is not None and n_clusters is None:
        check_threshold(threshold)
    else:
        raise ValueError("give exactly one of n_clusters and distance_threshold")


def check_full_tree(compute_full_tree: bool | str, threshold: float | None) -> None:
    is_auto = isinstance(compute_full_tree, str) and compute_full_tree == "auto"
    if not is_auto and not isinstance(compute_full_tree, bool | np.bool_):
        raise ValueError(
            f"compute_full_tree must be True, False or 'auto', got {compute_full_tree!r}"
        )
    if threshold is not None and not compute_full_tree:
        raise ValueError("distance_threshold needs the full tree; compute_full_tree is False")
