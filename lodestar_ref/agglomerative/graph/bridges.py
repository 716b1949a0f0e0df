"""Completing a disconnected graph: every two components get an edge at their nearest samples.

Bridges are then edges like any other, and can merge before edges that were given.
"""

import numpy as np

from lodestar_ref.agglomerative.tree import find_root
from lodestar_ref.common.arrays import Floats, Ints, first_minimum
from lodestar_ref.common.sweep import Sweep, new_sweep, row_at
from lodestar_ref.common.validation import TooLargeError
from lodestar_ref.common.variants import faster_in

MAX_COMPONENTS = 4_000
"""Bridges grow as the square of the components: this many need 8 million."""


@faster_in("agglomerative.graphs")
def components(edges: Ints, n: int) -> Ints:
    """Each sample's component. Components are numbered in the order of their lowest samples."""
    parent = np.arange(n)
    for e in range(len(edges)):
        x, y = find_root(parent, edges[e, 0]), find_root(parent, edges[e, 1])
        parent[max(x, y)] = min(x, y)
    component, count = np.empty(n, np.int64), 0
    for i in range(n):
        if parent[i] == i:
            component[i] = count
            count += 1
        else:
            component[i] = component[parent[i]]
    return component


def bridge_end(gaps: Floats) -> int:
    """Among the earlier component's samples, a tie goes to the lowest."""
    return first_minimum(gaps)


def is_better_bridge(gap: float, best: float) -> bool:
    """Among the later component's samples, a tie goes to the lowest. This tie is settled first."""
    return gap < best


@faster_in("agglomerative.graphs")
def nearest_pairs(sweep: Sweep, starts: Ints) -> Ints:
    """Component c holds the positions from `starts[c]` up to `starts[c + 1]`."""
    count = len(starts) - 1
    pairs, best = np.empty((count * (count - 1) // 2, 2), np.int64), np.empty(count)
    for later in range(count):
        for position in range(starts[later], starts[later + 1]):
            row = row_at(sweep, position)
            for earlier in range(later):
                end = starts[earlier] + bridge_end(row[starts[earlier] : starts[earlier + 1]])
                if position == starts[later] or is_better_bridge(row[end], best[earlier]):
                    best[earlier] = row[end]
                    pair = later * (later - 1) // 2 + earlier
                    pairs[pair, 0], pairs[pair, 1] = sweep.order[position], sweep.order[end]
    return pairs


def bridges_among(samples: Floats, metric: int, component: Ints, ends: Ints) -> Ints:
    """Between the samples in `ends`, lined up by component. Each is measured to earlier ones."""
    sizes = np.bincount(component[ends])
    starts = np.concatenate([[0], sizes.cumsum()])
    order, reach = ends[component[ends].argsort(kind="stable")], starts[:-1].repeat(sizes)
    return nearest_pairs(new_sweep(samples, metric, order, reach), starts)


@faster_in("agglomerative.graphs")
def all_bridges(samples: Floats, metric: int, component: Ints) -> Ints:
    return bridges_among(samples, metric, component, np.arange(len(samples)))


def check_component_count(count: int) -> None:
    if count > MAX_COMPONENTS:
        raise TooLargeError(
            f"the graph has {count:,} components, and at most {MAX_COMPONENTS:,} can be bridged; "
            "add edges, or cluster without connectivity"
        )


def bridges(samples: Floats, metric: int, edges: Ints) -> Ints:
    """One edge for every two components, not only as many as would connect the graph."""
    component = components(edges, len(samples))
    if not component.any():
        return edges[:0]
    check_component_count(component.max() + 1)
    return all_bridges(samples, metric, component)
