"""Describe the installed scikit-learn, and find out whether its arithmetic is plain.

Python never fuses a multiply with an add, so the formulas below give the plain answers. They owe
nothing to `lodestar_ref`: that is how a build that differs is told from a fault of ours.
"""

from __future__ import annotations

import json
import platform
from math import sqrt
from random import Random
from typing import Any

import numpy as np
import scipy
import sklearn
from sklearn.cluster import AgglomerativeClustering

ROUNDS = 20
POINTS = 7
DISTANCES = (
    ("distance", "complete", False),
    ("distance", "single", False),
    ("graph ward cost", "ward", True),
)
UPDATES = (
    ("ward update", "ward", False),
    ("average update", "average", False),
    ("graph average update", "average", True),
)


def describe() -> dict[str, Any]:
    return {
        "sklearn": sklearn.__version__,
        "scipy": scipy.__version__,
        "numpy": np.__version__,
        "python": ".".join(platform.python_version_tuple()[:2]),
        "platform": f"{platform.system()} {platform.machine()}",
        "fused": fused_steps(),
    }


def fused_steps() -> list[str]:
    uniform, found = Random(0).random, set()
    for _ in range(5 * ROUNDS):  # A root hides most differences in a sum.
        x, y, z = uniform(), uniform(), uniform()
        for step, linkage, on_graph in DISTANCES:
            if _heights([[0, 0, 0], [x, y, z]], linkage, on_graph) != [sqrt(x * x + y * y + z * z)]:
                found.add(step)
    for _ in range(ROUNDS):
        # Each point far beyond the last, so that one cluster takes them in turn.
        line = [8**i * (1 + uniform() / 2) for i in range(POINTS)]
        for step, linkage, on_graph in UPDATES:
            for order in (line, line[::-1]):
                heights = _heights([[v] for v in order], linkage, on_graph)
                if heights != _plain_heights(line, linkage):
                    found.add(step)
    return sorted(found)


def _heights(samples: list[list[float]], linkage: str, on_graph: bool) -> list[float]:
    graph = np.ones((len(samples), len(samples))) if on_graph else None
    model = AgglomerativeClustering(None, linkage=linkage, distance_threshold=0, connectivity=graph)
    return list(model.fit(np.array(samples, dtype=np.float64)).distances_)


def _plain_heights(line: list[float], linkage: str) -> list[float]:
    heights, reach = [], [value - line[0] for value in line]
    for size in range(1, len(line)):
        height, t = reach[size], 1.0 / (size + 2)
        heights.append(height)
        for i in range(size + 1, len(line)):
            old, new = reach[i], line[i] - line[size]
            if linkage == "ward":
                reach[i] = sqrt(
                    (1 + size) * t * old * old + 2 * t * new * new - t * height * height
                )
            else:
                reach[i] = (size * old + new) / (size + 1)
    return heights


if __name__ == "__main__":
    print(json.dumps(describe()))
