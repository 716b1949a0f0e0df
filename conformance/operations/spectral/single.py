"""In float32, which embeddings keep their clusters."""

from conformance.operations.spectral.screening import is_robust, spectrum_of
from conformance.protocol.case import Case, Tolerance
from conformance.protocol.single import usual_tolerance

GAP, NUDGE = 1e-3, 1e-3
"""Rounding moves an eigenvector by about 1e-7 over the gap."""
FAINTEST = 1e-15
"""Below this root of a degree, a sample's affinities underflow."""


def tolerance(case: Case) -> Tolerance | None:
    if spectrum_of(case.request).roots.min() < FAINTEST:
        return None
    return usual_tolerance(case) if is_robust(case.request, seeds=0, gap=GAP, nudge=NUDGE) else None
