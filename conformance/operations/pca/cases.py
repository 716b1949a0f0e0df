"""The `pca` suite. A request whose answer rounding would decide is left out."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from conformance.datasets.familiar import familiar_datasets
from conformance.datasets.families import Samples, dataset
from conformance.operations.pca import TOLERANCE
from conformance.operations.pca.fresh import DATASETS, drawn_request
from conformance.operations.pca.screening import tolerance_for
from conformance.protocol.case import Draft, Request
from conformance.protocol.draws import SeededDraws

SHAPES = ((3, 2), (4, 3), (5, 1), (6, 2), (7, 4), (9, 3), (12, 5), (20, 2), (4, 7))
LARGE_SHAPES = ((17, 17), (33, 3), (8, 33), (130, 4), (260, 3), (5, 130))
GOOD = [[0, 1], [2, 5], [3, 2]]
REFUSED: dict[str, dict[str, Any]] = {
    "no-samples": {"samples": []},
    "no-features": {"samples": [[], []]},
    "nan": {"samples": [[0, 1], ["NaN", 2], [3, 1]]},
    "infinity": {"samples": [[0, 1], ["Infinity", 2], [3, 1]]},
    "negative-infinity": {"samples": [[0, 1], [4, 2], [3, "-Infinity"]]},
    "more-than-features": {"n_components": 3},
    "far-more-than-features": {"n_components": 50},
    "more-than-samples": {"samples": [[0, 1, 4, 2], [2, 5, 1, 1]], "n_components": 3},
    "negative-count": {"n_components": -1},
    "share-above-one": {"n_components": 1.5},
    "negative-share": {"n_components": -0.5},
    "unknown-rule": {"n_components": "best"},
    "mle-with-few-samples": {"samples": [[0, 1, 4], [2, 5, 1]], "n_components": "mle"},
    "unknown-solver": {"svd_solver": "jacobi"},
}


def drafts() -> Iterator[Draft]:
    for name, request, note in (*_drawn(), *_corners(), *_familiar()):
        if tolerance := tolerance_for(request):
            yield Draft({"id": f"pca/{name}/{_variant(request)}"} | request, note, tolerance)
    for name, fields in REFUSED.items():
        request = {"id": f"pca/refuse/{name}"} | _request(GOOD) | fields
        yield Draft(request, "Must be refused.", TOLERANCE)


def _request(samples: Samples, **fields: Any) -> Request:
    return {"op": "pca", "samples": samples, "whiten": False, "svd_solver": "auto"} | fields


def _variant(request: Request) -> str:
    words = [request.get("n_components", "all"), request["svd_solver"]]
    return "-".join(map(str, words)) + "-whiten" * bool(request["whiten"])


def _drawn() -> Iterator[tuple[str, Request, str]]:
    for family, (n, features) in product(DATASETS, SHAPES):
        name, samples = f"{family}-{n}x{features}", dataset(family, n, features)
        draws = SeededDraws(f"pca-{name}")
        requests = [drawn_request(draws, samples) for _ in range(5)]
        for request in {_variant(request): request for request in requests}.values():
            yield name, request, "Each kept component has a variance of its own, and a clear sign."
    for family, (n, features) in product(("signed", "binary"), LARGE_SHAPES):
        request = _request(dataset(family, n, features), n_components=1 if n > 100 else 3)
        yield f"{family}-{n}x{features}", request, "Past the size of a block or a small buffer."


def _corners() -> Iterator[tuple[str, Request, str]]:
    for seed in range(4):
        base = dataset("signed", 8, 3, seed)
        rows: dict[str, tuple[Samples, str]] = {
            "constant-feature": ([[a, 7, b] for a, b, _ in base], "One variance is 0."),
            "repeated-feature": (
                [[a, b, a] for a, b, _ in base],
                "Two entries of a row are equal.",
            ),
            "sum-of-features": ([[a, b, 2 * a + 3 * b] for a, b, _ in base], "The rank is 2."),
            "line": (dataset("line", 6, 3, seed), "The rank is 1."),
            "small": ([[v / 2**14 for v in row] for row in base], "Tiny variances are not 0."),
            "large": ([[v * 50_021 for v in row] for row in base], "Products pass 32 bits."),
            "offset": ([[v + 10**6 for v in row] for row in base], "Centre before multiplying."),
            "box": (
                [list(p) for p in product((0, 3 + seed), (0, 2), (-1, 1))],
                "The two smaller variances are equal.",
            ),
        }
        for name, (samples, note) in rows.items():
            for fields in ({}, {"n_components": 1}, {"n_components": 2, "whiten": True}):
                yield f"{name}-{seed}", _request(samples, **fields), note
        yield f"none-kept-{seed}", _request(base, n_components=0), "All variance is noise."


def _familiar() -> Iterator[tuple[str, Request, str]]:
    for name, samples, _ in familiar_datasets():
        if name.startswith(("iris", "digits-raw")):
            yield name, _request(samples, n_components=2), "The picture in every tutorial."


DRAFTS = {"pca": drafts}
