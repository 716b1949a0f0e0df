"""Other ways to find the merges: chains, scans and queues, with any rule for a tie."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, product

import numpy as np

from conformance.imitations.heaps import HEAPS
from conformance.operations.agglomerative import CHAINED
from conformance.operations.agglomerative.mistakes.matrix import Merges
from conformance.operations.agglomerative.mistakes.ties import USE_THE_CHAIN
from conformance.operations.agglomerative.variants.forest import (
    PLACES,
    PLACES_IN_A_CHAIN,
    SIDES,
    Forest,
    Place,
    sided,
)
from conformance.protocol.mistake import Axes, Mistake, Variety, departures
from conformance.protocol.substitution import Step
from lodestar_ref.agglomerative.clustering import find_merges
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.heap import push

variant = Variety("search", USE_THE_CHAIN)

Start = Callable[[Forest], int]
Tie = Callable[[Forest, list[int], list[int]], int]
"""To the next cluster of a chain, from the chain and the tip's nearest."""
Resumption = Callable[[list[int], int], list[int]]
"""To the chain after a merge, from what is left of it and the merged cluster."""
Rank = Callable[[Forest, int, int], tuple[float, ...]]
"""Of a tied pair, with its older node first."""


def _after_newest(forest: Forest) -> int:
    return min(forest.slots, key=lambda slot: forest.newest is not None and slot <= forest.newest)


def _predecessor_or(pick: Tie) -> Tie:
    def tie(forest: Forest, chain: list[int], tied: list[int]) -> int:
        return chain[-2] if len(chain) > 1 and chain[-2] in tied else pick(forest, chain, tied)

    return tie


def _by(choose: Callable[..., int], key: str) -> Callable[..., int]:
    def pick(forest: Forest, _: object = None, among: list[int] | None = None) -> int:
        values = forest.nodes if key == "node" else forest.clusters.sizes
        return choose(among or forest.slots, key=values.__getitem__)

    return pick


_EXTREMES = {
    "oldest cluster": _by(min, "node"),
    "newest cluster": _by(max, "node"),
    "smallest cluster": _by(min, "size"),
    "largest cluster": _by(max, "size"),
}
STARTS: dict[str, Start] = {
    "lowest slot": lambda forest: forest.slots[0],
    "highest slot": lambda forest: forest.slots[-1],
    "second slot": lambda forest: forest.slots[1],
    "cluster that was just merged": lambda forest: forest.newest or forest.slots[0],
    "slot after the last merge": _after_newest,
    "lowest lone sample": lambda forest: min(forest.slots, key=lambda s: forest.nodes[s] != s),
    "nearest pair": lambda forest: int(forest.distances.argmin()) // len(forest.nodes),
    **_EXTREMES,
}
TIES: dict[str, Tie] = {
    "predecessor, or else the lowest slot": _predecessor_or(lambda _, chain, tied: tied[0]),
    "predecessor, or else the highest slot": _predecessor_or(lambda _, chain, tied: tied[-1]),
    "lowest slot, even over the predecessor": lambda _, chain, tied: tied[0],
    "highest slot, even over the predecessor": lambda _, chain, tied: tied[-1],
    "next slot after the tip": _predecessor_or(
        lambda _, chain, tied: min(tied, key=lambda slot: slot < chain[-1])
    ),
    "slot closest to the tip": _predecessor_or(
        lambda _, chain, tied: min(tied, key=lambda slot: abs(slot - chain[-1]))
    ),
    **{which: _predecessor_or(pick) for which, pick in _EXTREMES.items()},
}
RESUMPTIONS: dict[str, Resumption] = {
    "kept": lambda chain, merged: chain,
    "cleared, or cut further back than the merged pair": lambda chain, merged: [],
    "extended by the merged cluster": lambda chain, merged: [*chain, merged],
    "cut back by one cluster more": lambda chain, merged: chain[:-1],
    "cut back to its first cluster": lambda chain, merged: chain[:1],
}
RANKS: dict[str, Rank] = {
    "the order of insertion": lambda f, x, y: (
        (f.nodes[y], f.slots.index(x)) if f.nodes[y] >= len(f.nodes) else (0, x, y)
    ),
    "the lower node": lambda f, x, y: (f.nodes[x], f.nodes[y]),
    "the higher node": lambda f, x, y: (f.nodes[y], f.nodes[x]),
    "the merged size": lambda f, x, y: (f.clusters.sizes[[x, y]].sum(), min(x, y), max(x, y)),
}
ENDS = {"first": 0, "last": -1}
AXES: Axes = {
    "after a merge the chain is": RESUMPTIONS,
    "an empty chain starts at the": STARTS,
    "in the chain a tie goes to the": TIES,
    "the merged cluster": PLACES_IN_A_CHAIN,
}


def chains(count: int) -> Iterator[Mistake]:
    """With so many rules changed."""
    for cause, (*rules, place) in departures(AXES, count):
        other = partial(_merges, partial(_chain, *rules), place)
        yield variant(find_merges, other, cause, *CHAINED)


def variants() -> Iterator[Mistake]:
    for (cause, search, slowness), (where, place) in product(_searches(), PLACES.items()):
        cause += f" The merged cluster {where}."
        other = partial(_merges, search, place)
        yield variant(find_merges, other, cause, slowness=slowness)
        yield from _with_other_sides(other, cause, slowness)
    chain = partial(_chain, *(next(iter(rules.values())) for rules in list(AXES.values())[:3]))
    cause = "Single linkage goes through the chain."
    yield from _with_other_sides(partial(_merges, chain, PLACES["takes the higher slot"]), cause, 3)


