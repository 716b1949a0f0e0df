"""A request in textbook terms, with a choice wherever two options are equally good."""

from collections import defaultdict
from math import log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conformance.operations.k_means.legality.search import Search
from conformance.protocol.case import Request

Array = NDArray[Any]

SLACK = 1e-9
"""Squared distances are equal within this share of the samples' total variance."""
SLACKS = {"double": SLACK, "single": 5e-6}
FIXTURE_SIZE = 20_000
"""Samples times centres times features, at which an assignment costs double."""


class Outcome(NamedTuple):
    centres: Array
    options: Array
    """By sample and centre, whether the sample may end with that label."""
    inertia: float
    counts: dict[str, int]
    """`n_iter`, and `n_steps` where there is one."""


def squares_between(samples: Array, centres: Array) -> Array:
    return np.stack([((samples - centre) ** 2).sum(axis=1) for centre in centres], axis=1)


class Problem:
    def __init__(self, request: Request, search: Search, share: float = SLACK) -> None:
        self.request, self.search, self.k = request, search, request["n_clusters"]
        self.samples = np.array(request["samples"], dtype=float)
        self.weights = np.array(request.get("sample_weight", [1] * len(self.samples)), dtype=float)
        self.variance = float(self.samples.var(axis=0).sum())
        self.threshold = request["tol"] * self.variance / self.samples.shape[1]
        self.share, self.slack = share, share * self.variance
        self.total_slack = self.slack * float(abs(self.weights).sum())

    def runs(self, when_random: int) -> int:
        init, n_init = self.request["init"], self.request["n_init"]
        if n_init == "auto":
            return when_random if init == "random" else 1
        return int(n_init) if isinstance(init, str) else 1

    def nearest(self, samples: Array, centres: Array) -> Array:
        self.search.spend(1 + samples.size * len(centres) / FIXTURE_SIZE)
        squares = squares_between(samples, centres)
        return np.asarray(squares <= squares.min(axis=1, keepdims=True) + self.slack)

    def labels(self, options: Array, samples: Array, weights: Array) -> Array:
        """Equal samples may part ways. Which of them goes where changes no centre."""
        labels, lowest = options.argmax(axis=1), defaultdict[object, int](int)
        for i in np.flatnonzero(options.sum(axis=1) > 1):
            twins = samples[i].tobytes(), weights[i]
            left = [label for label in np.flatnonzero(options[i]) if label >= lowest[twins]]
            labels[i] = lowest[twins] = int(self.search.choose(left))
        return np.asarray(labels)

    def inertia(self, rows: Array | slice, centres: Array) -> float:
        squares = squares_between(self.samples[rows], centres).min(axis=1)
        return float((squares * self.weights[rows]).sum())

    def outcome(self, centres: Array, **counts: int) -> Outcome:
        options = self.nearest(self.samples, centres)
        return Outcome(centres, options, self.inertia(slice(None), centres), counts)

    def is_at_most(self, value: float, bound: float) -> bool:
        if abs(value - bound) <= self.share * (bound + self.slack):
            return self.search.choose([True, False])
        return value < bound

    def seeds(self, rows: Array | slice, stream: np.random.RandomState) -> Array:
        samples, weights, init = self.samples[rows], self.weights[rows], self.request["init"]
        if not isinstance(init, str):
            return np.array(init, dtype=float)
        n, shares = len(samples), weights / weights.sum()
        if init == "random":
            return np.asarray(samples[stream.choice(n, self.k, replace=False, p=shares)])
        centres = samples[[stream.choice(n, p=shares)]]
        while len(centres) < self.k:
            closest = squares_between(samples, centres).min(axis=1)
            running = np.cumsum(closest * weights)
            drawn = running.searchsorted(stream.uniform(size=2 + int(log(self.k))) * running[-1])
            trials = np.array(list({samples[i].tobytes(): samples[i] for i in drawn}.values()))
            left = np.minimum(squares_between(samples, trials).T, closest)
            potentials = (left * weights).sum(axis=1)
            best = list(trials[potentials <= potentials.min() + self.total_slack])
            centres = np.vstack([centres, self.search.choose(best)])
        return centres
