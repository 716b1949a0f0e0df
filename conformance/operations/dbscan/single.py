"""In float32, which cases have the same neighbours, whether or not squares are expanded."""

import numpy as np

from conformance.protocol.case import Case, Tolerance
from conformance.protocol.distances import POWERS, distances_from, samples_of
from conformance.protocol.single import EPSILON, is_exact, numbers_in, usual_tolerance


def tolerance(case: Case) -> Tolerance | None:
    weights = case.request.get("sample_weight", ())
    return usual_tolerance(case) if is_exact(weights, 1, len(weights)) and _is_clear(case) else None


def _is_clear(case: Case) -> bool:
    samples, metric, eps = samples_of(case.request), case.request["metric"], case.request["eps"]
    if metric not in (*POWERS, "precomputed"):
        return False
    power, features = 2 if POWERS.get(metric) == 2 else 1, samples.shape[1]
    gaps = np.concatenate(
        [abs(distances_from(samples, metric, i) ** power - eps**power) for i in range(len(samples))]
    )
    if metric == "precomputed" or is_exact(
        numbers_in(case.request["samples"]), power, 4 * features
    ):
        # The radius itself is rounded, and a root of its square may not be.
        on_it_holds = metric == "precomputed" or is_exact([eps], power, 0)
        return bool(((gaps > 4 * EPSILON * eps**power) | ((gaps == 0) & on_it_holds)).all())
    return bool(gaps.min() > 8 * EPSILON * (abs(samples) ** power).sum(axis=1).max())
