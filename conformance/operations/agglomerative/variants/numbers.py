"""The right heights, written with any number of digits."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from conformance.imitations.roundings import CAPS, EPSILONS, WRITINGS
from conformance.operations.agglomerative.mistakes.printing import ALL_DIGITS, with_heights
from conformance.protocol.mistake import Mistake, Variety, printed

variant = Variety("printing", ALL_DIGITS)


def variants() -> Iterator[Mistake]:
    for how, write in _writers():
        yield variant(printed, partial(with_heights, write=write), f"Heights are {how}.")


def _writers() -> Iterator[tuple[str, Callable[[float], float | str]]]:
    def flushed(least: float, height: float) -> float:
        return height * (height >= least)

    def snapped(within: float, height: float) -> float:
        return round(height) if abs(height - round(height)) < within else height

    def shortened(length: int, height: float) -> float:
        digits, e, exponent = repr(height).partition("e")
        return float(digits[:length] + e + exponent)

    yield from ((f"printed {how}", write) for how, write in WRITINGS.items())
    yield "printed in single precision. They have its fewest digits", lambda h: str(np.float32(h))
    yield "printed without their exponents", lambda h: repr(h).partition("e")[0]
    yield "printed without the sign of their exponents", lambda h: repr(h).replace("e-", "e")
    for how, cap in CAPS.items():
        yield f"printed through an integer that overflows. It stops at {how}", partial(min, cap)
    for size, small in EPSILONS.items():
        yield f"printed as 0 when they are small. That is {size}", partial(flushed, small)
        yield f"printed as whole when they nearly are. That is by {size}", partial(snapped, small)
    for length in range(6, 19):
        yield f"cut to {length} characters", partial(shortened, length)
