"""Generated mistakes: any search, any grouping of a formula, any order, any number of digits."""

from collections.abc import Callable, Iterator
from decimal import ROUND_HALF_UP, Context
from functools import cache, partial
from itertools import product
from math import floor, sqrt
from typing import Any

import numpy as np

from conformance.imitations.arithmetic import gaps, in_lanes, in_order
from conformance.operations.agglomerative import orders, searches
from conformance.operations.agglomerative.mistakes.cuts import AT_OR_ABOVE, BY_HEAP
from conformance.operations.agglomerative.mistakes.distances import PLAIN_SUM
from conformance.operations.agglomerative.mistakes.printing import ALL_DIGITS, with_heights
from conformance.operations.agglomerative.mistakes.rounding import AS_WRITTEN
from conformance.operations.agglomerative.mistakes.ties import USE_THE_CHAIN
from conformance.protocol.mistake import GENERATED, Mistake, printed
from conformance.protocol.substitution import Step
from lodestar_ref.agglomerative.clustering import find_merges
from lodestar_ref.agglomerative.cut import clusters_at, cut_labels
from lodestar_ref.agglomerative.linkage import average, ward
from lodestar_ref.agglomerative.tree import assemble_tree
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.metric import squared_euclidean

FIXES = {
    "search": USE_THE_CHAIN,
    "update": AS_WRITTEN,
    "distances": PLAIN_SUM,
    "printing": ALL_DIGITS,
    "cut": AT_OR_ABOVE,
    "order": "Sort the merges stably by height, and side each row as the specification does.",
    "labels": BY_HEAP,
}
TERMS: dict[str, Callable[[float, float, float], float]] = {
    "weight-times-t": lambda c, n, d: c * (1 / n) * d * d,
    "weight-times-t-times-square": lambda c, n, d: c * (1 / n) * (d * d),
    "weight-divided": lambda c, n, d: c / n * d * d,
    "weight-divided-times-square": lambda c, n, d: c / n * (d * d),
    "each-term-divided": lambda c, n, d: c * d * d / n,
    "each-weighted-square-divided": lambda c, n, d: c * (d * d) / n,
    "each-term-times-t": lambda c, n, d: c * d * d * (1 / n),
    "each-weighted-square-times-t": lambda c, n, d: c * (d * d) * (1 / n),
    "t-in-float32": lambda c, n, d: c * float(np.float32(1 / n)) * d * d,
    "weight-in-float32": lambda c, n, d: float(np.float32(c / n)) * d * d,
    "weight-times-t-in-float32": lambda c, n, d: float(c * np.float32(1 / n)) * d * d,
}
SUMS: dict[str, Callable[[float, float, float], float]] = {
    "added-in-order": lambda x, y, z: x + y - z,
    "subtracted-second": lambda x, y, z: x - z + y,
    "subtracted-first": lambda x, y, z: x + (y - z),
}
SHARES: dict[str, Callable[[float, float, float], float]] = {
    "weight-divided": lambda c, n, d: c / n * d,
    "product-divided": lambda c, n, d: c * d / n,
    "distance-divided": lambda c, n, d: d / n * c,
    "weight-times-t": lambda c, n, d: c * (1 / n) * d,
    "product-times-t": lambda c, n, d: c * d * (1 / n),
    "distance-times-t": lambda c, n, d: d * (1 / n) * c,
    "weight-by-complement": lambda c, n, d: (1 - (n - c) / n) * d,
    "weight-in-float32": lambda c, n, d: float(np.float32(c / n)) * d,
}
"""Ways to take `c` parts in `n` of `d`."""


@cache
def variants() -> list[Mistake]:
    return [*_searches(), *_wards(), *_averages(), *_orders(), *_sums(), *_numbers()]


def _variant(name: str, stage: str, step: Step, other: Step, cause: str, *only: str) -> Mistake:
    return Mistake(name, GENERATED, "core", stage, only, step, other, cause, FIXES[stage])


def _searches() -> Iterator[Mistake]:
    for name, cause, search, only in searches.searches():
        yield _variant(name, "search", find_merges, search, cause, *only)


def _wards() -> Iterator[Mistake]:
    def update(term: str, total: str, *operands: float) -> float:
        d_xi, d_yi, d_xy, n_x, n_y, n_i = operands
        weighed = (n_i + n_x, d_xi), (n_i + n_y, d_yi), (n_i, d_xy)
        return sqrt(SUMS[total](*(TERMS[term](c, n_x + n_y + n_i, d) for c, d in weighed)))

    for total, term in product(SUMS, TERMS):
        cause = f"Ward's update is grouped another way: {term}, {total}.".replace("-", " ")
        other = partial(update, term, total)
        yield _variant(f"ward-{term}-{total}", "update", ward, other, cause, "ward")


