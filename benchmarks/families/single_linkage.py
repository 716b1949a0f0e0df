"""Our whole single-linkage tree, in Prim's order, against any one minimum spanning tree."""

from quitefastmst import mst_euclid

from benchmarks.spatial import HEADER, LARGE, rows_against, samples_of
from benchmarks.timing import Rows
from lodestar_ref import build_tree


def rows() -> Rows:
    yield HEADER
    for kind in ("uniform", "blobs", "integers", "rounded blobs", "shuffled grid"):
        for features in (2, 3, 4):
            yield from _race(kind, features)


def _race(kind: str, features: int) -> list[list[str]]:
    X = samples_of(kind, LARGE, features)
    peers = {"quitefastmst": lambda: mst_euclid(X)[0]}
    return rows_against(kind, X, lambda: build_tree(X, "single").distances, peers)
