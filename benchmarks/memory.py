"""How much a fit adds to peak resident memory, each in a process of its own."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import psutil

import lodestar_ref
from benchmarks.timing import Rows, require
from lodestar_ref.dbscan import dbscan
from lodestar_ref.fast.compiler import compiling

OURS, THEIRS = "lodestar_ref", "sklearn"
USUAL = 100_000
SLACK = 8_000_000
"""About so much of a fit can land in memory that its process had already."""
NEIGHBOURS = {"DBSCAN": 20, "DBSCAN, dense": 500}
"""About how many samples lie within eps."""


def peaks() -> Rows:
    yield ["fit", "samples", "features", "reference", "a sample", "scikit-learn"]
    for linkage in ("ward", "complete", "average"):
        for features in (4, 16):
            yield _row(linkage, 10_000, features, with_peer=features == 4)[1]
    for job in ("single", "10 neighbours", *NEIGHBOURS):
        # scikit-learn's single linkage would take time in n², and its dense DBSCAN gigabytes.
        usual, row = _row(job, USUAL, 3, with_peer=job != "single")
        yield row
        large, row = _row(job, 10 * USUAL, 3, with_peer=False)
        yield row
        require(large < 12 * (usual + SLACK), f"the memory of {job} grows faster than the samples")
    require(large < 10 * USUAL * NEIGHBOURS["DBSCAN, dense"], "DBSCAN holds its neighbourhoods")


def _row(job: str, n: int, features: int, with_peer: bool) -> tuple[int, list[str]]:
    _warm_fit(OURS, job, features)  # A child that compiled would reuse the compiler's memory.
    ours = _growth(OURS, job, n, features)
    theirs = megabytes(_growth(THEIRS, job, n, features)) if with_peer else "-"
    return ours, [job, f"{n:,}", str(features), megabytes(ours), f"{ours / n:,.0f} B", theirs]


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


def _warm_fit(library: str, job: str, features: int) -> Callable[[np.ndarray], Any]:
    """It has run once, so its code is loaded."""
    if library == THEIRS:
        from sklearn import cluster, neighbors

    @compiling(always=True)
    def fit(points: np.ndarray) -> Any:
        if job in NEIGHBOURS:
            eps = (NEIGHBOURS[job] / len(points) / (4 / 3 * np.pi)) ** (1 / 3)
            run = dbscan if library == OURS else cluster.dbscan
            return run(points, eps, min_samples=NEIGHBOURS[job])
        if job == "10 neighbours":
            return (lodestar_ref if library == OURS else neighbors).kneighbors_graph(points, 10)
        if library == OURS:
            return lodestar_ref.agglomerate(points, job, n_clusters=2)
        return cluster.AgglomerativeClustering(linkage=job).fit(points)

    # Our ward and single linkage use other code on few samples.
    fit(_points(3100 if library == OURS and job in ("ward", "single") else 1000, features))
    return fit


def _points(n: int, features: int) -> np.ndarray:
    return np.random.default_rng(0).random((n, features))


def _growth(*arguments: object) -> int:
    """Above the interpreter with its libraries and the samples loaded."""
    words = [sys.executable, "-m", __name__, *map(str, arguments)]
    child = psutil.Popen(words, stdin=-1, stdout=-1)
    child.stdout.readline()
    before = child.memory_info().rss
    child.stdin.write(b"\n")
    child.stdin.close()
    return peak_until_exit(child) - before


def peak_until_exit(child: psutil.Popen) -> int:
    """Sampled every millisecond."""
    peak = 0
    while True:
        peak = max(peak, child.memory_info().rss)
        try:
            require(child.wait(0.001) == 0, f"{child.args} failed")
            return peak
        except psutil.TimeoutExpired:
            pass


if __name__ == "__main__":
    library, job, n, features = sys.argv[1:]
    fit, points = _warm_fit(library, job, int(features)), _points(int(n), int(features))
    print(flush=True)
    input()
    fit(points)
