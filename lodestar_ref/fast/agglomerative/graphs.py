"""The steps under a graph: compiled as they stand, or with a faster sort or a screen before them."""

from typing import Any

from lodestar_ref.agglomerative.graph import bridges, costs, early_stop, greedy, kruskal, lengths
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.sweep import Sweep
from lodestar_ref.fast.agglomerative.screen import contenders
from lodestar_ref.fast.compiler import run_compiled
from lodestar_ref.fast.sweep import on_tiles

_nearest_pairs = on_tiles(bridges.nearest_pairs)


def components(edges: Ints, n: int) -> Any:
    return run_compiled(bridges.components, edges, n, seconds=1e-6 * (len(edges) + n))


def all_bridges(samples: Floats, metric: int, component: Ints) -> Ints:
    return bridges.bridges_among(samples, metric, component, contenders(samples, metric, component))


def nearest_pairs(sweep: Sweep, starts: Ints) -> Any:
    return _nearest_pairs(sweep, starts, seconds=5e-7 * len(sweep.order) * len(starts))


def first_ward_costs(samples: Floats, edges: Ints) -> Any:
    seconds = 3e-7 * len(edges) * (samples.shape[1] + 3)
    return run_compiled(costs.first_ward_costs, samples, edges, seconds=seconds)


def squared_lengths(samples: Floats, edges: Ints) -> Any:
    seconds = 3e-7 * len(edges) * (samples.shape[1] + 3)
    return run_compiled(lengths.squared_lengths, samples, edges, seconds=seconds)


def greedy_merges(points: Floats, linkage: int, edges: Ints, paid: Floats, merges: int) -> Any:
    seconds = 3e-7 * len(edges) * (points.shape[1] + 50)
    return run_compiled(greedy.greedy_merges, points, linkage, edges, paid, merges, seconds=seconds)


def spanning_edges(edges: Ints, order: Ints, n: int) -> Any:
    return run_compiled(kruskal.spanning_edges, edges, order, n, seconds=1e-6 * len(edges))


def top_nodes(children: Ints, n: int) -> Any:
    return run_compiled(early_stop.top_nodes, children, n, seconds=5e-7 * n)
