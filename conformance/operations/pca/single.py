"""In float32, how far rounding can move the components."""

from conformance.operations.pca.screening import rounding_error
from conformance.protocol.case import Case, Tolerance
from conformance.protocol.single import COARSER, rounding, within

SAFETY = 8


def tolerance(case: Case) -> Tolerance | None:
    error = rounding_error(case.request)
    return None if error is None else within(rounding(case.size) + SAFETY * COARSER * error)
