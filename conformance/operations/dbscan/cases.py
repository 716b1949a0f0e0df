"""The `dbscan` suite."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from conformance.datasets.corners import magnitudes, signed_zeros, wide
from conformance.datasets.familiar import familiar_datasets
from conformance.datasets.families import Samples, dataset
from conformance.operations.dbscan.fresh import SHAPES, STEP, WEIGHTS, contested, request_for, tuned
from conformance.operations.dbscan.screening import is_robust
from conformance.protocol.case import Draft, Request
from conformance.protocol.draws import SeededDraws

METRICS = ("euclidean", "manhattan", "chebyshev")
AT_EPS = "Some samples are exactly eps apart, and so are neighbours."
SHORT = "eps is the double just below a distance that occurs, so those samples are not neighbours."


def _line(*places: float) -> Samples:
    return [[place] for place in places]


NAMED: dict[str, tuple[Samples, float, int, str]] = {
    "one-sample/core": ([[3, 4]], 1, 1, "A sample is its own neighbour."),
    "one-sample/noise": ([[3, 4]], 1, 2, "min_samples may exceed the number of samples."),
    "chain/border-ends": (_line(0, 2, 4, 6, 20), 2.5, 3, "Both ends are border samples."),
    "bridge/two-clusters": (
        _line(0, 1, 2, 3, 6, 9, 10, 11, 12), 3, 4,
        "A border sample between two clusters does not join them.",
    ),
    "eighths/all-noise": (_line(0, 0.125, 0.25, 0.375, 9), 0.5, 5, "Four neighbours are too few."),
    "three-four-five/at-eps": ([[0, 0], [3, 4], [6, 8], [30, 0]], 5, 2, AT_EPS),
    "copies/one-cluster": (_line(7, 7, 7, 7, 7), 0.5, 5, "Each duplicate counts."),
    "far-apart/singletons": (_line(9, 0, 5), 1, 1, "At min_samples 1, nothing is noise."),
    "far-apart/huge-eps": (_line(9, 0, 5), 1e100, 3, "Every sample reaches every other."),
    "far-apart/huge-min-samples": (_line(9, 0, 5), 9, 2**31 - 1, "No sample is core."),
}  # fmt: skip
GOOD = {"op": "dbscan", "samples": [[0, 1], [1, 0], [5, 5]], "eps": 2, "min_samples": 2}
REFUSED: dict[str, dict[str, Any]] = {
    "no-samples": {"samples": []},
    "no-features": {"samples": [[], []]},
    "nan": {"samples": [[0, 1], ["NaN", 2]]},
    "infinity": {"samples": [[0, 1], ["Infinity", 2]]},
    "negative-infinity": {"samples": [[0, "-Infinity"], [1, 2]]},
    "zero-eps": {"eps": 0},
    "negative-eps": {"eps": -2},
    "nan-eps": {"eps": "NaN"},
    "infinite-eps": {"eps": "Infinity"},
    "zero-min-samples": {"min_samples": 0},
    "zero-min-samples-weighted": {"min_samples": 0, "sample_weight": [1, 2, 1]},
    "negative-min-samples": {"min_samples": -1},
    "unknown-metric": {"metric": "nearest"},
    "too-few-weights": {"sample_weight": [1, 1]},
    "too-many-weights": {"sample_weight": [1, 1, 1, 1]},
    "nan-weight": {"sample_weight": [1, "NaN", 1]},
    "infinite-weight": {"sample_weight": [1, "Infinity", 1]},
    "all-zero-weights": {"sample_weight": [0, 0, 0]},
    "not-square": {"metric": "precomputed"},
    "negative-distance": {"metric": "precomputed", "samples": [[0, -1], [-1, 0]]},
    "negative-below-diagonal": {"metric": "precomputed", "samples": [[0, 1], [-1, 0]]},
    "negative-diagonal": {"metric": "precomputed", "samples": [[-1, 1], [1, 0]]},
    "infinite-distance": {"metric": "precomputed", "samples": [[0, "Infinity"], ["Infinity", 0]]},
}


def drafts() -> Iterator[Draft]:
    sources = (_named, _at_eps, _contested, _weighted, _matrices, _corners, _familiar)
    yield from (draft for source in sources for draft in source() if is_robust(draft.request))
    for name, fields in REFUSED.items():
        yield _draft(f"refuse/{name}", GOOD | fields, "Must be refused.")


def _draft(name: str, request: Request, note: str) -> Draft:
    return Draft({"id": f"dbscan/{name}"} | request, note)


def _tuned(
    name: str, samples: Samples, metric: str, weights: str = "", short: bool = False
) -> Draft:
    name += f"/{metric}{weights and f'-{weights}-weights'}{'-short' * short}"
    request = tuned(SeededDraws(name), request_for(samples, metric), weights, short=short)
    note = "Neighbours are weighed, not counted." if weights else SHORT if short else AT_EPS
    return _draft(name, request, note)


def _named() -> Iterator[Draft]:
    for name, (samples, eps, least, note) in NAMED.items():
        request = request_for(samples, "euclidean") | {"eps": eps, "min_samples": least}
        yield _draft(name, request, note)


def _at_eps() -> Iterator[Draft]:
    for shape, (n, features) in product(SHAPES, ((7, 1), (11, 2), (18, 2), (35, 3), (70, 2))):
        name, samples = f"{shape}-{n}x{features}", dataset(shape, n, features)
        yield from (_tuned(name, samples, metric) for metric in METRICS)
        if n < 20 and shape != "extreme":
            yield _tuned(name, samples, "precomputed")
        if n in (11, 35):
            yield from (_tuned(name, samples, metric, short=True) for metric in METRICS[:2])
    for shape, n in product(("signed", "shuffled", "line"), (130, 270)):
        yield from (_tuned(f"{shape}-{n}x2", dataset(shape, n, 2), metric) for metric in METRICS)


def _contested() -> Iterator[Draft]:
    note = "Two clusters reach a border sample, which joins the one with the lower number."
    for n, features in product((9, 10, 11, 14, 19, 24, 34, 64, 139), (1, 2, 3)):
        name = f"contested-{n}x{features}"
        for metric in (*METRICS, "precomputed")[: 3 if n > 24 else 4]:
            samples = contested(SeededDraws(name + metric), n, features)
            request = request_for(samples, metric) | {"eps": STEP, "min_samples": 4}
            yield _draft(f"{name}/{metric}", request, note)


def _weighted() -> Iterator[Draft]:
    shapes = ("signed", "shuffled", "line", "duplicates", "mirrored")
    for shape, n, weights in product(shapes, (6, 15, 40), WEIGHTS):
        for metric in ("euclidean", "precomputed" if n < 40 else "manhattan", "chebyshev"):
            yield _tuned(f"{shape}-{n}x2", dataset(shape, n, 2), metric, weights)


def _matrices() -> Iterator[Draft]:
    for n, seed in product((4, 6, 9, 13), range(6)):
        draws = SeededDraws(f"matrix-{n}-{seed}")
        rows = draws.rows(n, n, 9)
        mirrored = [[rows[min(i, j)][max(i, j)] for j in range(n)] for i in range(n)]
        for kind, matrix, note in (
            ("diagonal", mirrored, "A sample whose diagonal entry is above eps does not count itself."),
            ("asymmetric", [[v * (i != j) for j, v in enumerate(r)] for i, r in enumerate(rows)],
             "A sample's neighbours are read from its row."),
        ):  # fmt: skip
            request = {"op": "dbscan", "samples": matrix, "metric": "precomputed"}
            yield _draft(f"{kind}-{n}-{seed}/precomputed", tuned(draws, request), note)


def _corners() -> Iterator[Draft]:
    datasets = magnitudes(-400, -60, 70, 130, 400) | wide("binary", 14)
    datasets |= {f"signed-zeros-{n}x3": signed_zeros(n, 3) for n in (8, 20)}
    for n in (8, 16, 30):
        small = dataset("signed", n, 2)
        datasets[f"past-2e24-{n}x2"] = [[2**24 + 12 + v for v in row] for row in small]
        datasets[f"times-46341-{n}x2"] = [[46_341 * v for v in row] for row in small]
        datasets[f"eighths-{n}x2"] = [[v / 8 for v in row] for row in small]
        datasets[f"alphabet-{n}x17"] = dataset("alphabet", n, 17)
    for name, samples in datasets.items():
        yield from (_tuned(name, samples, metric) for metric in METRICS)
    for alias, n in product(("l2", "l1", "cityblock"), (9, 25)):
        yield _tuned(f"signed-{n}x3", dataset("signed", n, 3), alias)


def _familiar() -> Iterator[Draft]:
    note = "Familiar data, on which no distance is within rounding of eps."
    for name, samples, _ in familiar_datasets():
        for eps, least in ((0.25, 3), (0.45, 5), (0.65, 5)) if "digits" not in name else ():
            request = request_for(samples, "euclidean") | {"eps": eps, "min_samples": least}
            yield _draft(f"{name}/eps-{eps}", request, note)


DRAFTS = {"dbscan": drafts}
