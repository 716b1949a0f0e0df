"""The edges between each sample and its few nearest, to be followed from either end."""

from typing import NamedTuple

import numpy as np

from lodestar_ref.common.arrays import NONE, Floats, Ints
from lodestar_ref.common.space import reduced
from lodestar_ref.fast.spatial.tree import WIDTH, Tree, node_of, slots_of

NEAREST = 6


class Edges(NamedTuple):
    """Edge e runs from the slot `e // NEAREST`, and a slot's edges go from near to far."""

    ends: Ints
    """By edge, a slot."""
    lengths: Floats
    incoming: Ints
    """By slot, the first of the edges to it that it may not have among its own; or NONE."""
    following: Ints
    """By edge, the next of those."""
    radii: Floats
    """By slot, the reduced length of its last edge."""
    last: Ints
    """By slot, the sample at the end of that edge."""


def known_edges(tree: Tree, ends: Ints, lengths: Floats) -> Edges:
    """`ends` come as samples, and are turned into slots. Each node's floor becomes its least radius."""
    n, floors = len(ends) // NEAREST, tree.floors
    slots, last, radii = (
        slots_of(tree, n),
        np.empty(n, np.int64),
        np.full(len(tree.samples), np.inf),
    )
    for node in range(len(floors)):
        floors[node] = np.inf
    for slot in range(n):
        edge, node = (slot + 1) * NEAREST - 1, node_of(tree, slot // WIDTH)
        radii[slot], last[slot] = reduced(lengths[edge], tree.metric), ends[edge]
        floors[node] = min(floors[node], radii[slot])
    for node in range(len(floors) - 1, 1, -1):
        floors[node // 2] = min(floors[node // 2], floors[node])
    incoming, following = np.full(n, NONE), np.empty(len(ends), np.int64)
    for edge in range(len(ends)):
        end = ends[edge] = slots[ends[edge]]
        first = following[edge] = incoming[end]
        incoming[end] = edge if reduced(lengths[edge], tree.metric) >= radii[end] else first
    return Edges(ends, lengths, incoming, following, radii, last)
