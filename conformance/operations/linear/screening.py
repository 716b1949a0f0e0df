"""Whether scikit-learn's answer owes nothing to rounding, or to where its solver happened to stop."""

from sys import float_info
from typing import Any

import numpy as np

from conformance.operations import completed
from conformance.operations.linear import ELASTIC_NET, LOGISTIC, RIDGE, RIDGE_CV, TIGHT, TOLERANCES
from conformance.operations.linear.legality.objectives import Objective, objective_of
from conformance.operations.linear.legality.refitting import condition, training_objectives
from conformance.protocol.case import Request
from conformance.standalone.wire import arguments_of
from lodestar_ref import elastic_net, elastic_net_cv, logistic_regression, ridge, ridge_cv

MOST_SWEEPS = 2000
MARGIN = 1e-6
"""The runner-up's error must be worse by this share, or tie for a reason that rounding cannot touch."""


def is_robust(request: Request) -> bool:
    if any(request.get(name, value) != value for name, value in TIGHT.items()):
        return _converges_at_defaults(request)
    checks = {RIDGE: _ridge, ELASTIC_NET: _elastic_net, RIDGE_CV: _ridge_cv, LOGISTIC: _logistic}
    return checks.get(request["op"], _elastic_net_cv)(request)


def _converges_at_defaults(request: Request) -> bool:
    """The solver then stops by its `tol`, and so near an optimum that is itself robust."""
    problem = {name: value for name, value in request.items() if name not in TIGHT}
    if completed(problem) != request or np.abs(request["samples"]).max() > 30:
        return False
    if request["op"] == LOGISTIC and (request["C"] > 1 or len(request["y"]) < 10):
        return False  # So flat an objective lets the default solver stop farther off.
    unit = {"alpha": 1.0, "l1_ratio": 1.0}
    is_hard = request["op"] == ELASTIC_NET and condition(objective_of(request, unit)) > 300
    return not is_hard and is_robust(request | TIGHT)


def _is_well_posed(objective: Objective, coef: Any, intercept: float, slack: float) -> bool:
    """Rounding in the weights grows with the condition, and reaches the intercept through the means."""
    if objective.l2 == 0 and not objective.centred_samples.any(axis=0).all():
        return False
    reach = np.abs(objective.samples.mean(axis=0)).sum() * objective.fit_intercept
    error = float_info.epsilon * condition(objective) * (1 + np.abs(coef).max())
    return bool(error * max(1, reach / (1 + abs(intercept))) < slack / 20)


def _ridge(request: Request) -> bool:
    fit = ridge(**arguments_of(request))
    return _is_well_posed(objective_of(request, {}), *fit, TOLERANCES[RIDGE].absolute)


def _elastic_net(request: Request) -> bool:
    """Certified by its gap, and unmoved by other rounding and a tighter tolerance."""
    fields = arguments_of(request | {"max_iter": MOST_SWEEPS})
    fit, objective = elastic_net(**fields), objective_of(request, {})
    if fit.n_iter == MOST_SWEEPS or (objective.l1 == objective.l2 == 0):
        return False
    backwards: Any = {name: fields[name][::-1] for name in ("samples", "y")}
    again = elastic_net(**arguments_of(fields | backwards | {"tol": TIGHT["tol"] / 100}))
    both = [np.append(one.coef, one.intercept) for one in (fit, again)]
    slack = TOLERANCES[ELASTIC_NET].absolute / 10
    is_certified = objective.gap(fit._asdict()) <= objective.allowance / 10
    return is_certified and np.allclose(both[0], both[1], rtol=slack, atol=slack)


def _ridge_cv(request: Request) -> bool:
    choice = ridge_cv(**arguments_of(request))
    errors = np.sort([np.square(misses).mean() for misses in choice.misses])
    is_clear = errors[-1] == 0 or (errors[1:] > errors[0] * (1 + MARGIN) + 1e-20).all()
    weakest = objective_of(request, {"alpha": min(request["alphas"])})
    # Leaving one out divides by a difference, which costs digits that a single fit keeps.
    slack = TOLERANCES[RIDGE_CV].absolute / 10
    is_cancelling = np.square(weakest.centred_samples).sum(axis=1).max() > 1e4 * weakest.l2
    is_sound = _is_well_posed(weakest, choice.coef, choice.intercept, slack)
    return bool(is_clear and is_sound and not (is_cancelling and len(weakest.y) < 8))


def _elastic_net_cv(request: Request) -> bool:
    ratios = np.ravel(request["l1_ratio"])
    unit = {"alpha": 1.0, "l1_ratio": 1.0}
    if max(map(condition, training_objectives(request, unit))) > 300:
        return False
    choice = elastic_net_cv(**arguments_of(request))
    grids = np.broadcast_to(choice.alphas, (len(ratios), choice.alphas.shape[-1]))
    errors = choice.mse_path.reshape(*grids.shape, -1).mean(axis=-1)
    close = errors <= errors.min() * (1 + MARGIN) + 1e-20
    # Penalties tie exactly where each leaves every weight of every fold at zero.
    weakest_l1 = (grids * ratios[:, None])[close].min() * (1 - MARGIN)
    if close.sum() > 1 and not all(
        np.abs((fold.y - fold.y.mean() * fold.fit_intercept) @ fold.centred_samples).max()
        <= weakest_l1 * fold.l1
        for fold in training_objectives(request, unit)
    ):
        return False
    if choice.alphas.min() < 1e-6 and len(set(request["y"])) > 1:
        return False
    refit = {name: request[name] for name in ("samples", "y", "fit_intercept", *TIGHT)}
    return _elastic_net(
        refit | {"op": ELASTIC_NET, "alpha": choice.alpha, "l1_ratio": choice.l1_ratio}
    )


def _logistic(request: Request) -> bool:
    """scikit-learn's Newton-CG stalls, short of the optimum, on data that is large or far off centre."""
    if not 0 < float(request["C"]) <= 100 or np.abs(request["samples"]).max() > 30:
        return False
    fit = logistic_regression(**arguments_of(request | {"max_iter": 100}))
    return fit.n_iter < 100
