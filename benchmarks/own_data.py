"""`fit` as a whole process: cold against a script, and on large files with its code compiled."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from benchmarks.memory import peak_until_exit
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
LARGE = (
    (10_000, "--n-clusters 4 --linkage ward"),
    (10_000, "--n-clusters 4 --linkage average --neighbors 10"),
    (100_000, "--n-clusters 4 --linkage single"),
    *(
        (100_000, f"--algorithm {name} {options}")
        for name, options in OPTIONS.items()
        if name not in ("agglomerative", "spectral")
    ),
)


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
            process(words)()
            start = time.perf_counter()
            quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
            peak = peak_until_exit(psutil.Popen(words, **quiet))
            seconds = time.perf_counter() - start
            yield [f"{rows:,}", options, duration(seconds), f"{peak / 1e6:.0f} MB"]
