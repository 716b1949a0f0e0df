"""Which requests have one answer, whatever search and arithmetic scikit-learn picks."""

import numpy as np
from numpy.typing import NDArray

from conformance.protocol.case import Request
from conformance.protocol.distances import (
    POWERS,
    ROUNDING,
    Floats,
    distances_from,
    has_exact_distances,
    samples_of,
    sums_exactly,
)
from conformance.protocol.fitting import changed_cluster
from lodestar_ref.dbscan import dbscan

MOST_SCREENED = 20_000_000
"""Of rows x rows x features, which `is_robust` holds at once."""


def is_robust(request: Request) -> bool:
    samples, metric, eps = samples_of(request), request["metric"], request["eps"]
    weights = np.array(request.get("sample_weight", [1] * len(samples)), dtype=np.float64)
    if metric not in (*POWERS, "precomputed") or not sums_exactly(weights, 1, len(weights)):
        return False
    distances = distances_from(samples, metric)
    near = distances <= eps
    if metric == "precomputed":
        # Along a link that runs one way, the clusters would depend on the order of the samples.
        core = (near * weights).sum(axis=1) >= request["min_samples"]
        links = near[np.ix_(core, core)]
        return bool((links == links.T).all())
    if not has_exact_distances(samples, metric):
        return _is_clear_of(eps, distances, samples)
    if POWERS[metric] != 2:
        return True
    squares = ((samples[:, None] - samples) ** 2).sum(axis=2)
    return bool((near == (squares <= eps * eps)).all())


def _is_clear_of(eps: float, distances: Floats, samples: Floats) -> bool:
    with np.errstate(over="ignore", invalid="ignore"):
        rounding = ROUNDING * samples.shape[1] * (samples * samples).sum(axis=1).max()
        return bool((np.abs(distances * distances - eps * eps) > rounding).all())


def has_one_answer(request: Request) -> bool:
    """Wider than `is_robust`: a distance of about eps does no harm where it changes nothing."""
    is_small = len(request["samples"]) ** 2 * len(request["samples"][0]) <= MOST_SCREENED
    return (is_small and is_robust(request)) or not rows_at_the_radius(request).any()


def rows_at_the_radius(request: Request) -> NDArray[np.bool_]:
    """The samples whose cluster, or being core, depends on a distance within rounding of eps."""
    samples, eps = samples_of(request), request["eps"]
    slack = ROUNDING * max(eps, 1.0 if request["metric"] in ("cosine", "correlation") else 0.0)
    if POWERS.get(request["metric"]) == 2:  # A search by brute force subtracts squared lengths.
        with np.errstate(over="ignore"):
            slack += 2.0**-50 * samples.shape[1] * (samples * samples).sum(axis=1).max() / eps
    fields = {n: request[n] for n in ("min_samples", "metric", "sample_weight") if n in request}
    (few, narrow), (many, wide) = (
        dbscan(samples, eps + way * min(slack, eps / 2), **fields) for way in (-1, 1)
    )
    moved = changed_cluster(narrow, wide)
    moved[np.setxor1d(few, many)] = True
    return moved
