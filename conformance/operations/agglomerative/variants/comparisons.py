"""The specified search, with another test of which cluster is nearer, or a scan that misses some."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf

from conformance.imitations.roundings import CAPS, ROUNDINGS, TOLERANCES, as_text
from conformance.operations.agglomerative import CHAINED
from conformance.protocol.mistake import Mistake, Variety
from lodestar_ref.agglomerative.chain import nearest_neighbour
from lodestar_ref.agglomerative.matrix import Clusters
from lodestar_ref.agglomerative.spanning import next_sample
from lodestar_ref.common.arrays import NONE, Floats

variant = Variety("search", "Scan every slot upwards, and compare the doubles with a plain <.")

IsNearer = Callable[[float, float], bool]
"""Of a candidate's distance, and the least so far."""

SCANS: dict[str, Callable[[int, int], range]] = {
    "leaves out the first slot": lambda tip, n: range(1, n),
    "leaves out the last slot": lambda tip, n: range(n - 1),
    "covers only the slots above the chain's tip": lambda tip, n: range(tip + 1, n),
}


def variants() -> Iterator[Mistake]:
    for how, is_nearer in _tests():
        cause = f"The search compares distances {how}."
        yield variant(nearest_neighbour, partial(_neighbour, is_nearer, None), cause, *CHAINED)
        yield variant(next_sample, partial(_next, is_nearer), cause, "single")
    for how, scan in SCANS.items():
        other = partial(_neighbour, float.__lt__, scan)
        yield variant(nearest_neighbour, other, f"The scan for a neighbour {how}.", *CHAINED)
    for how, cap in CAPS.items():
        cause = f"The search starts from a finite distance in place of infinity. It is {how}."
        yield variant(nearest_neighbour, partial(_within, cap), cause, *CHAINED)


def _tests() -> Iterator[tuple[str, IsNearer]]:
    def clearly(tolerance: Callable[[float], float], mine: float, least: float) -> bool:
        return mine < least - tolerance(least)

    def nearly(tolerance: Callable[[float], float], mine: float, least: float) -> bool:
        return mine < least + tolerance(least)

    def by_key(key: Callable[[float], float | str], mine: float, least: float) -> bool:
        return key(mine) < key(least)  # type: ignore[operator]

    for size, tolerance in TOLERANCES.items():
        yield f"with a tolerance. It is {size}", partial(clearly, tolerance)
    for size, tolerance in TOLERANCES.items():
        yield f"with a tolerance. It is {size}, for the later slot", partial(nearly, tolerance)
    for how, rounding in ROUNDINGS.items():
        yield how, partial(by_key, rounding)
    yield "as text", partial(by_key, as_text)
    yield "by their difference, cast to an integer", lambda mine, least: mine - least <= -1
    yield "only if they are not zero", lambda mine, least: 0 < mine < least
    yield "as if a least distance of zero meant none yet", lambda mine, least: mine < (least or inf)


def _scan(is_nearer: IsNearer, row: list[float], slots: range, best: int) -> int:
    for slot in slots:
        if row[slot] < inf and (best == NONE or is_nearer(row[slot], row[best])):
            best = slot
    if best == NONE:
        raise IndexError("no neighbour was found")
    return best


def _neighbour(
    is_nearer: IsNearer,
    scan: Callable[[int, int], range] | None,
    clusters: Clusters,
    tip: int,
    predecessor: int,
) -> int:
    row = clusters.distances[tip].tolist()
    return _scan(is_nearer, row, scan(tip, len(row)) if scan else range(len(row)), predecessor)


def _next(is_nearer: IsNearer, reach: Floats) -> int:
    return _scan(is_nearer, reach.tolist(), range(len(reach)), NONE)


def _within(cap: float, clusters: Clusters, tip: int, predecessor: int) -> int:
    if predecessor == NONE and not clusters.distances[tip].min() < cap:
        raise IndexError("no neighbour was found")
    return nearest_neighbour(clusters, tip, predecessor)
