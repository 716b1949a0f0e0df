"""What is refused. Each check raises a ValueError that names the cause."""

from math import isfinite
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from lodestar_ref.arrays import Floats
from lodestar_ref.linkage import LINKAGES, WARD
from lodestar_ref.metric import COSINE, EUCLIDEAN, METRICS, PRECOMPUTED


def as_samples(samples: ArrayLike) -> Floats:
    """Rows of finite doubles, all of one length."""
    try:
        given = np.asarray(samples)
        if given.dtype.kind == "c":
            raise ValueError("complex numbers have no order")
        # One kind of array, so that one compiled version serves every caller.
        array = np.array(
            given, dtype=np.float64, order="C", copy=None if given.flags.carray else True
        )
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"samples must be rows of numbers, all of one length: {error}") from None
    if array.ndim != 2 or array.size == 0:
        raise ValueError(
            f"samples must be one or more rows of one or more features, got shape {array.shape}"
        )
    check_finite(array)
    return array


def check_finite(samples: Floats) -> None:
    finite = np.isfinite(samples)
    if np.count_nonzero(finite) < finite.size:
        row, feature = np.argwhere(~finite)[0]
        cause = "NaN" if np.isnan(samples[row, feature]) else "infinity"
        raise ValueError(f"samples contain {cause} at row {row}, feature {feature}")


def check_sample_count(n: int) -> None:
    if n < 2:
        raise ValueError(f"clustering needs at least 2 samples, got {n}")


def linkage_code(linkage: str) -> int:
    if not isinstance(linkage, str) or linkage not in LINKAGES:
        raise ValueError(f"unknown linkage {linkage!r}; choose one of {', '.join(LINKAGES)}")
    return LINKAGES[linkage]


def metric_code(metric: str) -> int:
    if not isinstance(metric, str) or metric not in METRICS:
        raise ValueError(
            f"unsupported metric {metric!r}; choose one of {', '.join(METRICS)}. For any other, "
            "compute the distances yourself and pass the matrix with metric='precomputed'"
        )
    return METRICS[metric]


def check_ward_metric(linkage: int, metric: int) -> None:
    if linkage == WARD and metric != EUCLIDEAN:
        raise ValueError("ward linkage works with the euclidean metric only")


def check_metric_input(samples: Floats, metric: int) -> None:
    if metric == PRECOMPUTED and samples.shape[0] != samples.shape[1]:
        raise ValueError(f"precomputed distances must be square, got shape {samples.shape}")
    if metric == COSINE and not samples.any(axis=1).all():
        row = samples.any(axis=1).argmin()
        raise ValueError(f"the cosine metric is undefined for the zero vector at row {row}")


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
