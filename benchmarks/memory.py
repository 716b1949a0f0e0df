"""Peak resident memory of a fit, each in a process of its own."""

import sys

import psutil

from benchmarks.timing import Rows, require

SCRIPT = """
import sys
import numpy as np
library, linkage, n, features = sys.argv[1:3] + [int(word) for word in sys.argv[3:]]
if library == "reference":
    from lodestar_ref import agglomerate
    from lodestar_ref.fast.compiler import compiling
    fit = compiling(always=True)(lambda points: agglomerate(points, linkage, n_clusters=2))
else:
    from sklearn.cluster import AgglomerativeClustering
    fit = AgglomerativeClustering(linkage=linkage).fit
points = np.random.default_rng(0).random((n, features))
fit(points[:3100] if linkage == "ward" and library == "reference" else points[:1000])
print(flush=True)
input()
fit(points)
"""


def peaks() -> Rows:
    yield ["linkage", "samples", "features", "reference", "scikit-learn"]
    jobs = [
        (linkage, 10_000, features)
        for linkage in ("ward", "complete", "average")
        for features in (4, 16)
    ]
    for linkage, n, features in (*jobs, ("single", 10_000, 4), ("single", 100_000, 4)):
        grown = [
            _growth(library, linkage, n, features) for library in ("reference", "scikit-learn")
        ]
        yield [linkage, f"{n:,}", str(features), *(f"{size / 1e6:.0f} MB" for size in grown)]


def _growth(*arguments: object) -> int:
    """Above the interpreter with its libraries loaded."""
    child = psutil.Popen([sys.executable, "-c", SCRIPT, *map(str, arguments)], stdin=-1, stdout=-1)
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
