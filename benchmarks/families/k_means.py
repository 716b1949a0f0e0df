"""K-means, seeding included, for at most 20 rounds."""

from typing import Any

from sklearn.cluster import KMeans, MiniBatchKMeans

from benchmarks.estimators import HEADER, fit_row
from benchmarks.timing import Rows

N = 100_000
SIZES = ((40, 2, 3), (40, 2, 8), (N, 2, 8), (N, 4, 8), (N, 16, 32), (N, 64, 32))
"""Samples, features and clusters."""


def _row(label: str, kind: type, shape: tuple[int, int], k: int, **options: Any) -> list[str]:
    options |= {"n_clusters": k, "max_iter": 20, "random_state": 0}
    return fit_row(f"{label}, {k} clusters", kind, shape, "cluster_centers_", **options)


def rows() -> Rows:
    yield HEADER
    for shape, k, compiled in (((40, 2), 3, False), ((40, 2), 3, True), ((N, 4), 8, True)):
        yield _row("elkan", KMeans, shape, k, compiled=compiled, algorithm="elkan")
        yield _row("mini-batches", MiniBatchKMeans, shape, k, compiled=compiled)
    for n, features, k in SIZES:
        for compiled in (False, True):
            yield _row("lloyd", KMeans, (n, features), k, compiled=compiled)
