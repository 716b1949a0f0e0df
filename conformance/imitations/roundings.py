"""The ways in which programs lose digits, allow for noise, and stand in for infinity.

Each key is a phrase for a mistake's cause. What follows a full stop is a detail, left out of its name.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from functools import partial

import numpy as np

Rounding = Callable[[float], float]

CAPS = {
    "the largest 32-bit integer": 2.0**31 - 1,
    "the largest 64-bit integer": 2.0**63,
    "the largest unsigned 32-bit integer": 2.0**32 - 1,
    "the largest unsigned 64-bit integer": 2.0**64,
    "the largest safe integer": 2.0**53 - 1,
    "the largest float": float(np.finfo(np.float32).max),
    **{f"1e{k}": float(f"1e{k}") for k in (6, 9, 10, 12, 15, 18, 20, 30, 38, 99, 100)},
    **{"9" * k: 10.0**k - 1 for k in (4, 5, 6, 9)},
}
EPSILONS = {
    **{f"about 1e-{k}": float(f"1e-{k}") for k in (12, 9, 10, 6, 8, 15, 14, 13, 11, 7, 5, 4, 3)},
    "about a double's epsilon": sys.float_info.epsilon,
    "about a float's epsilon": 2.0**-23,
}


def as_text(value: float) -> str:
    return repr(value).removesuffix(".0")


def _tolerances() -> Iterator[tuple[str, Rounding]]:
    for name, size in EPSILONS.items():
        yield name, partial(lambda size, value: size, size)
    for name, size in EPSILONS.items():
        yield f"{name} of the value", partial(lambda size, value: size * abs(value), size)


def _roundings(decimals: Sequence[int], digits: Sequence[int]) -> Iterator[tuple[str, Rounding]]:
    def scaled(whole: Callable[[float], float], k: int, value: float) -> float:
        return float(whole(value * 10.0**k)) / 10.0**k

    def half_up(value: float) -> float:
        return float(np.floor(value + 0.5)) if abs(value) < 2.0**52 else value

    def through_long(whole: Callable[[float], float], value: float) -> float:
        return min(max(whole(value), -(2.0**63)), 2.0**63)

    def formatted(form: str, value: float) -> float:
        return float(format(value, form))

    def with_halves_up(k: int, value: float) -> float:
        return float(Context(k, ROUND_HALF_UP).create_decimal_from_float(value))

    def from_shortest(form: str, value: float) -> float:
        with localcontext(rounding=ROUND_HALF_UP):
            return float(format(Decimal(repr(value)), form))

    yield "in single precision", lambda value: float(np.float32(value))
    yield "in half precision", lambda value: float(np.float16(value))
    yield "as integers", partial(scaled, np.trunc, 0)
    yield "as integers. They are rounded", partial(scaled, half_up, 0)
    yield "as integers. They are rounded up", partial(scaled, np.ceil, 0)
    yield "as integers. They have 32 bits", lambda value: min(float(np.trunc(value)), 2.0**31 - 1)
    for k in decimals:
        yield f"to {k} decimals", partial(formatted, f".{k}f")
        yield f"to {k} decimals. They are scaled and rounded", partial(scaled, half_up, k)
        yield (
            f"to {k} decimals. They pass through a 64-bit integer",
            partial(scaled, partial(through_long, half_up), k),
        )
        yield (
            f"to {k} decimals. They are cast to a 64-bit integer",
            partial(scaled, partial(through_long, np.trunc), k),
        )
        yield f"to {k} decimals. The rest is cut off", partial(scaled, np.trunc, k)
        yield f"to {k} decimals. Their shortest form is rounded", partial(from_shortest, f".{k}f")
    for k in digits:
        yield f"to {k} digits", partial(formatted, f".{k}g")
        yield f"to {k} digits. Halves go up", partial(with_halves_up, k)
        yield f"to {k} digits. Their shortest form is rounded", partial(from_shortest, f".{k}g")


TOLERANCES = dict(_tolerances())
"""Each gives what is allowed beside a value."""
ROUNDINGS = dict(_roundings((12, 9, 10, 6, 8, 15, 14, 4, 3, 2), (15, 12, 14, 10, 6)))
"""Those that people choose within a computation."""
WRITINGS = dict(_roundings(range(1, 21), range(1, 17)))
