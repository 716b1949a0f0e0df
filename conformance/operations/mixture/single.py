"""In float32, how far rounding can move a fit, and whether it decides a stop or a label."""

from conformance.operations.k_means.single import is_resolved
from conformance.operations.mixture.screening import error_and_margin, start_of
from conformance.protocol.case import Case, Tolerance
from conformance.protocol.single import COARSER, rounding, within

SAFETY = 8


def tolerance(case: Case) -> Tolerance | None:
    request = case.request
    found, start = error_and_margin(request), start_of(request)
    if found is None or (start and not is_resolved(start)):
        return None
    error, margin = COARSER * found[0], found[1]
    return within(rounding(case.size) + SAFETY * error) if margin > error else None
