"""What the benchmarks of searches for near samples share."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.datasets import make_blobs

from benchmarks.timing import duration, race, ratio, require, yes_or_no
from lodestar_ref.fast.compiler import compiling

HEADER = ["data", "samples", "features", "compiled", "ours", "peer", "its time", "ratio"]
LARGE = 100_000


def samples_of(kind: str, n: int, features: int) -> np.ndarray:
    """Each kind has about one sample to a unit of volume."""
    side = n ** (1 / features)
    if kind == "rounded blobs":
        return samples_of("blobs", n, features).round()
    if kind == "shuffled grid":
        grid = np.indices([int(side) + 1] * features, float).reshape(features, -1).T
        return np.random.RandomState(0).permutation(grid[:n])
    if kind == "blobs":
        box = (0, 5 * side)
        return make_blobs(
            n, features, centers=20, cluster_std=side / 8, center_box=box, random_state=0
        )[0]
    uniform = np.random.RandomState(0).rand(n, features) * side
    return uniform.round() if kind == "integers" else uniform


def rows_against(
    kind: str, samples: np.ndarray, ours: Callable[[], Any], peers: dict[str, Callable[[], Any]]
) -> list[list[str]]:
    """A row for each peer. The first must give our answer. Compiling is left out."""
    is_large = len(samples) > 1000
    with compiling(is_large):
        ours()
        (mine, *theirs), (found, wanted, *_) = race(
            ours, *peers.values(), loops=1 if is_large else 50
        )
    require(np.allclose(found, wanted, rtol=1e-9), f"answers differ on {kind}")
    shape = [f"{size:,}" for size in samples.shape]
    return [
        [
            kind,
            *shape,
            yes_or_no(is_large),
            duration(mine),
            peer,
            duration(seconds),
            ratio(seconds, mine),
        ]
        for peer, seconds in zip(peers, theirs, strict=True)
    ]
