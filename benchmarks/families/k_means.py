"""K-means, seeding included, for at most 20 rounds."""

from sklearn.cluster import KMeans, MiniBatchKMeans

from benchmarks.estimators import HEADER, fit_row
from benchmarks.timing import Rows
from lodestar_ref.fast.compiler import compiling

LARGE = ((2, 8), (4, 8), (16, 32), (64, 32))
"""Features and clusters."""


def _row(label: str, kind: type, shape: tuple[int, int], k: int, **options: str) -> list[str]:
    fixed = {"n_clusters": k, "max_iter": 20, "random_state": 0}
    return fit_row(f"{label}, {k} clusters", kind, shape, "cluster_centers_", **fixed, **options)


def rows() -> Rows:
    yield HEADER
    for shape, k in (((40, 2), 3), ((100_000, 4), 8)):
        with compiling(shape[0] > 40):
            yield _row("elkan", KMeans, shape, k, algorithm="elkan")
            yield _row("mini-batches", MiniBatchKMeans, shape, k)
    yield _row("lloyd", KMeans, (40, 2), 3)
    with compiling(True):
        for features, k in LARGE:
            yield _row("lloyd", KMeans, (100_000, features), k)
