"""Other ways to a spanning tree: Prim's with any rule changed, Kruskal's, Borůvka's and SLINK."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, product
from math import inf

import numpy as np

from conformance.imitations.heaps import HEAPS
from conformance.imitations.roundings import CAPS, TOLERANCES
from conformance.operations.agglomerative.mistakes.matrix import Merges
from conformance.operations.agglomerative.mistakes.ties import USE_PRIM
from conformance.operations.agglomerative.variants.forest import SIDES, sided
from conformance.protocol.mistake import Axes, Mistake, Variety, departures
from lodestar_ref.agglomerative.graph.kruskal import spanning_edges
from lodestar_ref.agglomerative.matrix import lone_samples
from lodestar_ref.agglomerative.spanning import spanning_merges
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.heap import push

variant = Variety("search", USE_PRIM)

Edges = list[tuple[int, int, float]]
Relax = Callable[[float, float, float], float | None]
"""To a sample's new cost, if it changes: from its cost, its distance, and the last edge's length."""

ROOTS: dict[str, Callable[[Floats], int]] = {
    "sample 0": lambda matrix: 0,
    "sample 1": lambda matrix: 1,
    "the last sample": lambda matrix: len(matrix) - 1,
    "the middle sample": lambda matrix: len(matrix) // 2,
    "the nearest pair": lambda matrix: int(matrix.argmin()) // len(matrix),
}
TIES = {
    "first in the list": "first",
    "last in the list": "last",
    "sample whose cost fell last": "newest",
    "sample whose cost fell first": "oldest",
}
LISTS = {
    "stays in order": "",
    "has each gap filled by its last sample": "last",
    "has each gap filled by its first sample": "first",
    "moves a sample to its end when its cost falls": "requeued",
    "is sorted by cost at each step": "sorted",
}
SOURCES = {"sample added last": False, "nearest sample inside": True}
RELAXATIONS: dict[str, Relax] = {
    "falls to a smaller distance": lambda cost, d, _: d if d < cost else None,
    "is also renewed by an equal distance": lambda cost, d, _: d if d <= cost else None,
    "is overwritten by each new distance": lambda cost, d, _: d,
    "is the length of a whole path, as in Dijkstra's": lambda c, d, e: d + e if d + e < c else None,
    "of zero counts as unset": lambda cost, d, _: d if d < (cost or inf) else None,
    "ignores a distance of zero": lambda cost, d, _: d if 0 < d < cost else None,
    "is kept in single precision": lambda cost, d, _: float(np.float32(d)) if d < cost else None,
    "is kept as an integer": lambda cost, d, _: d // 1 if d < cost else None,
    "is set once and never lowered": lambda cost, d, _: d if cost == inf else None,
}


def variants() -> Iterator[Mistake]:
    for cause, search in _prims():
        yield variant(spanning_merges, partial(_merges, search), cause, "single")
    for (cause, search), side in product(_others(), SIDES):
        other = partial(sided, side, partial(_merges, search))
        yield variant(spanning_merges, other, cause + SIDES[side], "single")


def _prims() -> Iterator[tuple[str, Callable[[Floats], Edges]]]:
    axes: Axes = {
        "Prim's algorithm starts at": ROOTS,
        "in Prim's algorithm a tie goes to the": TIES,
        "the list of outside samples": LISTS,
        "an edge is recorded from the": SOURCES,
        "a sample's cost": RELAXATIONS,
    }
    for cause, rules in departures(axes, 1, 2):
        yield cause, partial(_prim, *rules)
    root, tie, filler, source, relax = (next(iter(axis.values())) for axis in axes.values())
    plain = root, tie, filler, source
    for how, cap in CAPS.items():
        cause = f"The search starts from a finite distance in place of infinity. It is {how}."
        yield cause, partial(_prim, *plain, relax, cap=cap)
    for size, tolerance in TOLERANCES.items():
        cause = f"A sample's cost falls only by more than a tolerance. It is {size}."
        yield cause, partial(_prim, *plain, partial(_clearly, tolerance))
    for sinking, (source, is_nearest), is_eager in product(HEAPS, SOURCES.items(), (True, False)):
        pushed = "each fall in cost" if is_eager else "every edge"
        rules_ = f"It holds {pushed}, entries sink {sinking}, and an edge is from the {source}."
        cause = f"Prim's algorithm uses a heap that is ordered by distance alone. {rules_}"
        yield cause, partial(_prim_by_heap, sinking, is_nearest, is_eager)


def _others() -> Iterator[tuple[str, Callable[[Floats], Edges]]]:
    for triangle, (end, step) in product(("upper", "lower"), (("first", 1), ("last", -1))):
        cause = f"Kruskal's algorithm is used. A tie goes to the {end} of the {triangle} triangle."
        yield cause, partial(_kruskal, triangle, step)
    yield "Borůvka's algorithm is used.", _boruvka
    yield "SLINK is used.", _slink


def _merges(search: Callable[[Floats], Edges], samples: Floats, metric: int) -> Merges:
    edges = search(lone_samples(samples, metric).distances)
    return np.array([edge[:2] for edge in edges]), np.array([edge[2] for edge in edges])


def _clearly(tolerance: Callable[[float], float], cost: float, d: float, _: float) -> float | None:
    return d if d < cost - tolerance(d) else None


def _prim(
    root: Callable[[Floats], int],
    tie: str,
    filler: str,
    is_from_nearest: bool,
    relax: Relax,
    matrix: Floats,
    cap: float = inf,
) -> Edges:
    n, edges = len(matrix), Edges()
    outside, costs, sources, fell = list(range(n)), [cap] * n, [0] * n, [0] * n
    last, length = root(matrix), 0.0
    outside.remove(last)
    while outside:
        row = matrix[last].tolist()
        scanned = outside.copy()
        for sample in scanned:
            if (cost := relax(costs[sample], row[sample], length)) is not None:
                costs[sample], sources[sample], fell[sample] = cost, last, len(edges)
                if filler == "requeued":
                    outside.append(outside.pop(outside.index(sample)))
        if filler == "sorted":
            scanned = outside = sorted(outside, key=costs.__getitem__)
        length = min(map(costs.__getitem__, outside))
        tied = [sample for sample in scanned if costs[sample] == length]
        if tie in ("newest", "oldest"):
            tied.sort(key=fell.__getitem__, reverse=tie == "newest")
        added = tied[-(tie == "last")]
        position = outside.index(added)
        if filler in ("first", "last"):
            end = -(filler == "last")
            outside[position], position = outside[end], end
        outside.pop(position)
        edges.append((sources[added] if is_from_nearest else last, added, length))
        last = added
    return edges


def _prim_by_heap(sinking: str, is_from_nearest: bool, is_eager: bool, matrix: Floats) -> Edges:
    outside, edges, last = dict.fromkeys(range(1, len(matrix)), inf), Edges(), 0
    heap: list[tuple[float, int, int]] = []
    while outside:
        row = matrix[last].tolist()
        for sample, cost in outside.items():
            if row[sample] < cost or not is_eager:
                outside[sample] = row[sample]
                push(heap, (row[sample], sample, last))
        added = last
        while added not in outside:
            length, added, source = HEAPS[sinking].pop(heap)
        del outside[added]
        edges.append((source if is_from_nearest else last, added, length))
        last = added
    return edges


def _kruskal(triangle: str, step: int, matrix: Floats) -> Edges:
    in_order = sorted(combinations(range(len(matrix)), 2), key=lambda p: p[triangle == "lower"])
    pairs = np.array(in_order[::step])
    lengths = matrix[pairs[:, 0], pairs[:, 1]]
    kept = spanning_edges(pairs, lengths.argsort(kind="stable"), len(matrix))
    return [(pairs[k, 0], pairs[k, 1], lengths[k]) for k in kept]


def _boruvka(matrix: Floats) -> Edges:
    part, edges = np.arange(len(matrix)), Edges()
    for _ in range(len(matrix).bit_length()):
        apart, found = np.where(part[:, None] == part, inf, matrix), []
        for members in (np.flatnonzero(part == one) for one in np.unique(part)):
            row, other = divmod(int(apart[members].argmin()), len(matrix))
            found.append((int(members[row]), other))
        for x, y in found:
            if part[x] != part[y]:
                part[part == max(part[x], part[y])] = min(part[x], part[y])
                edges.append((x, y, matrix[x, y]))
    return edges


def _slink(matrix: Floats) -> Edges:
    pointers, heights = list[int](), list[float]()
    for new, row in enumerate(matrix.tolist()):
        pointers.append(new)
        heights.append(inf)
        for i in range(new):
            row[pointers[i]] = min(row[pointers[i]], max(heights[i], row[i]))
            if heights[i] >= row[i]:
                heights[i], pointers[i] = row[i], new
        for i in range(new):
            if heights[i] >= heights[pointers[i]]:
                pointers[i] = new
    return list(zip(range(len(matrix) - 1), pointers, heights, strict=False))