def _averages() -> Iterator[Mistake]:
    def added(first: str, second: str, d_xi: float, d_yi: float, n_x: float, n_y: float) -> float:
        return SHARES[first](n_x, n_x + n_y, d_xi) + SHARES[second](n_y, n_x + n_y, d_yi)

    def stepped(start: str, share: str, d_xi: float, d_yi: float, n_x: float, n_y: float) -> float:
        here, there, weight = (d_xi, d_yi, n_y) if start == "first" else (d_yi, d_xi, n_x)
        return here + SHARES[share](weight, n_x + n_y, there - here)

    plain, rest = "weight-divided", "weight-by-complement"
    updates = {f"each-{share}": partial(added, share, share) for share in list(SHARES)[2:]}
    updates[f"first-{rest}"] = partial(added, rest, plain)
    updates[f"second-{rest}"] = partial(added, plain, rest)
    for start, share in product(("first", "second"), SHARES):
        updates[f"stepped-from-the-{start}-with-{share}"] = partial(stepped, start, share)
    del updates["stepped-from-the-first-with-product-divided"]  # It is in the catalogue.
    for words, other in updates.items():
        cause = f"Average's update is grouped another way: {words.replace('-', ' ')}."
        yield _variant(f"average-{words}", "update", average, other, cause, "average")


def _orders() -> Iterator[Mistake]:
    for name, cause, other in orders.row_orders():
        yield _variant(name, "order", assemble_tree, other, cause)
    for name, cause, other in orders.label_orders():
        yield _variant(name, "labels", cut_labels, other, cause)


def _sums() -> Iterator[Mistake]:
    def summed(
        width: int, least: int, how: str, point: Floats, others: Floats, out: Floats
    ) -> None:
        terms = gaps(point, others, out) ** 2
        whole = len(terms) - len(terms) % width if how == "in-order" else len(terms)
        if len(terms) < least:
            out[:] = in_order(terms)
        elif how == "in-pairs":
            out[:] = in_lanes(terms, width)
        else:
            lanes = [in_order(terms[lane:whole:width]) for lane in range(width)]
            out[:] = in_order(np.vstack([*lanes, terms[whole:]]))

    hows = "in-pairs", "in-order", "in-order-with-the-remainder"
    for width, least, how in product((2, 3, 4, 8, 16), (1, 8, 16, 32), hows):
        since = f"-from-{least}-features" * (least > 1)
        words = f"summed-in-{width}-lanes{since}-joined-{how}"
        cause, other = (
            f"The squares are {words.replace('-', ' ')}.",
            partial(summed, width, least, how),
        )
        yield _variant(f"distance-{words}", "distances", squared_euclidean, other, cause)


def _numbers() -> Iterator[Mistake]:
    writers: dict[str, Callable[[int, float], Any]] = {
        "printed-to-{}-digits": lambda k, h: f"{h:.{k}g}",
        "printed-to-{}-digits-with-halves-up": lambda k, h: Context(
            k, ROUND_HALF_UP
        ).create_decimal_from_float(h),
        "printed-to-{}-decimals": lambda k, h: f"{h:.{k}f}",
        "scaled-and-rounded-to-{}-decimals": lambda k, h: np.floor(h * 10**k + 0.5) / 10**k,
        "truncated-to-{}-decimals": lambda k, h: floor(min(h * 10**k, 1e308)) / 10**k,
    }
    for how, k in product(writers, range(1, 21)):
        words, write = how.format(k), partial(with_heights, write=partial(writers[how], k))
        cause = f"Heights are {words.replace('-', ' ')}."
        yield _variant(f"heights-{words}", "printing", printed, write, cause)

    def shifted(by: float, is_relative: bool, distances: Floats, threshold: float) -> int:
        return clusters_at(distances, threshold + by * (threshold if is_relative else 1))

    ways = {"lowered": -1, "raised": 1}
    for way, kind, k in product(ways, ("absolute", "relative"), range(15, 2, -1)):
        other = partial(shifted, ways[way] * 10.0**-k, kind == "relative")
        cause = f"The threshold is {way} by a tolerance, of about 1e-{k} {kind}."
        yield _variant(f"threshold-{way}-by-{kind}-1e-{k}", "cut", clusters_at, other, cause)
