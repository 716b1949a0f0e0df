"""`fit` on large files, as a whole process with its compiled code cached."""

import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from benchmarks.memory import peak_until_exit
from benchmarks.timing import CLI, Rows, duration, process

JOBS = (
    (10_000, "--linkage ward"),
    (10_000, "--linkage average"),
    (10_000, "--linkage single"),
    (10_000, "--linkage ward --neighbors 10"),
    (10_000, "--linkage average --neighbors 10"),
    (100_000, "--linkage single"),
)


def fits() -> Rows:
    yield ["rows", "options", "time", "peak memory"]
    with TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        for rows, options in JOBS:
            np.savetxt(path, np.random.default_rng(0).normal(size=(rows, 8)), delimiter=",")
            words = [*CLI, "fit", str(path), "--n-clusters", "4", *options.split()]
            process(words)()
            start = time.perf_counter()
            peak = peak_until_exit(psutil.Popen(words, stdout=subprocess.DEVNULL))
            yield [
                f"{rows:,}",
                options,
                duration(time.perf_counter() - start),
                f"{peak / 1e6:.0f} MB",
            ]
