"""DBSCAN. The peers use every core."""

import dbscan
from sklearn import cluster

from benchmarks.spatial import HEADER, LARGE, rows_against, samples_of
from benchmarks.timing import Rows
from lodestar_ref import DBSCAN

MIN_SAMPLES = 8


def rows() -> Rows:
    yield HEADER
    yield from _race("integers", 40, 2, 1.5)
    for kind in ("uniform", "blobs"):
        yield from _race(kind, LARGE, 2, 1.6)
        yield from _race(kind, LARGE, 3, 1.3)
    yield from _race("uniform", LARGE, 16, 1.3)
    yield from _race("blobs", LARGE // 4, 16, 0.8)


def _race(kind: str, n: int, features: int, eps: float) -> list[list[str]]:
    X, jobs = samples_of(kind, n, features), -1 if n > 1000 else None
    ours = DBSCAN(eps, min_samples=MIN_SAMPLES)
    theirs = cluster.DBSCAN(eps, min_samples=MIN_SAMPLES, n_jobs=jobs)
    peers = {"scikit-learn": lambda: theirs.fit_predict(X)}
    if n == LARGE and features <= 3:
        peers["dbscan"] = lambda: dbscan.DBSCAN(X, eps, MIN_SAMPLES)
    return rows_against(kind, X, lambda: ours.fit_predict(X), peers)
