"""The stage at which an answer departs, told from the conditions that an optimum must meet."""

import numpy as np

from conformance.operations.linear import FAMILY
from conformance.operations.linear.legality import beyond_tolerance, in_golden_order, unreadable
from conformance.operations.linear.legality.objectives import Objective, doubles, objective_of
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import typed

NEARLY = 1e-4
"""A solver with scikit-learn's default tolerance ends within this share of the objective's scale."""


def as_typed(case: Case, reply: Answer) -> Answer:
    operation = next(one for one in FAMILY.operations if one.name == case.request["op"])
    return typed(reply, operation.answer_type)


@np.errstate(all="ignore")
def locate(case: Case, reply: Answer) -> str:
    answer = as_typed(case, reply)
    for stage, fields in (
        ("classes", ["classes"]),
        ("grid", ["alphas"]),
        ("choice", ["alpha", "l1_ratio", "best_score"]),
    ):
        if beyond_tolerance(case, answer, *fields):
            return stage
    if unreadable(case, answer):
        is_reshaped = "classes" in answer and len(answer["coef"]) != len(case.expected["coef"])
        return "classes" if is_reshaped else "descent"
    objective = objective_of(case.request, case.expected)
    if not beyond_tolerance(case, answer, "coef"):
        return "intercept"
    if not objective.fit_intercept and beyond_tolerance(case, answer, "intercept"):
        return "intercept"
    excess = objective.excess(in_golden_order(case, answer), case.expected)
    if excess <= objective.allowance:
        return "descent"
    if factors := penalty_factors(objective, answer):
        if is_off_centre(objective, answer, 1e-6):
            return "intercept"
        # With the right penalties on the weights in use, the solver left others at 0 wrongly.
        return "descent" if np.allclose([*factors.values()], 1) else "objective"
    if is_off_centre(objective, answer, 1e-3):
        return "intercept"
    return "descent" if excess <= NEARLY * objective.scale else "objective"


def is_off_centre(objective: Objective, answer: Answer, share: float) -> bool:
    """With a free intercept, the residuals sum to 0 whatever the weights are."""
    mean = np.abs(objective.residuals(answer).mean(axis=0)).max()
    return objective.fit_intercept and mean > share * np.sqrt(objective.scale / len(objective.y))


def penalty_factors(objective: Objective, answer: Answer) -> dict[str, float] | None:
    """By how much each penalty must be multiplied to make these weights the optimum, if any will do."""
    coef, pulls = doubles(answer["coef"]).ravel(), objective.pulls(answer).ravel()
    used = np.abs(coef) > 1e-9
    terms = {"L1": objective.l1 * np.sign(coef[used]), "L2": objective.l2 * coef[used]}
    terms = {name: term for name, term in terms.items() if term.any()}
    # With no more weights than penalties, some factors fit anything.
    if not terms or used.sum() <= len(terms) or not np.isfinite([*pulls, *coef**2]).all():
        return None
    table = np.column_stack([*terms.values()])
    factors = np.linalg.lstsq(table, pulls[used], rcond=None)[0]
    if np.abs(table @ factors - pulls[used]).max() > 1e-6 * np.abs(pulls[used]).max():
        return None
    return dict(zip(terms, factors.tolist(), strict=True))
