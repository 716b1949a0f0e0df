"""Fits and cross-validated errors by other methods than the reference's, to judge another choice."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from conformance.operations.linear import RIDGE_CV
from conformance.operations.linear.legality.objectives import Array, Objective, objective_of
from conformance.protocol.case import Answer, Request
from conformance.protocol.verdicts import UndecidedError

MOST_STEPS = 20_000
MOST_LEFT_OUT = 2000


def optimum(objective: Objective) -> Answer:
    samples, y = objective.centred_samples, objective.y
    level = y.mean() * objective.fit_intercept
    curvature = samples.T @ samples + objective.l2 * np.eye(samples.shape[1])
    pulls = (y - level) @ samples
    if objective.l1 == 0:
        coef = np.linalg.pinv(curvature) @ pulls
    else:
        coef = _accelerated_gradient(curvature, pulls, objective.l1)
    intercept = level - objective.samples.mean(axis=0) @ coef * objective.fit_intercept
    return {"coef": coef, "intercept": intercept}


def _accelerated_gradient(curvature: Array, pulls: Array, l1: float) -> Array:
    """Proximal steps with momentum, which is dropped whenever it points uphill."""
    coef = ahead = np.zeros(len(pulls))
    if np.abs(pulls).max() <= l1:
        return coef
    rate, run = 1 / np.linalg.norm(curvature, 2), 0
    for _ in range(MOST_STEPS):
        moved = ahead + rate * (pulls - curvature @ ahead)
        new = moved - moved.clip(-rate * l1, rate * l1)
        if np.abs(new - ahead).max() <= 1e-15 * np.abs(moved).max():
            return np.asarray(new)
        run = 0 if (ahead - new) @ (new - coef) > 0 else run + 1
        coef, ahead = new, new + run / (run + 3) * (new - coef)
    raise UndecidedError("the columns are too nearly dependent to refit")


def held_out(request: Request) -> Iterator[NDArray[np.bool_]]:
    n = len(request["y"])
    for fold in np.array_split(np.arange(n), request.get("cv", n)):
        yield np.isin(np.arange(n), fold)


def training_objectives(request: Request, chosen: Answer) -> Iterator[Objective]:
    whole = objective_of(request, chosen)
    for test in held_out(request):
        share = 1.0 if request["op"] == RIDGE_CV else 1 - test.mean()
        yield replace(whole.on_rows(~test), l1=whole.l1 * share, l2=whole.l2 * share)


def validation_error(request: Request, chosen: Answer) -> float:
    if request["op"] == RIDGE_CV and len(request["y"]) > MOST_LEFT_OUT:
        raise UndecidedError(f"there are over {MOST_LEFT_OUT:,} samples to leave out")
    whole = objective_of(request, chosen)
    folds = zip(held_out(request), training_objectives(request, chosen), strict=True)
    misses = [whole.on_rows(test).residuals(optimum(training)) for test, training in folds]
    return float(np.mean([np.square(fold).mean() for fold in misses]))


def condition(objective: Objective) -> float:
    """Huge or infinite if the optimum may not be unique. A column of zeros has weight 0 regardless."""
    samples = objective.centred_samples
    samples = samples[:, samples.any(axis=0)]
    if samples.size == 0:
        return 1.0
    return float(np.linalg.cond(samples.T @ samples + objective.l2 * np.eye(samples.shape[1])))
