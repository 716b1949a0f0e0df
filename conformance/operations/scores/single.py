"""In float32, how far a score may be off."""

from math import log

from conformance.protocol.case import Case, Tolerance
from conformance.protocol.single import EPSILON, is_exact, numbers_in, rounding, within


def tolerance(case: Case) -> Tolerance | None:
    request, n = case.request, max(case.size, 2)
    if "samples" in request:
        samples = request["samples"]
        if not is_exact(numbers_in(samples), 2, 4 * len(samples[0])):
            return None  # An expanded square would cancel.
        loses_digits = (
            request.get("metric") in ("cosine", "correlation") or "davies" in request["op"]
        )
        return within(rounding(n) * (16 if loses_digits else 1))
    if request["op"] == "adjusted_mutual_info_score":  # It subtracts logarithms of factorials.
        return within(rounding(n) + 4 * EPSILON * n * log(n))
    return within(rounding(n))
