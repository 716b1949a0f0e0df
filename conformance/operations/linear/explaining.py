"""Why the golden answer is the optimum, and what another answer is the optimum of."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from conformance.operations.linear import LOGISTIC, RIDGE_CV
from conformance.operations.linear.legality import beyond_tolerance, candidates, unreadable
from conformance.operations.linear.legality.objectives import Objective, doubles, objective_of
from conformance.operations.linear.locating import as_typed, is_off_centre, locate, penalty_factors
from conformance.protocol.case import Answer, Case
from conformance.standalone.wire import arguments_of
from lodestar_ref import elastic_net_cv, ridge_cv

NEIGHBOURS = 4
"""How many penalties are shown on each side of the chosen one."""
MOST_WEIGHTS = 20


def steps(case: Case) -> Iterator[str]:
    yield from _errors(case, case.expected)
    objective = objective_of(case.request, case.expected)
    loss = "the summed log loss" if case.request["op"] == LOGISTIC else "|y - Xw - b|^2 / 2"
    yield ""
    yield f"The fit minimises P = {loss} + {objective.l1:.6g} |w|_1 + {objective.l2:.6g} |w|^2 / 2."
    yield from _balance(objective, case.expected)


def difference(case: Case, reply: Answer) -> Iterator[str]:
    answer = as_typed(case, reply)
    first = beyond_tolerance(case, answer, "classes", "alphas", "alpha", "l1_ratio", *case.expected)
    if first is None:
        return
    stage = locate(case, reply)
    yield from ["", f"It departs at the stage `{stage}`: {first}."]
    if stage in ("classes", "grid") or unreadable(case, answer):
        return
    if stage == "choice":
        yield from _errors(case, answer)
        return
    objective = objective_of(case.request, case.expected)
    with np.errstate(all="ignore"):
        lines = [*_verdicts(objective, answer, case.expected), *_balance(objective, answer)]
    yield from lines


def _verdicts(objective: Objective, answer: Answer, golden: Answer) -> Iterator[str]:
    excess = objective.excess(answer, golden)
    yield f"Its objective less the golden one is {excess:.3g}; {objective.allowance:.3g} is allowed."
    if is_off_centre(objective, answer, 1e-6):
        yield "Its residuals do not sum to 0, as they must when no penalty touches the intercept."
    elif excess > objective.allowance and (factors := penalty_factors(objective, answer)):
        scaled = " and ".join(f"the {name} penalty times {by:.4g}" for name, by in factors.items())
        yield f"Its weights balance {scaled}."


def _balance(objective: Objective, answer: Answer) -> Iterator[str]:
    coef, pulls = doubles(answer["coef"]), objective.pulls(answer)
    yield "At the optimum, the loss pulls each weight as hard as the penalty holds it back:"
    yield _row("", "weight", "pull", "penalty")
    for place in [*np.ndindex(coef.shape)][:MOST_WEIGHTS]:
        weight = coef[place]
        held = objective.l1 * np.sign(weight) + objective.l2 * weight
        name = "coef" + "".join(f"[{index}]" for index in place)
        yield _row(name, weight, pulls[place], held if weight else f"up to {objective.l1:.6g}")


def _errors(case: Case, answer: Answer) -> Iterator[str]:
    """The cross-validated errors around the golden choice and the answer's."""
    tried = candidates(case)
    if not tried:
        return
    fields = arguments_of(case.request)
    if case.request["op"] == RIDGE_CV:
        errors = np.square(ridge_cv(**fields).misses).mean(axis=1)
    else:
        errors = elastic_net_cv(**fields).mse_path.reshape(len(tried), -1).mean(axis=1)
    golden, own = (
        min(range(len(tried)), key=lambda i: sum(abs(v - one[n]) for n, v in tried[i].items()))
        for one in (case.expected, answer)
    )
    yield from ["", "The first least error wins:", _row(*tried[0], "error")]
    for i, penalty in enumerate(tried):
        if abs(i - golden) <= NEIGHBOURS or i == own:
            mark = "  <- chosen" if i == golden else "  <- the port's" if i == own else ""
            yield _row(*penalty.values(), errors[i]) + mark


def _row(*cells: Any) -> str:
    return "".join(f"{cell:>18}" if isinstance(cell, str) else f"{cell:>18.10g}" for cell in cells)
