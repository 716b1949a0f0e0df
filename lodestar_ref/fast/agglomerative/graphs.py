"""The steps under a graph: compiled as they stand, or with a faster sort or a screen before them."""

from typing import Any

import numpy as np

from lodestar_ref.agglomerative.graph import bridges, costs, early_stop, greedy, kruskal, lengths
from lodestar_ref.agglomerative.linkage import AVERAGE
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.norms import squared_gap
from lodestar_ref.common.sweep import Sweep
from lodestar_ref.fast.agglomerative import interpreted
from lodestar_ref.fast.agglomerative.screen import contenders
from lodestar_ref.fast.compiler import compiled, run_compiled, worth_compiling
from lodestar_ref.fast.sweep import on_tiles
from lodestar_ref.fast.whole_rows import on_arrays

_nearest_pairs = on_tiles(bridges.nearest_pairs)
_ward_cost, _squared_gap = on_arrays(costs.ward_cost), on_arrays(squared_gap)


def components(edges: Ints, n: int) -> Any:
    return run_compiled(bridges.components, edges, n, seconds=1e-6 * (len(edges) + n))


def all_bridges(samples: Floats, metric: int, component: Ints) -> Ints:
    return bridges.bridges_among(samples, metric, component, contenders(samples, metric, component))


def nearest_pairs(sweep: Sweep, starts: Ints) -> Any:
    return _nearest_pairs(sweep, starts, seconds=5e-7 * len(sweep.order) * len(starts))


def first_ward_costs(samples: Floats, edges: Ints) -> Any:
    if worth_compiling(costs.first_ward_costs, _seconds_over_edges(samples, edges)):
        return compiled(costs.first_ward_costs)(samples, edges)
    return _ward_cost(np.ones(len(samples)), samples, *edges.T)


def squared_lengths(samples: Floats, edges: Ints) -> Any:
    if worth_compiling(lengths.squared_lengths, _seconds_over_edges(samples, edges)):
        return compiled(lengths.squared_lengths)(samples, edges)
    return _squared_gap(samples, edges[:, 0], samples, edges[:, 1])


def _seconds_over_edges(samples: Floats, edges: Ints) -> float:
    return float((3e-6 + 2e-8 * len(edges)) * samples.shape[1])


def greedy_merges(points: Floats, linkage: int, edges: Ints, paid: Floats, merges: int) -> Any:
    # Under average linkage one cluster tends to swallow the rest, and its links are queued each time.
    requeuing = 5e-8 * merges**2 * (linkage == AVERAGE)
    seconds = 1e-7 * len(edges) * (points.shape[1] + 50) + requeuing
    if worth_compiling(greedy.greedy_merges, seconds):
        return compiled(greedy.greedy_merges)(points, linkage, edges, paid, merges)
    return interpreted.greedy_merges(points, linkage, edges.data, paid.data, merges)


def spanning_edges(edges: Ints, order: Ints, n: int) -> Any:
    return run_compiled(kruskal.spanning_edges, edges, order, n, seconds=1e-6 * len(edges))


def top_nodes(children: Ints, n: int) -> Any:
    return run_compiled(early_stop.top_nodes, children, n, seconds=5e-7 * n)
