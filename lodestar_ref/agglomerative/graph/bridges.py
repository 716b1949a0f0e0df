"""Completing a disconnected graph: every two components get an edge at their nearest samples.

Bridges are then edges like any other, and can merge before edges that were given.
"""

import numpy as np

from lodestar_ref.agglomerative.tree import find_root
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.fast.compiler import fastest
from lodestar_ref.fast.memory import TooLargeError
from lodestar_ref.fast.scan import first_minimum
from lodestar_ref.fast.screen import contenders
from lodestar_ref.fast.sweep import Sweep, new_sweep, row_at

MAX_COMPONENTS = 4_000
"""Bridges grow as the square of the components: this many need 8 million."""


def number_components(edges: Ints, n: int) -> Ints:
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


def components(edges: Ints, n: int) -> Ints:
    return fastest(number_components, samples=n, steps=4 * len(edges) + n)(edges, n)


def bridge_end(gaps: Floats) -> int:
    """Among the earlier component's samples, a tie goes to the lowest."""
    return first_minimum(gaps)


def is_better_bridge(gap: float, best: float) -> bool:
    """Among the later component's samples, a tie goes to the lowest. This tie is settled first."""
    return gap < best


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


def check_component_count(count: int) -> None:
    if count > MAX_COMPONENTS:
        raise TooLargeError(
            f"the graph has {count:,} components, and at most {MAX_COMPONENTS:,} can be bridged; "
            "add edges, or cluster without connectivity"
        )


def bridges(samples: Floats, metric: int, edges: Ints) -> Ints:
    """One edge for every two components, not only as many as would connect the graph."""
    n = len(samples)
    component = components(edges, n)
    if not component.any():
        return edges[:0]
    check_component_count(component.max() + 1)
    ends = contenders(samples, metric, component)
    sizes = np.bincount(component[ends])
    starts = np.concatenate([[0], sizes.cumsum()])
    order, reach = ends[component[ends].argsort(kind="stable")], starts[:-1].repeat(sizes)
    find = fastest(nearest_pairs, samples=n, steps=int(reach.sum()) * (samples.shape[1] + 4))
    return find(new_sweep(samples, metric, order, reach), starts)
