"""New requests like those of the suite."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from conformance.datasets.clumps import clumps
from conformance.datasets.families import FAMILIES, Samples
from conformance.operations.mixture import FAMILY, OP, TOLERANCE
from conformance.protocol.case import Draft, Request
from conformance.protocol.draws import Draws
from lodestar_ref.mixture.model import COVARIANCE_TYPES
from lodestar_ref.mixture.start import INITS

DATASETS = ("clumps", "clumps", "clumps", "alphabet", "signed", "duplicates", "mirrored", "tenths")


def mixture_request(samples: Samples, k: int, kind: str, **fields: Any) -> Request:
    request = {"op": OP, "samples": samples, "n_components": k, "covariance_type": kind}
    return FAMILY.operations[0].completed(request | fields)


def drawn_samples(draws: Draws, family: str, n: int, features: int, k: int) -> Samples:
    if family == "clumps":
        return clumps(draws, n, features, k)
    return FAMILIES[family](draws, n, features)


def given_start(draws: Draws, samples: Samples, k: int, kind: str) -> Request:
    """In numbers that are exact in binary."""
    features = len(samples[0])
    cuts = sorted(draws.shuffled(range(1, 16))[: k - 1])
    distinct = draws.shuffled(sorted(set(map(tuple, samples))))
    roots = np.reshape(draws.integers(k * features**2, 3), (k, features, features)) - 1
    matrices = (roots @ roots.mT + np.eye(features)) / draws.choice([2, 4, 8])
    diagonals = matrices.diagonal(0, 1, 2)
    shaped = {
        "full": matrices,
        "tied": matrices[0],
        "diag": diagonals,
        "spherical": diagonals[:, 0],
    }
    return {
        "weights_init": (np.diff([0, *cuts, 16]) / 16).tolist(),
        "means_init": [list(distinct[i % len(distinct)]) for i in range(k)],
        "precisions_init": shaped[kind].tolist(),
    }


def seeded_start(draws: Draws) -> Request:
    return {
        "init_params": draws.choice(["kmeans", *INITS]),
        "n_init": draws.choice([1, 1, 3]),
        "random_state": draws.choice([0, 42, draws.between(1, 2**32 - 1)]),
    }


def drawn_settings(draws: Draws) -> Request:
    return {
        "tol": draws.choice([1e-3, 1e-3, 1e-3, 1e-5, 0.05]),
        "reg_covar": draws.choice([1e-6, 1e-6, 0.01, 0.25]),
        "max_iter": draws.choice([100, 100, 100, 1, 2, 5]),
    }


def _drafts(draws: Draws) -> Iterator[Draft]:
    while True:
        k, kind = draws.choice([1, 2, 2, 2, 3, 3, 4]), draws.choice(COVARIANCE_TYPES)
        shape = draws.between(3 * k, 12 * k), draws.choice([1, 2, 2, 3, 5])
        samples = drawn_samples(draws, draws.choice(DATASETS), *shape, k)
        given, seeded = given_start(draws, samples, k, kind), seeded_start(draws)
        part = dict([draws.choice(list(given.items()))])
        start = draws.choice([given, given, seeded, seeded, seeded | part])
        request = mixture_request(samples, k, kind, **start, **drawn_settings(draws))
        yield Draft(request, "", TOLERANCE)


FRESH = {"mixture": _drafts}
