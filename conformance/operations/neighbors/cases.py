"""The `neighbors` suite."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from conformance.datasets.corners import magnitudes, signed_zeros, wide
from conformance.datasets.familiar import familiar_datasets
from conformance.datasets.families import Samples, dataset
from conformance.operations.neighbors import OP
from conformance.operations.neighbors.fresh import MODES
from conformance.operations.neighbors.screening import is_robust
from conformance.protocol.case import Draft
from conformance.protocol.draws import SeededDraws

SHAPES = (
    "alphabet", "signed", "binary", "lattice", "shuffled", "line", "duplicates", "equal", "simplex",
    "mirrored",
)  # fmt: skip
METRICS = ("euclidean", "manhattan", "chebyshev")
SELVES: dict[str, bool | str] = {"others": False, "self": True, "auto": "auto"}
ANY_CHOICE = "The distances are exact, and any choice among equally near samples is legal."

GOOD = {"op": OP, "samples": [[0, 1], [1, 0], [5, 7]], "n_neighbors": 1}
REFUSED: dict[str, dict[str, Any]] = {
    "no-samples": {"samples": []},
    "no-features": {"samples": [[], []]},
    "nan": {"samples": [[0, 1], ["NaN", 2]]},
    "infinity": {"samples": [[0, 1], ["Infinity", 2]]},
    "one-sample-without-self": {"samples": [[0, 1]]},
    "zero-neighbors": {"n_neighbors": 0},
    "negative-neighbors": {"n_neighbors": -1},
    "n-neighbors-without-self": {"n_neighbors": 3},
    "n-neighbors-auto-distance": {"n_neighbors": 3, "include_self": "auto", "mode": "distance"},
    "too-many-neighbors": {"n_neighbors": 4, "include_self": True},
    "unknown-mode": {"mode": "weights"},
    "empty-mode": {"mode": ""},
    "capitalised-mode": {"mode": "Distance"},
    "unknown-metric": {"metric": "nearest"},
    "not-square": {"metric": "precomputed"},
    "negative-distance": {"metric": "precomputed", "samples": [[0, -1], [-1, 0]]},
}


def drafts() -> Iterator[Draft]:
    sources = (_tied, _all_of_them, _matrices, _corners, _familiar)
    yield from (draft for source in sources for draft in source() if is_robust(draft.request))
    for name, fields in REFUSED.items():
        yield Draft({"id": f"{OP}/refuse/{name}"} | GOOD | fields, "Must be refused.")


def _draft(
    name: str, samples: Samples, metric: str, k: int, mode: str, who: str, note: str = ANY_CHOICE
) -> Draft:
    request = {"id": f"{OP}/{name}/{metric}-{k}-{mode}-{who}", "op": OP, "samples": samples}
    options = {"n_neighbors": k, "mode": mode, "metric": metric, "include_self": SELVES[who]}
    return Draft(request | options, note)


def _varied(name: str, samples: Samples, metrics: tuple[str, ...], most: int) -> Iterator[Draft]:
    draws = SeededDraws(name)
    for metric, mode in product(metrics, MODES):
        k = draws.between(1, min(most, len(samples) - 1))
        yield _draft(name, samples, metric, k, mode, draws.choice(["others", *SELVES]))


def _tied() -> Iterator[Draft]:
    for shape, (n, features) in product(SHAPES, ((4, 1), (7, 2), (12, 2), (18, 3), (35, 2))):
        yield from _varied(f"{shape}-{n}x{features}", dataset(shape, n, features), METRICS, 6)
    # Past 256 samples, brute force shares a row among threads. These shapes go to the tree.
    for shape, n in product(("signed", "shuffled", "duplicates"), (70, 130, 270)):
        yield from _varied(f"{shape}-{n}x2", dataset(shape, n, 2), METRICS[:1], 4)


def _all_of_them() -> Iterator[Draft]:
    note = "n_neighbors is as large as it may be."
    for n, mode in product((1, 2, 5, 19), MODES):
        name, samples = f"every-one-{n}x2", dataset("alphabet", n, 2)
        yield _draft(name, samples, "euclidean", n, mode, "self", note)
        if n > 1:
            yield _draft(name, samples, "euclidean", n - 1, mode, "others", note)


def _matrices() -> Iterator[Draft]:
    """No row holds a tie, since scikit-learn would break it by the processor's vector unit."""
    note = "A sample's neighbours are read from its row."
    for n, kind in product((3, 5, 8, 18), ("symmetric", "asymmetric")):
        name = f"{kind}-{n}"
        values = SeededDraws(name).shuffled(range(1, n * n + 1))
        cell = sorted if kind == "symmetric" else list
        cells = [[cell((i, j)) for j in range(n)] for i in range(n)]
        matrix = [[values[a * n + b] * (a != b) for a, b in row] for row in cells]
        for mode, who in product(MODES, ("others", "self")):
            yield _draft(name, matrix, "precomputed", 1 + n // 3, mode, who, note)


def _corners() -> Iterator[Draft]:
    datasets = magnitudes(-400, -60, 130, 400) | wide("binary", 9)
    for n in (6, 20):
        small = dataset("signed", n, 2)
        datasets[f"signed-zeros-{n}x3"] = signed_zeros(n, 3)
        datasets[f"past-2e24-{n}x2"] = [[2**24 + 12 + v for v in row] for row in small]
        datasets[f"times-46341-{n}x2"] = [[46_341 * v for v in row] for row in small]
        datasets[f"alphabet-{n}x17"] = dataset("alphabet", n, 17)
    for name, samples in datasets.items():
        yield from _varied(name, samples, METRICS[:2], 4)
    yield from _varied("signed-9x3", dataset("signed", 9, 3), ("l2", "l1", "cityblock"), 4)


def _familiar() -> Iterator[Draft]:
    for name, samples, _ in familiar_datasets():
        if name.endswith("raw"):
            exact = [[round(value * 4096) / 4096 for value in row] for row in samples]
            yield from _varied(name, exact, METRICS[:1], 10)


DRAFTS = {"neighbors": drafts}
