"""What float32 can hold, for a port that computes in single precision."""

from array import array
from collections.abc import Iterable
from math import frexp, ldexp
from typing import Any

from conformance.protocol.case import Case, Tolerance
from conformance.protocol.comparison import leaves

EPSILON = 2.0**-23
COARSER = 2.0**29
"""How much more a float32 rounds than a double."""
LOOSEST = 1e-2
"""A case that needs more, as a share of its values, would let mistakes through, and is left out."""


def rounded(value: float) -> float:
    return array("f", [value])[0]


def numbers_in(value: Any) -> list[float]:
    """The finite ones, at any depth."""
    return [leaf for leaf in leaves(value) if type(leaf) in (int, float)]


def largest_in(value: Any) -> float:
    return max(map(abs, numbers_in(value)), default=0.0)


def is_exact(values: Iterable[float], power: int, terms: int) -> bool:
    """Whether float32 never rounds when `terms` products of `power` values are summed."""
    distinct = set(values)
    top = frexp(max(map(abs, distinct), default=0))[1]
    bits = (24 - terms.bit_length()) // power
    return all(ldexp(value, bits - top) % 1 == 0 for value in distinct)


def rounding(terms: int) -> float:
    """The relative error of a few formulas around a running sum, with room to spare."""
    return EPSILON * (64 + terms / 4)


def within(share: float, scale: float = 1.0) -> Tolerance | None:
    """That share of a value plus `scale`, or None if it is too loose to tell anything."""
    return Tolerance(share, share * scale) if share <= LOOSEST else None


def usual_tolerance(case: Case) -> Tolerance | None:
    """For an operation that magnifies no rounding, and decides nothing by it."""
    return within(rounding(case.size), min(largest_in(case.expected), 1.0))
