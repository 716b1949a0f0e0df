"""Arithmetic as other languages and processors do it."""

from collections.abc import Callable
from fractions import Fraction
from math import fsum, isfinite

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints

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


def in_blocks(width: int, block_sum: Callable[[Floats], Floats], terms: Floats) -> Floats:
    """As an unrolled loop sums: each whole block on its own, and then the rest."""
    whole = len(terms) - len(terms) % width
    blocks = [block_sum(terms[start : start + width]) for start in range(0, whole, width)]
    return in_order(np.vstack([*blocks, terms[whole:]]))


def by_halves(longest_run: int, terms: Floats) -> Floats:
    if len(terms) <= longest_run:
        return in_order(terms)
    half = len(terms) // 2
    return by_halves(longest_run, terms[:half]) + by_halves(longest_run, terms[half:])


def compensated(terms: Floats, last_error: int = 0) -> Floats:
    """Kahan's sum. Some libraries take the last error off the result, and some add it."""
    total = error = np.zeros(terms.shape[1])
    for term in terms:
        term = term - error
        total, error = total + term, (total + term - total) - term
    return total + last_error * error if last_error else total


def wrapped(whole: Ints, bits: int) -> Floats:
    """As a signed integer of so many bits holds them."""
    return whole.astype(f"int{bits}").astype(np.float64)
