"""Any solver is legal if its objective is as low as the golden one's. See docs/spec-linear.md."""

from dataclasses import replace
from math import isfinite, sqrt

import numpy as np

from conformance.operations.linear import ELASTIC_NET_CV, LOGISTIC, TOLERANCES
from conformance.operations.linear.legality.objectives import ITERATED, doubles, objective_of
from conformance.operations.linear.legality.refitting import (
    condition,
    optimum,
    training_objectives,
    validation_error,
)
from conformance.protocol.case import Answer, Case, Tolerance
from conformance.protocol.comparison import Mismatch, leaves, mismatches
from conformance.protocol.verdicts import UndecidedError

TIE = 1e-9
"""Two cross-validated errors within this share of each other tie."""
SINGULAR = 1e12
WELL_POSED = 300
IN_FLOAT32 = 1e-6
"""How far above the golden objective a port in single precision may be, as a share of its scale."""


def tolerance_of(case: Case) -> Tolerance:
    return case.tolerance or TOLERANCES[case.request["op"]]


def beyond_tolerance(case: Case, answer: Answer, *fields: str) -> Mismatch | None:
    """The first difference in those of the fields that the operation has."""
    golden = {name: _doubled(case.expected[name]) for name in fields if name in case.expected}
    return next((m for m in mismatches(answer, golden) if not m.within(tolerance_of(case))), None)


def _doubled(value: object) -> object:
    """A fixture may write 1.0 as 1."""
    if isinstance(value, list):
        return [_doubled(item) for item in value]
    return float(value) if isinstance(value, int) else value


def unreadable(case: Case, answer: Answer) -> str | None:
    """Why the objective cannot be evaluated at an answer."""
    for found in mismatches(answer, case.expected):
        if isinstance(found.got, list) or isinstance(found.expected, list):
            return str(found)
    for name, value in answer.items():
        if name != "classes" and not all(isfinite(float(leaf)) for leaf in leaves(value)):
            return f"{name} holds NaN or infinity"
    return None


def in_golden_order(case: Case, answer: Answer) -> Answer:
    """The grid falling, the classes rising, and a multinomial model's intercepts summing to 0."""
    if "alphas" in answer:
        return answer | {"alphas": np.flip(np.sort(answer["alphas"]), -1).tolist()}
    if "classes" not in answer or sorted(answer["classes"]) != case.expected["classes"]:
        return answer
    order = np.argsort(answer["classes"])
    coef, intercept = doubles(answer["coef"]), doubles(answer["intercept"])
    if len(order) == 2:
        sign = order[1] - order[0]
        coef, intercept = sign * coef, sign * intercept
    else:
        coef, intercept = coef[order], intercept[order]
        intercept -= intercept.mean() * case.request["fit_intercept"]
    classes = case.expected["classes"]
    return {"classes": classes, "coef": coef.tolist(), "intercept": intercept.tolist()}


def _equivalence(case: Case, answer: Answer) -> str | None:
    if unreadable(case, answer):
        return None
    if beyond_tolerance(case, in_golden_order(case, answer), *case.expected):
        return None
    if "alphas" in answer:
        return "the same grid in another order"
    return "the same model, with its classes in another order or its intercepts all shifted"


def fault(case: Case, answer: Answer) -> str | None:
    if why := unreadable(case, answer):
        return why
    with np.errstate(all="ignore"):
        answer = in_golden_order(case, answer)
        fixed = () if case.request["fit_intercept"] else ("intercept",)
        if found := beyond_tolerance(case, answer, "classes", "alphas", *fixed):
            return str(found)
        chosen, best = _nearest_candidate(case, answer), case.expected
        if other := beyond_tolerance(case, answer, "alpha", "l1_ratio"):
            if chosen is None:
                return f"{other}, and is not one of those to try"
            if why := _worse_choice(case, chosen):
                return f"{other}: {why}"
            best = chosen | optimum(objective_of(case.request, chosen))
        if found := beyond_tolerance(case, answer, "best_score"):
            return str(found)
        # A stray intercept within the tolerance must not buy a lower objective.
        return _higher_objective(case, answer | {name: best[name] for name in fixed}, best)


def _higher_objective(case: Case, answer: Answer, best: Answer) -> str | None:
    objective = objective_of(case.request, best)
    if case.precision == "single":
        objective = replace(objective, share=max(objective.share, IN_FLOAT32))
    excess = objective.excess(answer, best)
    if excess <= objective.allowance:
        return None
    first = beyond_tolerance(case, answer, "coef", "intercept")
    return f"the objective is {excess:.2g} too high, where {objective.allowance:.2g} is allowed: {first}"


def candidates(case: Case) -> list[Answer]:
    """The penalties to choose from, in the order in which the first best one wins."""
    if "alphas" not in case.request:
        return []
    if "l1_ratio" not in case.request:
        return [{"alpha": alpha} for alpha in case.request["alphas"]]
    ratios, grids = np.ravel(case.request["l1_ratio"]), doubles(case.expected["alphas"])
    by_ratio = zip(ratios, np.broadcast_to(grids, (len(ratios), grids.shape[-1])), strict=True)
    return [{"alpha": alpha, "l1_ratio": ratio} for ratio, grid in by_ratio for alpha in grid]


def _nearest_candidate(case: Case, answer: Answer) -> Answer | None:
    allows = tolerance_of(case).allows
    return next((c for c in candidates(case) if all(allows(answer[n], c[n]) for n in c)), None)


def _worse_choice(case: Case, chosen: Answer) -> str | None:
    request = case.request
    mine, least = (validation_error(request, one) for one in (chosen, case.expected))
    if mine <= least * (1 + TIE) + 1e-12 * objective_of(request, chosen).allowance:
        return None
    if request.get("tol", 0) > (IN_FLOAT32 if case.precision == "single" else ITERATED):
        # Where the solver stops can change the choice, by more the worse the folds are conditioned.
        if mine <= least * (1 + sqrt(request["tol"])):
            return None
        if max(map(condition, training_objectives(request, chosen))) > WELL_POSED:
            raise UndecidedError("at this tol, where the solver stops can change the choice")
    for one in (chosen, case.expected):
        if max(map(condition, training_objectives(request, one))) > SINGULAR:
            raise UndecidedError("a fold may have several optima, each with its own error")
    return f"its cross-validated error is {mine:.10g}, and the least is {least:.10g}"


EQUIVALENCES = dict.fromkeys((ELASTIC_NET_CV, LOGISTIC), _equivalence)
FAULTS = dict.fromkeys(TOLERANCES, fault)
