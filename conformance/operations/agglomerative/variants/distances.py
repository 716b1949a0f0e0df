"""Other distances: any order of the sum, any precision of a step, and other quantities."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import product
from typing import Any

import numpy as np

from conformance.imitations.arithmetic import (
    by_halves,
    compensated,
    gaps,
    in_blocks,
    in_order,
    single_precision,
    wrapped,
)
from conformance.imitations.roundings import CAPS, EPSILONS, ROUNDINGS
from conformance.operations.agglomerative import CHAINED
from conformance.operations.agglomerative.mistakes.distances import PLAIN_SUM
from conformance.protocol.mistake import Mistake, Variety
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.metric import euclidean, squared_euclidean

variant = Variety("distances", PLAIN_SUM)
plain_root = Variety("distances", "Keep the root of the sum of squares as it is, in a double.")

Reduction = Callable[[Floats], Any]
"""From the differences, by feature and by pair, to a value for each pair."""


def _scaled(differences: Floats, by_reciprocal: bool = False) -> Any:
    largest = abs(differences).max(axis=0)
    scale = np.where(largest == 0, 1.0, largest)
    ratios = differences * (1 / scale) if by_reciprocal else differences / scale
    return largest * np.sqrt(in_order(ratios**2))


def _rescaled(differences: Floats) -> Floats:
    """As BLAS's dnrm2 does, whenever a larger difference comes."""
    scale, total = np.zeros(differences.shape[1]), np.ones(differences.shape[1])
    for size in abs(differences):
        larger = np.maximum(size, scale)
        ratio = np.minimum(size, scale) / np.where(larger == 0, 1.0, larger)
        total, scale = (
            np.where(scale < size, 1 + total * ratio * ratio, total + ratio * ratio),
            larger,
        )
    return np.multiply(scale, np.sqrt(total))


def _extended_root(squares: Any) -> Any:
    return np.sqrt(squares.cumsum(axis=0, dtype=np.longdouble)[-1])


def _go_hypot(first: Floats, second: Floats) -> Floats:
    larger, smaller = np.maximum(abs(first), abs(second)), np.minimum(abs(first), abs(second))
    return np.multiply(larger, np.sqrt(1 + (smaller / np.where(larger == 0, 1.0, larger)) ** 2))


def _accumulated(keep: Callable[[Floats], Floats], terms: Floats) -> Floats:
    return reduce(lambda total, term: keep(total + term), terms, np.zeros(terms.shape[1]))


