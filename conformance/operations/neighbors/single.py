"""In float32, which cases keep the order of their distances."""

from conformance.protocol.case import Case, Tolerance
from conformance.protocol.distances import POWERS
from conformance.protocol.single import is_exact, numbers_in, rounding, within


def tolerance(case: Case) -> Tolerance | None:
    samples, metric = case.request["samples"], case.request["metric"]
    # A difference takes one more bit, and a root must tell neighbouring squares apart.
    exact = is_exact(numbers_in(samples), 2 if POWERS.get(metric) == 2 else 1, 16 * len(samples[0]))
    return (
        within(rounding(0), 0.0)
        if metric == "precomputed" or (metric in POWERS and exact)
        else None
    )
