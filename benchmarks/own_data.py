"""`fit` as a whole process: cold against a script, and on large files, less any compile."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from benchmarks.memory import megabytes, peak_until_exit
from benchmarks.timing import CLI, Rows, duration, process, race, ratio, require

SCRIPT = Path(__file__).with_name("usual_script.py")
OPTIONS = {
    "agglomerative": "--n-clusters 4",
    "dbscan": "--eps 0.5",
    "k-means": "--n-clusters 4",
    "mini-batch-k-means": "--n-clusters 4",
    "spectral": "--n-clusters 4",
    "mixture": "--n-components 4",
    "pca": "--n-components 2",
    "neighbors": "--n-neighbors 5",
}
COLD = {name: f"--algorithm {name} {options}" for name, options in OPTIONS.items()} | {
    f"{linkage} on a graph": f"--n-clusters 4 --linkage {linkage} --neighbors 10"
    for linkage in ("ward", "average")
}
SPATIAL = ("--n-clusters 4 --linkage single", COLD["neighbors"], COLD["dbscan"])
LARGE = (
    (10_000, "--n-clusters 4 --linkage ward"),
    (10_000, COLD["average on a graph"]),
    *((rows, options) for options in SPATIAL for rows in (10_000, 100_000)),
    (100_000, "--algorithm dbscan --eps 1.5"),  # Its neighbourhoods would fill gigabytes.
    *((100_000, COLD[name]) for name in ("k-means", "mini-batch-k-means", "mixture", "pca")),
)
"""A file may have up to 100,000 rows."""


def write_blobs(path: Path, rows: int) -> None:
    draws = np.random.default_rng(0)
    samples = draws.normal(size=(rows, 4)) + 3 * np.eye(4)[draws.integers(4, size=rows)]
    np.savetxt(path, samples, "%.6f", ",", header="a,b,c,d", comments="")


def cold_fits() -> Rows:
    yield ["algorithm", "reorderings", "`fit`", "script", "ratio"]
    with TemporaryDirectory() as folder:
        path, cache = Path(folder, "data.csv"), Path(folder, "cache")
        write_blobs(path, 1000)
        for name, options in COLD.items():
            words = [*CLI, "fit", path, *options.split()]
            ours = process(words, env=os.environ | {"NUMBA_CACHE_DIR": str(cache)})
            orders = re.findall(r"(\d+) reordering", ours().decode())[0]
            (mine, theirs), _ = race(ours, process([sys.executable, SCRIPT, path, name, orders]))
            require(not any(cache.rglob("*.nbc")), f"{name} compiled, so later runs were not cold")
            yield [name, orders, duration(mine), duration(theirs), ratio(theirs, mine)]


def fits() -> Rows:
    yield ["rows", "options", "time", "peak memory"]
    with TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        for rows, options in LARGE:
            write_blobs(path, rows)
            words = [*CLI, "fit", str(path), *options.split()]
            seconds, peak, compiled = _run(words, Path(folder, "log"))
            if compiled:
                seconds, peak, _ = _run(words, Path(folder, "log"))
            yield [f"{rows:,}", options, duration(seconds), megabytes(peak)]


def _run(words: list[str], log: Path) -> tuple[float, int, bool]:
    """The seconds, the peak memory, and whether it compiled."""
    with log.open("wb") as errors:
        start = time.perf_counter()
        peak = peak_until_exit(psutil.Popen(words, stdout=subprocess.DEVNULL, stderr=errors))
        return time.perf_counter() - start, peak, b"Compiling" in log.read_bytes()