SUMS: dict[str, Reduction] = {
    "Each difference is in single precision": lambda d: in_order(single_precision(d) ** 2),
    "Each square is in single precision": lambda d: in_order(single_precision(d**2)),
    "The sum of squares is kept in single precision": lambda d: _accumulated(
        single_precision, d**2
    ),
    "The sum of squares is kept in single precision. So is each square": lambda d: _accumulated(
        single_precision, single_precision(d**2)
    ),
    "The sum of squares is rounded to single precision": lambda d: single_precision(in_order(d**2)),
    "The sum of squares is kept in an integer": lambda d: _accumulated(np.trunc, d**2),
    "Each difference is cast to an integer": lambda d: in_order(np.trunc(d) ** 2),
    "The squares are summed with compensation. It is Kahan's": lambda d: compensated(d**2),
    "The squares are summed with compensation. It is Java's": lambda d: compensated(d**2, -1),
    "The squares are summed with compensation. It is Java 11's": lambda d: compensated(d**2, 1),
    "The squares are summed from the smallest": lambda d: in_order(np.sort(d**2, axis=0)),
    "The squares are summed from the largest": lambda d: in_order(np.sort(d**2, axis=0)[::-1]),
    "The first difference is not squared": lambda d: in_order(np.vstack([abs(d[:1]), d[1:] ** 2])),
    "The differences are not squared under the root": lambda d: in_order(abs(d)),
    "The differences are summed before they are squared": lambda d: in_order(d) ** 2,
    "The sum of squares is divided by the number of features": lambda d: in_order(d**2) / len(d),
    "The sum of squares is halved": lambda d: in_order(d**2) / 2,
    "Only the last feature enters the distance": lambda d: d[-1] ** 2,
    "The first feature is left out": lambda d: in_order(d[1:] ** 2),
    "The last feature is left out": lambda d: in_order(d[:-1] ** 2),
    "The first feature is left out. Not so if it is the only one": lambda d: in_order(
        d[min(len(d) - 1, 1) :] ** 2
    ),
    "The last feature is left out. Not so if it is the only one": lambda d: in_order(
        d[: max(len(d) - 1, 1)] ** 2
    ),
    "The first feature is counted twice": lambda d: in_order(np.vstack([d[:1], d]) ** 2),
}
LENGTHS: dict[str, Reduction] = {
    "is Manhattan's": lambda d: in_order(abs(d)),
    "is Chebyshev's": lambda d: abs(d).max(axis=0),
    "is folded from hypot, a feature at a time": lambda d: np.hypot.reduce(d, initial=0.0),
    "is folded from hypot, a feature at a time. It is Go's": lambda d: abs(reduce(_go_hypot, d)),
    "is scaled by the largest difference": _scaled,
    "is scaled by the largest difference. Its reciprocal is taken": lambda d: _scaled(d, True),
    "is scaled by the largest difference so far, as in BLAS": _rescaled,
    "is computed in extended precision": lambda d: _extended_root(d.astype(np.longdouble) ** 2),
    "is computed in extended precision. The squares are doubles": lambda d: _extended_root(d**2),
    "has a root that is not correctly rounded. It is exp(log(s) / 2)": lambda d: np.exp(
        np.log(in_order(d**2)) / 2
    ),
    "has a root that is not correctly rounded. It is s / sqrt(s)": lambda d: np.nan_to_num(
        (s := in_order(d**2)) * (1 / np.sqrt(s))
    ),
}
EXPANSIONS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "aa + bb - 2ab": lambda a, b: in_order(a * a) + in_order(b * b) - 2 * in_order(a * b),
    "aa - 2ab + bb": lambda a, b: in_order(a * a) - 2 * in_order(a * b) + in_order(b * b),
    "bb - 2ab + aa": lambda a, b: in_order(b * b) - 2 * in_order(a * b) + in_order(a * a),
    "aa - 2ab + bb for each feature": lambda a, b: in_order(b * b - 2 * a * b + a * a),
    "aa + bb - 2ab for each feature": lambda a, b: in_order(a * a + b * b - 2 * a * b),
}


def variants() -> Iterator[Mistake]:
    for cause, reduction in [*SUMS.items(), *_orders(), *_integers()]:
        yield variant(squared_euclidean, partial(_reduced, reduction), f"{cause}.")
    for how, reduction in LENGTHS.items():
        yield variant(euclidean, partial(_reduced, reduction), f"The distance {how}.")
    for (how, expansion), floor in product(EXPANSIONS.items(), ("clamped at 0", "made positive")):
        cause = f"The square is expanded into norms and a dot product. It is {how}, {floor}."
        yield variant(squared_euclidean, partial(_expanded, expansion, floor), cause)
    for cause, change in _changes():
        yield plain_root(euclidean, partial(_changed, euclidean, change), cause)
    for how, cap in CAPS.items():  # In single linkage alone, that is Prim's first cost.
        other = partial(_changed, euclidean, partial(min, cap))
        yield plain_root(euclidean, other, f"Distances are capped. The cap is {how}.", *CHAINED)
    for what, change in _guards():
        other = partial(_changed, squared_euclidean, change)
        yield plain_root(squared_euclidean, other, f"The sum of squares {what}.")


