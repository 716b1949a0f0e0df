"""Requests drawn at random, with `eps` and `min_samples` where the answer is about to change."""

from collections.abc import Iterator
from math import nextafter

import numpy as np

from conformance.datasets.families import FAMILIES, Samples
from conformance.datasets.matrices import under_metric
from conformance.protocol.case import Draft, Request
from conformance.protocol.distances import distances_from
from conformance.protocol.draws import Draws
from conformance.protocol.shrinking import whole

SHAPES = (
    "alphabet", "signed", "binary", "lattice", "shuffled", "line", "funnel", "duplicates",
    "mirrored", "nested", "scaled", "extreme",
)  # fmt: skip
METRICS = ("euclidean", "euclidean", "manhattan", "chebyshev", "precomputed")
SIZES = (*range(3, 17), 20, 24, 33, 48, 70)
"""scikit-learn searches by brute force under 12 samples, and splits its tree above 60."""
WEIGHTS = {"whole": (1, 1, 2, 3), "halves": (0, 0.5, 1, 1.5, 2.5), "signed": (-2, -1, 0, 1, 2, 3)}
STEP = 3


def contested(draws: Draws, n: int, features: int) -> Samples:
    """Clumps along a line, and between every two a lone sample that the tips of both reach.

    With `eps` at STEP and `min_samples` at 4, the lone samples are border samples.
    """
    places: list[int] = []
    tip = 0
    while len(places) < n:
        places += [tip, tip + 2, tip + 2, tip + 4]
        lone = tip + 4 + draws.between(2, STEP)
        places.append(lone)
        tip = lone + draws.between(2, STEP)
    return draws.shuffled([[place] + [1] * (features - 1) for place in places[:n]])


def request_for(samples: Samples, metric: str) -> Request:
    return {"op": "dbscan"} | under_metric(samples, metric)


def tuned(draws: Draws, request: Request, weights: str = "", *, short: bool = False) -> Request:
    """`eps` is a distance that occurs, or if `short`, the double below it."""
    distances = distances_from(np.array(request["samples"], dtype=np.float64), request["metric"])
    n = len(distances)
    row = np.sort(distances[draws.between(0, n - 1)])
    eps = float(draws.choice(row[row > 0][:5].tolist() or [1.0]))
    eps = nextafter(eps, 0) if short else eps
    each = [draws.choice(WEIGHTS[weights]) if weights else 1 for _ in range(n)]
    each[0] = each[0] if any(each) else 1
    totals = np.sort(((distances <= eps) * each).sum(axis=1))
    least = max(1, int(totals[draws.between(n // 3, n - 1)]))
    weighted = {"sample_weight": each} if weights else {}
    return request | {"eps": whole(eps), "min_samples": least} | weighted


def _drafts(draws: Draws) -> Iterator[Draft]:
    while True:
        n, features = draws.choice(SIZES), draws.choice((1, 1, 2, 2, 2, 3, 4, 17))
        shape, metric = draws.choice((*SHAPES, "contested", "contested")), draws.choice(METRICS)
        if shape == "contested":
            request = request_for(contested(draws, n, features), metric)
            yield Draft(request | {"eps": STEP, "min_samples": 4}, "")
        else:
            request = request_for(FAMILIES[shape](draws, n, features), metric)
            weights = draws.choice(("", "", "", "", *WEIGHTS))
            yield Draft(tuned(draws, request, weights, short=draws.between(0, 7) == 0), "")


FRESH = {"dbscan": _drafts}
