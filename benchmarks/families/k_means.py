"""K-means, seeding included, for at most 20 rounds."""

from sklearn.cluster import KMeans, MiniBatchKMeans

from benchmarks.estimators import HEADER, blobs, fit_row, method_row
from benchmarks.timing import Rows

N = 100_000
SIZES = ((40, 2, 3), (40, 2, 8), (N, 2, 8), (N, 4, 8), (N, 16, 32), (N, 64, 32))
"""Samples, features and clusters."""
OPTIONS = {"max_iter": 20, "random_state": 0}


def rows() -> Rows:
    yield HEADER
    for n, features, k in SIZES:
        yield _row(f"{k} clusters", KMeans(k, **OPTIONS), n, features)
    for n, features, k in ((40, 2, 3), (N, 4, 8)):
        yield _row(f"elkan, {k} clusters", KMeans(k, algorithm="elkan", **OPTIONS), n, features)
        yield _row(f"{k} clusters", MiniBatchKMeans(k, **OPTIONS), n, features)
    for shape in ((40, 2), (N, 4)):
        for method in ("predict", "transform"):
            yield method_row(method, KMeans(**OPTIONS), [blobs(*shape)], compiles=True)


def _row(note: str, model: object, *shape: int) -> list[str]:
    return fit_row(note, model, [blobs(*shape)], "cluster_centers_", compiles=True)
