"""Each sample's nearest neighbours, and what its row of the graph holds."""

from typing import Any

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.parameters import check_choice, check_count
from lodestar_ref.common.space import (
    UNREACHABLE,
    Space,
    as_space,
    reduced_distances,
    unreduced,
)
from lodestar_ref.common.variants import faster_in

MODES = ("connectivity", "distance")


def distances_to_all(space: Space, i: int) -> Floats:
    return unreduced(reduced_distances(space, i), space.metric)


def candidates(distances: Floats, i: int, include_self: bool) -> Ints:
    """A sample is left out by its index, so that its duplicates stay."""
    everyone = np.arange(len(distances))
    return everyone if include_self else everyone[everyone != i]


def nearest(distances: Floats, among: Ints, k: int) -> Ints:
    """Nearest first. Any choice among equals is legal, and ours is the lowest index."""
    apart = distances[among]
    # Written as "not above", a NaN stays in, and there are always k.
    close = ~(apart > np.partition(apart, k - 1)[k - 1])
    return np.asarray(among[close][apart[close].argsort(kind="stable")[:k]])


@faster_in("spatial.neighbours", when=lambda *_: True)
def nearest_rows(space: Space, k: int, include_self: bool) -> tuple[Ints, Floats]:
    """A row for each sample: its neighbours, and how far they are."""
    indices, lengths = [], []
    for i in range(len(space.samples)):
        distances = distances_to_all(space, i)
        indices.append(nearest(distances, candidates(distances, i, include_self), k))
        lengths.append(distances[indices[-1]])
    return np.array(indices), np.array(lengths)


def edge_values(lengths: Floats, mode: str) -> Floats:
    """A distance of 0 is an edge like any other."""
    return lengths if mode == "distance" else np.ones_like(lengths)


def includes_self(include_self: bool | str, mode: str) -> bool:
    if include_self == "auto":
        return mode == "connectivity"
    if not isinstance(include_self, bool | np.bool_):
        raise ValueError(f"include_self must be True, False or 'auto', got {include_self!r}")
    return bool(include_self)


def neighbour_count(n_neighbors: int, n: int, include_self: bool) -> int:
    check_count("n_neighbors", n_neighbors)
    most = n if include_self else n - 1
    if n_neighbors > most:
        raise ValueError(f"n_neighbors is {n_neighbors}, but each sample can have only {most}")
    return int(n_neighbors)


def check_mode(mode: str) -> None:
    check_choice("mode", mode, MODES)


def graph_rows(
    X: Any, n_neighbors: int, mode: str, metric: str, include_self: bool | str
) -> tuple[Ints, Floats]:
    """A row for each sample: its neighbours, and the values of those edges."""
    check_mode(mode)
    space, with_self = as_space(X, metric), includes_self(include_self, mode)
    k = neighbour_count(n_neighbors, len(space.samples), with_self)
    indices, lengths = nearest_rows(space, k, with_self)
    if not lengths.max() < UNREACHABLE:
        raise ValueError("a distance to a neighbour overflows, or is missing from a sparse matrix")
    return indices, edge_values(lengths, mode)
