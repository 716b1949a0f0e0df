"""The `spectral` suite: the candidates that are not listed in unstable.txt.

Screening them takes too long to do each time. After changing them, rewrite that list with
`python -m conformance.operations.spectral.cases`.
"""

from collections.abc import Iterator
from itertools import product
from math import cos, pi, sin
from pathlib import Path
from typing import Any

from conformance.datasets.familiar import familiar_datasets
from conformance.datasets.families import Samples
from conformance.operations.spectral import OP
from conformance.operations.spectral.fresh import GRAPHS, POINTS, drawn_request, spectral_request
from conformance.operations.spectral.screening import is_robust
from conformance.protocol.case import Draft, Request
from conformance.protocol.draws import SeededDraws
from lodestar_ref.spectral.clustering import ASSIGNMENTS

UNSTABLE = Path(__file__).with_name("unstable.txt")
SIZES = ((5, 2), (7, 2), (9, 2), (9, 3), (12, 2), (14, 3), (17, 4), (24, 3), (33, 2))
"""Samples and clusters."""
STABLE = "The labels hold when the eigenvectors are nudged, and the clusters under other seeds."
GOOD = [[0, 0], [1, 0], [0, 2], [4, 3], [5, 3], [5, 4]]
PRECOMPUTED = {"affinity": "precomputed"}
REFUSED: dict[str, dict[str, Any]] = {
    "no-samples": {"samples": []},
    "no-features": {"samples": [[], [], []]},
    "nan": {"samples": [*GOOD, ["NaN", 2]]},
    "infinity": {"samples": [*GOOD, ["Infinity", 2]]},
    "one-sample": {"samples": [[1, 2]], "n_clusters": 1},
    "no-clusters": {"n_clusters": 0},
    "more-clusters-than-samples": {"n_clusters": 7},
    "no-components": {"n_components": 0},
    "no-runs": {"n_init": 0},
    "negative-gamma": {"gamma": -0.5},
    "negative-seed": {"random_state": -1},
    "unknown-affinity": {"affinity": "gaussian"},
    "unknown-assignment": {"assign_labels": "nearest"},
    "tall-matrix": PRECOMPUTED,
    "wide-matrix": PRECOMPUTED | {"samples": [[0, 1, 2, 1], [1, 0, 1, 3], [2, 1, 0, 1]]},
    "nan-affinity": PRECOMPUTED | {"samples": [[0, 1, "NaN"], [1, 0, 1], ["NaN", 1, 0]]},
}


def drafts() -> Iterator[Draft]:
    unstable = set(UNSTABLE.read_text(encoding="utf-8").split())
    yield from (draft for draft in _candidates() if draft.request["id"] not in unstable)
    for name, fields in REFUSED.items():
        request = spectral_request(GOOD, 2, id=f"{OP}/refuse/{name}", random_state=0)
        yield Draft(request | fields, "Must be refused.")


def _candidates() -> Iterator[Draft]:
    for name, request, note in (*_drawn(), *_shapes()):
        variant = f"k{request['n_clusters']}-{request['assign_labels']}"
        yield Draft({"id": f"{OP}/{name}/{variant}"} | request, note)


def _drawn() -> Iterator[tuple[str, Request, str]]:
    small = product(POINTS + GRAPHS, SIZES, range(4))
    large = product(["clumps"], [(130, 3), (260, 2)], range(3))
    for family, (n, k), seed in (*small, *large):
        name = f"{family}-{n}-{seed}"
        yield name, drawn_request(SeededDraws(f"spectral-{name}-{k}"), family, n, k), STABLE


def _shapes() -> Iterator[tuple[str, Request, str]]:
    curved = "The clusters are not convex, so K-means alone would cut across them."
    shapes: list[tuple[str, Samples, int, float, str]] = [
        (f"rings-{inner}-{outer}", _arc(inner, 1) + _arc(outer, 4), 2, 1.0, curved)
        for inner, outer in ((12, 12), (8, 24), (16, 40))
    ]
    for count in (10, 20):
        moon = _arc(2 * count, 1)[: count + 1]
        other = [[round(1 - x, 2), round(0.5 - y, 2)] for x, y in moon[:-1]]
        shapes.append((f"moons-{2 * count + 1}", moon + other, 2, 20.0, curved))
    gammas = {"circles-raw": 60.0, "moons-raw": 30.0, "blobs-raw": 0.1, "iris-raw": 1.0}
    for name, samples, k in familiar_datasets():
        if name in gammas:
            shapes.append((name, samples, k, gammas[name], "From the tutorials."))
    shapes.append(("six", GOOD, 1, 0.25, "One cluster holds every sample."))
    for (name, samples, k, gamma, note), method in product(shapes, ASSIGNMENTS):
        yield (
            name,
            spectral_request(samples, k, gamma=gamma, assign_labels=method, random_state=0),
            note,
        )


def _arc(count: int, radius: int) -> list[list[float]]:
    """A whole circle. Rounding hides the last bits of sines, which differ between platforms."""
    angles = (2 * pi * i / count for i in range(count))
    return [[round(radius * cos(angle), 2), round(radius * sin(angle), 2)] for angle in angles]


DRAFTS = {"spectral": drafts}

if __name__ == "__main__":
    requests = (draft.request for draft in _candidates())
    ids = [f"{one['id']}\n" for one in requests if not is_robust(one, nudges=4, seeds=64)]
    UNSTABLE.write_text("".join(ids), encoding="utf-8", newline="\n")
