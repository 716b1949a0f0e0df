"""Which requests have one answer in scikit-learn, and few enough legal ones to list them all."""

from typing import NamedTuple

from conformance.operations.k_means.legality import legal_outcomes
from conformance.operations.k_means.reference import lacks_a_seed
from conformance.operations.k_means.ties import DOUBLES, Arithmetic, TieFinder
from conformance.operations.k_means.trace import Call, trace_of
from conformance.protocol.case import Request
from conformance.protocol.verdicts import UndecidedError

BUDGET = 150
"""Far below what grading may spend, so that it decides every answer."""


class Screened(NamedTuple):
    trace: list[Call]
    ties: list[str]
    """What the exact ties are between."""


def screened(request: Request, arithmetic: Arithmetic = DOUBLES) -> Screened | None:
    """None for a request that is refused or not robust."""
    if lacks_a_seed(request) or min(request.get("sample_weight") or [0]) < 0:
        return None
    try:
        trace, ties = trace_of(request), set()
        for tie in TieFinder(request, arithmetic).ties(trace):
            if not tie.exact:
                return None
            ties.add(tie.between)
        if ties:
            list(legal_outcomes(request, BUDGET))
    except (ValueError, UndecidedError):
        return None
    return Screened(trace, sorted(ties))


def is_robust(request: Request) -> bool:
    return screened(request) is not None
