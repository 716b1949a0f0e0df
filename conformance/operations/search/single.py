"""In float32, which searches keep their ranks."""

from itertools import combinations
from math import isfinite

import numpy as np

from conformance.operations.search import RANKS, SEARCHES
from conformance.protocol.case import Case, Tolerance
from conformance.protocol.single import EPSILON, is_exact, largest_in, numbers_in, rounding, within


def tolerance(case: Case) -> Tolerance | None:
    request, golden = case.request, case.expected
    if request["op"] in SEARCHES:
        found, rows = within(_solving(case)), golden["params"]
    elif request["op"] == RANKS:
        rows = request["test_scores"]
        found = within(rounding(len(rows[0])), largest_in(rows))
        if is_exact(numbers_in(rows), 1, 4 * len(rows[0])):
            return found
    else:
        return within(rounding(0), min(largest_in(golden), 1))
    means = zip(map(float, golden["mean_test_score"]), rows, strict=True)
    for (first, one), (second, other) in combinations(means, 2):
        if found and isfinite(first) and found.allows(second, first) and one != other:
            return None
    return found


def _solving(case: Case) -> float:
    """The normal equations magnify rounding by their condition, on any fold and any scaling."""
    samples, worst = np.array(case.request["samples"], float), 1.0
    for one in case.expected["params"]:
        scale = samples.std(axis=0) if one.get("scaler__with_std", True) else np.ones(1)
        scaled = samples / np.where(scale > 0, scale, 1)
        centred = scaled - scaled.mean(axis=0)
        used = (
            centred
            if one.get("scaler__with_mean", True) or one.get("ridge__fit_intercept", True)
            else scaled
        )
        spectrum = np.linalg.eigvalsh(used.T @ used).clip(0) + abs(
            float(one.get("ridge__alpha", 1))
        )
        worst = max(worst, spectrum[-1] / max(spectrum[0], EPSILON**2), abs(scaled).max())
    return float(4 * rounding(case.size) + 16 * EPSILON * worst)
