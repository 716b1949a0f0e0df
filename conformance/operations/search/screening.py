"""Which requests scikit-learn answers without accident."""

from collections.abc import Iterator
from itertools import combinations
from math import isfinite, isnan

import numpy as np

from conformance.operations import trusted_answer
from conformance.operations.search import RANKS, SEARCHES, Candidate
from conformance.protocol.case import Request

LEAST_ALPHA = 0.01
LEAST_GAP = 1e-6
"""Between two candidates' means. Below it, the BLAS could decide their ranks."""


def is_robust(request: Request) -> bool:
    answer = trusted_answer(request) if request["op"] in (RANKS, *SEARCHES) else {}
    if "mean_test_score" not in answer:
        return True
    means = [*map(float, answer["mean_test_score"])]
    if request["op"] == RANKS:
        return _nan_is_last(means)
    return not any(_search_accidents(request, answer["params"], means))


def _nan_is_last(means: list[float]) -> bool:
    """scikit-learn ranks NaN as the least mean less 1, which is no lower if that mean is huge."""
    least = min((mean for mean in means if not isnan(mean)), default=0.0)
    return least - 1 < least or not any(map(isnan, means))


def _search_accidents(
    request: Request, params: list[Candidate], means: list[float]
) -> Iterator[bool]:
    yield any(0 <= float(one.get("ridge__alpha", 1)) < LEAST_ALPHA for one in params)
    # R² of a constant fold is 1 or 0 by whether the predictions are right to the last bit.
    folds = np.array_split(request["y"], request["cv"])
    yield request["scoring"] == "r2" and any(len(y) > 1 and np.ptp(y) == 0 for y in folds)
    scored = zip(params, means, strict=True)
    for (one, first), (other, second) in combinations(scored, 2):
        near = isfinite(first) and abs(first - second) <= LEAST_GAP * max(1, abs(first))
        yield near and one != other
