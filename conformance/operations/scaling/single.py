"""In float32, how far a scaled value may be off."""

from conformance.operations.scaling.tolerance import tolerance_of
from conformance.protocol.case import Case, Tolerance
from conformance.protocol.single import (
    COARSER,
    EPSILON,
    LOOSEST,
    is_exact,
    largest_in,
    numbers_in,
    rounding,
)


def tolerance(case: Case) -> Tolerance | None:
    for column in map(numbers_in, map(list, zip(*case.request["samples"], strict=True))):
        # Whether a column counts as constant depends on the precision.
        spread = max(column, default=0) - min(column, default=0)
        if 0 < spread < 100 * EPSILON or not (spread or is_exact(column, 1, len(column))):
            return None
    slack = COARSER * tolerance_of(case.request).absolute * (1 + case.size / 100)
    is_telling = slack <= LOOSEST * (largest_in(case.expected) or 1)
    return Tolerance(rounding(case.size), slack) if is_telling else None
