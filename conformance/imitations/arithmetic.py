"""Arithmetic as other languages and processors do it."""

from fractions import Fraction
from math import fsum, isfinite

import numpy as np

from lodestar_ref.common.arrays import Floats

_SPLITTER = 2.0**27 + 1


def fma(a: float, b: float, c: float) -> float:
    """a * b + c with one rounding. Products of half-length parts are exact, and so is `fsum`."""
    a, b = float(a), float(b)
    if not (a and b and isfinite(a * b + c)):
        return a * b + c
    if not 1e-270 < abs(a * b) < 1e290:  # The parts would underflow or overflow.
        return float(Fraction(a) * Fraction(b) + Fraction(c))
    a_high, b_high = _SPLITTER * a - (_SPLITTER * a - a), _SPLITTER * b - (_SPLITTER * b - b)
    a_low, b_low = a - a_high, b - b_high
    return fsum((a_high * b_high, a_high * b_low, a_low * b_high, a_low * b_low, c))


def single_precision(values: Floats) -> Floats:
    return values.astype(np.float32).astype(np.float64)


def gaps(point: Floats, others: Floats, out: Floats) -> Floats:
    """For a metric's arguments: by feature and by other sample, the difference."""
    return point[:, None] - others[:, : len(out)]


def in_order(terms: Floats) -> Floats:
    """The sum of the rows, first to last."""
    return terms.cumsum(axis=0)[-1] if len(terms) else np.zeros(terms.shape[1])


def in_lanes(terms: Floats, width: int) -> Floats:
    """As vector code sums: whole blocks lane by lane, neighbouring lanes together, then the rest."""
    whole = len(terms) - len(terms) % width
    lanes = [in_order(terms[lane:whole:width]) for lane in range(width)]
    while len(lanes) > 1:
        lanes = [a + b for a, b in zip(lanes[::2], lanes[1::2], strict=True)]
    return in_order(np.vstack([lanes[0], terms[whole:]]))
