"""The graph of nearest neighbours, 10 unless a row says otherwise. The peers use every core."""

from scipy.spatial import cKDTree
from sklearn import neighbors

from benchmarks.spatial import HEADER, LARGE, rows_against, samples_of
from benchmarks.timing import Rows
from lodestar_ref import kneighbors_graph


def rows() -> Rows:
    yield HEADER
    yield from _race("integers", 40, 2)
    for kind, features in (("uniform", 2), ("uniform", 3), ("blobs", 3), ("integers", 3)):
        yield from _race(kind, LARGE, features)
    yield from _race("uniform", LARGE // 5, 16)
    yield from _race("uniform", LARGE // 5, 3, k=200)


def _race(kind: str, n: int, features: int, k: int = 10) -> list[list[str]]:
    X, jobs = samples_of(kind, n, features), -1 if n > 1000 else None
    peers = {
        "scikit-learn": lambda: neighbors.kneighbors_graph(X, k, mode="distance", n_jobs=jobs).data
    }
    if n == LARGE:
        peers["cKDTree"] = lambda: cKDTree(X).query(X, k + 1, workers=-1)[0][:, 1:].ravel()
    label = kind if k == 10 else f"{kind}, {k} neighbours"
    return rows_against(label, X, lambda: kneighbors_graph(X, k, mode="distance").data, peers)
