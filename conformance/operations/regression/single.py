"""In float32, how far an offset magnifies the rounding of a score."""

from statistics import pstdev

from conformance.operations.regression import ERRORS
from conformance.operations.regression.screening import outputs_of
from conformance.protocol.case import Case, Tolerance
from conformance.protocol.single import EPSILON, is_exact, largest_in, rounding, within


def tolerance(case: Case) -> Tolerance | None:
    if case.request["op"] in ERRORS:
        return within(rounding(case.size), 0.0)
    gain = 0.0
    for true, predicted, weights in outputs_of(case.request):
        if spread := pstdev(true):
            gain = max(gain, largest_in([true, predicted]) / spread)
        elif not is_exact([*true, *predicted, *weights], 2, len(true)):
            return (
                None  # Whether a constant has a variance of 0 is left to the rounding of its mean.
            )
    return within(rounding(case.size) + 4 * EPSILON * gain)
