"""Which requests have one answer, whatever search and arithmetic scikit-learn picks."""

import numpy as np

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
