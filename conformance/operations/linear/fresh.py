"""New requests without end."""

from collections.abc import Iterator
from typing import Any

from conformance.datasets.families import FAMILIES as DATASETS
from conformance.datasets.families import Samples
from conformance.operations import completed
from conformance.operations.linear import (
    ELASTIC_NET,
    ELASTIC_NET_CV,
    LOGISTIC,
    RIDGE,
    RIDGE_CV,
    TIGHT,
    TOLERANCES,
)
from conformance.operations.linear.data import COLUMNS, FAMILIES, labels, targets, with_columns
from conformance.protocol.case import Draft
from conformance.protocol.draws import Draws


def drafts(draws: Draws) -> Iterator[Draft]:
    while True:
        op = draws.choice([*TOLERANCES, ELASTIC_NET])
        n = draws.between(10 if op == ELASTIC_NET_CV else 2, draws.choice([12, 40]))
        samples = DATASETS[draws.choice(FAMILIES)](draws, n, draws.between(1, 5))
        if draws.between(0, 2) == 0:
            samples = with_columns(draws.choice([*COLUMNS]), samples)
        request = {"op": op, "samples": samples, "fit_intercept": draws.between(0, 3) > 0}
        yield Draft(request | _fields(draws, op, samples), "", TOLERANCES[op])


def _fields(draws: Draws, op: str, samples: Samples) -> dict[str, Any]:
    if op == LOGISTIC:
        y = labels(draws, samples, draws.choice([2, 2, 3, 4]))
        return {"y": y, "C": draws.choice([0.01, 0.1, 0.5, 1, 4, 20]), **TIGHT}
    y, alphas = targets(draws, samples), draws.shuffled([0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10])
    if op == RIDGE:
        return {"y": y, "alpha": alphas[0]}
    if op == RIDGE_CV:
        return {"y": y, "alphas": alphas[: draws.between(1, 6)]}
    if op == ELASTIC_NET:
        return {"y": y, "alpha": alphas[0], "l1_ratio": draws.choice([0, 0.25, 0.5, 1, 1]), **TIGHT}
    return {
        "y": y,
        "l1_ratio": draws.choice([0.5, 1, 1, [0.25, 1]]),
        "alphas": draws.choice([draws.between(2, 12), alphas[:4]]),
        "eps": draws.choice([0.001, 0.01, 0.1]),
        "cv": draws.between(2, 5),
        **TIGHT,
    }


def _at_defaults(draws: Draws) -> Iterator[Draft]:
    for draft in drafts(draws):
        if "tol" in draft.request:
            loose = {name: value for name, value in draft.request.items() if name not in TIGHT}
            yield Draft(completed(loose), "", draft.tolerance)


FRESH = {"linear": drafts, "linear-defaults": _at_defaults}
