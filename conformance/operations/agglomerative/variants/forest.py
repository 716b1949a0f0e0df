"""Clusters in the order of a scan, and any place in that order for a merged one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from conformance.operations.agglomerative.mistakes.matrix import Merges
from lodestar_ref.agglomerative.matrix import lone_samples, merge
from lodestar_ref.agglomerative.tree import merge_order, number_nodes
from lodestar_ref.common.arrays import Floats


class Pair(NamedTuple):
    """Two slots that merge: by their order in a scan, and as the search met them."""

    earlier: int
    later: int
    first: int
    second: int


class Place(NamedTuple):
    kept: Callable[[Pair, Floats], int]
    """Of the pair, and the sizes."""
    move: str = ""


def _by_size(choose: Callable[..., int], *tie: str) -> Place:
    return Place(lambda pair, sizes: choose((getattr(pair, t) for t in tie), key=sizes.__getitem__))


PLACES = {
    "takes the higher slot": Place(lambda pair, _: pair.later),
    "takes the lower slot": Place(lambda pair, _: pair.earlier),
    "goes to the end of the list": Place(lambda pair, _: pair.earlier, "end"),
    "goes to the front of the list": Place(lambda pair, _: pair.earlier, "front"),
    "takes the lower slot, and the last cluster fills the gap": Place(
        lambda p, _: p.earlier, "gap"
    ),
    "takes the higher slot, and the last cluster fills the gap": Place(lambda p, _: p.later, "gap"),
    "takes the higher slot, and a list of slots drops the other by swapping in its last": Place(
        lambda pair, _: max(pair), "gap"
    ),
    "takes the lower slot, and a list of slots drops the other by swapping in its last": Place(
        lambda pair, _: min(pair), "gap"
    ),
}
PLACES_IN_A_CHAIN = PLACES | {
    "takes the slot of the chain's tip": Place(lambda pair, _: pair.first),
    "takes the slot of the tip's predecessor": Place(lambda pair, _: pair.second),
    "takes the slot of its larger part, or else the higher": _by_size(max, "later", "earlier"),
    "takes the slot of its larger part, or else the lower": _by_size(max, "earlier", "later"),
    "takes the slot of its larger part, or else the tip's": _by_size(max, "first", "second"),
    "takes the slot of its larger part, or else not the tip's": _by_size(max, "second", "first"),
    "takes the slot of its smaller part, or else the higher": _by_size(min, "later", "earlier"),
}
SIDES = {
    "found": "",
    "reversed": " A row has the higher slot first.",
    "sorted": " A row has the smaller node first.",
}
"""Single linkage keeps the sides that Prim's algorithm finds, so another search brings its own."""


def sided(side: str, search: Callable[..., Merges], *arguments: object) -> Merges:
    pairs, heights = search(*arguments)
    if side == "sorted":
        order = merge_order(heights)
        left, right = number_nodes(pairs, order, False).T
        pairs[order[left > right]] = pairs[order[left > right], ::-1]
    return pairs[:, ::-1] if side == "reversed" else pairs, heights


class Forest:
    def __init__(self, place: Place, samples: Floats, linkage: int, metric: int) -> None:
        self._place, self._linkage = place, linkage
        self.clusters = lone_samples(samples, metric)
        self.distances = self.clusters.distances
        self.slots = list(range(len(samples)))
        self.nodes = self.slots.copy()
        """By slot."""
        self.newest: int | None = None
        """The slot of the last merge."""
        self._pairs: list[tuple[int, int]] = []
        self._heights: list[float] = []

    def join(self, first: int, second: int) -> int:
        slots, move = self.slots, self._place.move
        x, y = sorted((first, second), key=slots.index)
        kept = self.newest = self._place.kept(Pair(x, y, first, second), self.clusters.sizes)
        self.nodes[kept] = len(self.nodes) + len(self._pairs)
        self._pairs.append((x, y))
        self._heights.append(self.distances[x, y])
        merge(self.clusters, self._linkage, x, y, kept)
        if move == "gap":
            slots[slots.index(x + y - kept)] = slots[-1]
            slots.pop()
        else:
            slots.remove(x + y - kept)
        if move in ("end", "front"):
            slots.remove(kept)
            slots.insert(len(slots) if move == "end" else 0, kept)
        return kept

    def nearest(self, slot: int) -> list[int]:
        """All that are tied, in the order of a scan."""
        row = self.distances[slot].tolist()
        least = min(row)
        return [other for other in self.slots if row[other] == least and other != slot]

    def merges(self) -> Merges:
        return np.array(self._pairs), np.array(self._heights)