def _orders() -> Iterator[tuple[str, Reduction]]:
    def since(least: int, total: Reduction, differences: Floats) -> Any:
        return (total if len(differences) >= least else in_order)(differences**2)

    def laned(width: int, joining: Reduction, rest: str, terms: Floats) -> Any:
        whole = len(terms) - len(terms) % width * (rest != "its own lanes")
        lanes = np.array([in_order(terms[lane:whole:width]) for lane in range(width)])
        if rest == "the first lane":
            lanes[0], whole = in_order(np.vstack([lanes[0], terms[whole:]])), len(terms)
        if rest == "a sum of its own":
            return joining(lanes) + in_order(terms[whole:])
        return in_order(np.vstack([joining(lanes), terms[whole:]]))

    def folded(lanes: Floats) -> Floats:
        half = len(lanes) // 2
        return folded(lanes[:half] + lanes[half:]) if len(lanes) % 2 == 0 else in_order(lanes)

    joinings: dict[str, Reduction] = {
        "in order": in_order,
        "in pairs": partial(by_halves, 1),
        "by folding": folded,
    }
    rests = "the total", "its own lanes", "the first lane", "a sum of its own"
    for least, width, how, rest in product((1, 8, 16), (2, 3, 4, 8, 16), joinings, rests):
        is_new = how == "in order" or width > 3
        if is_new and (least == 1 or (least > width and rest == rests[0])):
            rule = f"They are joined {how}, and the remainder goes to {rest}"
            rule += f". Under {least} features the sum is plain" * (least > 1)
            total = partial(laned, width, joinings[how], rest)
            yield f"The squares are summed in {width} lanes. {rule}", partial(since, least, total)
    for width, how in product((2, 3, 4, 8, 16, 32, 64), list(joinings)[:2]):
        total = partial(in_blocks, width, joinings[how])
        yield (
            f"The squares are summed in blocks of {width}. Each is added {how}",
            partial(since, 1, total),
        )
    for leaf in (1, 2, 4, 8, 16, 32, 128):
        cause = f"The squares are summed pairwise. A run of up to {leaf} is added in order"
        yield cause, partial(since, 1, partial(by_halves, leaf))
    for count in (1, 2, 3, 4, 8, 16, 32, 64, 128, 256):
        yield f"Features after the first {count} are left out", partial(_leading, count, 1)
    for width in (2, 4, 8):
        yield f"Features after the last block of {width} are left out", partial(_leading, 0, width)
        cause = f"Features after the last block of {width} are left out. A short row is kept whole"
        yield cause, partial(_whole_blocks, width)


def _leading(count: int, width: int, differences: Floats) -> Floats:
    return in_order(differences[: count or len(differences) // width * width] ** 2)


def _whole_blocks(width: int, differences: Floats) -> Floats:
    return _leading(len(differences) * (len(differences) < width), width, differences)


def _integers() -> Iterator[tuple[str, Reduction]]:
    def summed(bits: int, is_total: bool, differences: Floats) -> Floats:
        is_whole = (differences % 1 == 0).all(axis=0) & (abs(differences) < 2.0**62).all(axis=0)
        squares = differences.astype(np.int64) ** 2
        exact = wrapped(squares.sum(axis=0), bits) if is_total else in_order(wrapped(squares, bits))
        return np.where(is_whole, exact, in_order(differences**2))

    for bits, is_total in product((32, 64), (True, False)):
        what = "summed" if is_total else "squared"
        yield (
            f"Whole differences are {what} as {bits}-bit integers",
            partial(summed, bits, is_total),
        )


def _changes() -> Iterator[tuple[str, Callable[[float], float]]]:
    for how, rounding in ROUNDINGS.items():
        yield f"Distances are kept {how}.", rounding
    for what, change in _guards():
        yield f"The distance {what}.", change


def _guards() -> Iterator[tuple[str, Callable[[float], float]]]:
    def flushed(least: float, value: float) -> float:
        return value * (value >= least)

    for size, small in EPSILONS.items():
        yield f"is taken as 0 when it is small. That is {size}", partial(flushed, small)
        yield f"has a small number added. It is {size}", small.__add__
        yield f"has a least value above 0. It is {size}", partial(max, small)


def _reduced(reduction: Reduction, point: Floats, others: Floats, out: Floats) -> None:
    out[:] = reduction(gaps(point, others, out))


def _expanded(
    expansion: Callable[[Floats, Floats], Floats],
    floor: str,
    point: Floats,
    others: Floats,
    out: Floats,
) -> None:
    squares = expansion(point[:, None], others[:, : len(out)])
    out[:] = abs(squares) if floor == "made positive" else np.maximum(squares, 0.0)


def _changed(
    step: Callable[..., None],
    change: Callable[[float], float],
    point: Floats,
    others: Floats,
    out: Floats,
) -> None:
    step(point, others, out)
    out[:] = [change(value) for value in out.tolist()]
