"""In float32, how far rounding can move the weights, and whether it decides a choice of penalty."""

import numpy as np

from conformance.operations.linear import LOGISTIC, RIDGE_CV, TIGHT
from conformance.operations.linear.legality import candidates
from conformance.operations.linear.legality.objectives import doubles, objective_of
from conformance.operations.linear.legality.refitting import condition, validation_error
from conformance.protocol.case import Case, Request, Tolerance
from conformance.protocol.single import EPSILON, rounding, within
from conformance.protocol.verdicts import UndecidedError

SAFETY = 8
BY_LINE_SEARCH = 5e-3
"""A solver that compares losses finds their minimum only to about the root of their rounding."""
REACHABLE = {"tol": 1e-6, "max_iter": 5000}
"""Asked for more, a solver in float32 never stops, and its running residuals drift."""


def reachable(request: Request) -> Request:
    return request | REACHABLE if all(request.get(k) == v for k, v in TIGHT.items()) else request


def tolerance(case: Case) -> Tolerance | None:
    request, golden = case.request, case.expected
    objective = objective_of(request, golden)
    columns = np.column_stack([objective.samples, objective.y])
    spreads = columns.std(axis=0)
    # Centring cancels an offset, but not its rounding.
    offset = (np.abs(columns).max(axis=0)[spreads > 0] / spreads[spreads > 0]).max(initial=0)
    step = SAFETY * (EPSILON + request.get("tol", 0) * (request["op"] != LOGISTIC))
    error = (step * condition(objective) + SAFETY * EPSILON * offset) * (
        1 + np.abs(doubles(golden["coef"])).max()
    )
    # The weights' error reaches the intercept through the means.
    reach = np.abs(objective.samples.mean(axis=0)).sum() * objective.fit_intercept
    error *= max(1, reach / (1 + np.abs(doubles(golden["intercept"])).min()))
    if request["op"] == RIDGE_CV:  # Leaving one out divides by a difference.
        leverage = np.square(objective.centred_samples).sum(axis=1).max() / min(request["alphas"])
        error = max(error, SAFETY * EPSILON * leverage)
    share = float(rounding(case.size) + error + BY_LINE_SEARCH * (request["op"] == LOGISTIC))
    found = within(share)
    return found if found and _choice_is_clear(case, found) else None


def _choice_is_clear(case: Case, tolerance: Tolerance) -> bool:
    if not (listed := candidates(case)):
        return True
    try:
        best, *others = sorted(validation_error(case.request, one) for one in listed)
    except UndecidedError:
        return False
    return all(other - best > tolerance.relative * best for other in others[:1])
