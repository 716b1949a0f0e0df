"""The graph of 10 nearest neighbours. The peers use every core."""

from scipy.spatial import cKDTree
from sklearn import neighbors

from benchmarks.spatial import HEADER, LARGE, rows_against, samples_of
from benchmarks.timing import Rows
from lodestar_ref import kneighbors_graph

K = 10


def rows() -> Rows:
    yield HEADER
    yield from _race("integers", 40, 2)
    for kind, features in (("uniform", 2), ("uniform", 3), ("blobs", 3), ("integers", 3)):
        yield from _race(kind, LARGE, features)
    yield from _race("uniform", LARGE // 5, 16)


def _race(kind: str, n: int, features: int) -> list[list[str]]:
    X, jobs = samples_of(kind, n, features), -1 if n > 1000 else None
    peers = {
        "scikit-learn": lambda: neighbors.kneighbors_graph(X, K, mode="distance", n_jobs=jobs).data
    }
    if n == LARGE:
        peers["cKDTree"] = lambda: cKDTree(X).query(X, K + 1, workers=-1)[0][:, 1:].ravel()
    return rows_against(kind, X, lambda: kneighbors_graph(X, K, mode="distance").data, peers)
