"""How far a scaled value may be off, which depends on how much the data magnifies rounding."""

from statistics import pstdev
from sys import float_info

from conformance.protocol.case import Request, Tolerance

ROUNDINGS = 8
"""How many roundings of a column's largest value the result may be off by, once scaled."""


def tolerance_of(request: Request) -> Tolerance:
    """A large offset magnifies rounding, by the offset over the column's spread."""
    others = request.get("transform") or request.get("inverse_transform") or []
    reach = max(map(abs, request.get("feature_range", [1])))
    gain = 1.0
    for f, column in enumerate(zip(*request["samples"], strict=True)):
        fitted = [value for value in column if value != "NaN"] or [0]
        largest = max(map(abs, fitted))
        other = max((abs(row[f]) for row in others if row[f] != "NaN"), default=0)
        if "inverse_transform" in request:
            gain = max(gain, 4 * (largest + 1) * (other + reach))
        elif request.get("with_std", True):
            gain = max(gain, max(largest, other) * reach / (pstdev(fitted) or 1))
        else:
            gain = max(gain, largest, other)
    return Tolerance(relative=0.0, absolute=float(f"{ROUNDINGS * float_info.epsilon * gain:.1g}"))