def _with_other_sides(search: Step, cause: str, slowness: float) -> Iterator[Mistake]:
    for side, detail in list(SIDES.items())[1:]:
        other = partial(sided, side, search)
        yield variant(find_merges, other, cause + detail, "single", slowness=slowness)


def _searches() -> Iterator[tuple[str, Callable[[Forest], None], float]]:
    for end, triangle in product(ENDS, ("upper", "lower")):
        rule = f"It takes the {end} nearest pair of the {triangle} triangle."
        yield f"The whole matrix is searched. {rule}", partial(_scan, triangle, ENDS[end]), 3
    for (key, rank), end in product(RANKS.items(), ENDS):
        rule = f"A tie goes to the {end} by {key}."
        cause = f"The nearest of all pairs merges, by a queue or a scan. {rule}"
        yield cause, partial(_queue, rank, ENDS[end]), 3
    for end, index in ENDS.items():
        rule = f"A tie goes to the {end} slot."
        yield f"Each cluster's nearest neighbour is cached. {rule}", partial(_cached, index), 3
        yield f"Mutual nearest neighbours merge in rounds. {rule}", partial(_rounds, index), 3
    fillings = ("upper", "pushed"), ("lower", "pushed"), ("upper", "heapified")
    for sinking, (triangle, filling), stale in product(HEAPS, fillings, ("node", "distance")):
        rule = f"The {triangle} triangle is {filling}, entries sink {sinking}, "
        rule += f"and one is stale if its {stale} has changed."
        cause = f"Pairs come from a heap that is ordered by distance alone. {rule}"
        yield cause, partial(_heap, sinking, triangle, filling, stale), 200


def _merges(
    search: Callable[[Forest], None], place: Place, samples: Floats, linkage: int, metric: int
) -> Merges:
    forest = Forest(place, samples, linkage, metric)
    search(forest)
    return forest.merges()


def _chain(resume: Resumption, start: Start, tie: Tie, forest: Forest) -> None:
    chain: list[int] = []
    for _ in range(len(forest.slots) ** 2 + 2):
        if len(forest.slots) == 1:
            return
        chain = chain or [start(forest)]
        nearest = tie(forest, chain, forest.nearest(chain[-1]))
        if len(chain) > 1 and nearest == chain[-2]:
            merged = forest.join(chain.pop(), chain.pop())
            chain = resume(chain, merged)
        elif nearest in chain:
            break
        else:
            chain.append(nearest)
    raise RecursionError("the chain goes round in a circle")


def _scan(triangle: str, end: int, forest: Forest) -> None:
    while len(slots := forest.slots) > 1:
        matrix = forest.distances[slots][:, slots]
        rows, columns = (matrix == matrix.min()).nonzero()
        chosen = (rows < columns if triangle == "upper" else rows > columns).nonzero()[0][end]
        forest.join(slots[rows[chosen]], slots[columns[chosen]])


def _queue(rank: Rank, end: int, forest: Forest) -> None:
    while len(forest.slots) > 1:
        tied = np.argwhere(forest.distances == forest.distances.min()).tolist()
        pairs = [(x, y) for x, y in tied if forest.nodes[x] < forest.nodes[y]]
        forest.join(*sorted(pairs, key=lambda pair: rank(forest, *pair))[end])


def _cached(end: int, forest: Forest) -> None:
    cache: dict[int, int] = {}
    while len(forest.slots) > 1:
        cache = {s: cache[s] if s in cache else forest.nearest(s)[end] for s in forest.slots}
        slot = min(cache, key=lambda s: forest.distances[s, cache[s]])
        pair = {slot, cache[slot]}
        forest.join(slot, cache[slot])
        cache = {s: near for s, near in cache.items() if not pair & {s, near}}


def _rounds(end: int, forest: Forest) -> None:
    for _ in range(len(forest.slots)):
        if len(forest.slots) == 1:
            return
        nearest = {slot: forest.nearest(slot)[end] for slot in forest.slots}
        for slot, other in nearest.items():
            if slot < other and nearest[other] == slot:
                forest.join(slot, other)
    raise RecursionError("no two clusters are each other's nearest")


def _heap(sinking: str, triangle: str, filling: str, stale: str, forest: Forest) -> None:
    pairs = sorted(combinations(forest.slots, 2), key=lambda pair: pair[triangle == "lower"])
    matrix, nodes = forest.distances.tolist(), forest.nodes
    entries, heap = [(matrix[x][y], x, y, x, y) for x, y in pairs], []
    if filling == "heapified":
        heap, entries = entries, []
        HEAPS[sinking].heapify(heap)
    while len(forest.slots) > 1:
        for entry in entries:
            push(heap, entry)
        length, x, y, *then = HEAPS[sinking].pop(heap)
        entries = []
        if length == forest.distances[x, y] and (
            stale == "distance" or then == [nodes[x], nodes[y]]
        ):
            new = forest.join(x, y)
            row = forest.distances[new].tolist()
            entries = [(row[s], s, new, nodes[s], nodes[new]) for s in forest.slots if s != new]
