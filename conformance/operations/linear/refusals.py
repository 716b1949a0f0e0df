"""The suite's bad input."""

from collections.abc import Iterator
from typing import Any

from conformance.operations.linear import (
    ELASTIC_NET,
    ELASTIC_NET_CV,
    LOGISTIC,
    RIDGE,
    RIDGE_CV,
    TOLERANCES,
)
from conformance.protocol.case import Draft

Changes = dict[str, dict[str, Any]]

SAMPLES = [[0, 1], [1, 3], [2, 0], [4, 4], [5, 1], [7, 2]]
Y = [0, 1, 0, 1, 1, 2]

ANY: Changes = {
    "no-samples": {"samples": [], "y": []},
    "no-features": {"samples": [[]] * 6},
    "nan-sample": {"samples": [["NaN", 1], *SAMPLES[1:]]},
    "infinite-sample": {"samples": [*SAMPLES[1:], [0, "-Infinity"]]},
    "short-y": {"y": Y[1:]},
    "long-y": {"y": [*Y, 1]},
}
TARGETS: Changes = {"nan-y": {"y": ["NaN", *Y[1:]]}, "infinite-y": {"y": [*Y[1:], "Infinity"]}}
ALPHA: Changes = {
    "negative-alpha": {"alpha": -1},
    "slightly-negative-alpha": {"alpha": -0.001},
    "nan-alpha": {"alpha": "NaN"},
}
ALPHAS: Changes = {"negative-among-alphas": {"alphas": [1, -0.5]}}
TOL: Changes = {"negative-tol": {"tol": -0.001}}
DESCENT: Changes = TOL | {"no-sweeps": {"max_iter": 0}, "ratio-above-1": {"l1_ratio": 1.5}}
OWN: dict[str, Changes] = {
    RIDGE: TARGETS | ALPHA,
    ELASTIC_NET: TARGETS | ALPHA | DESCENT | {"negative-ratio": {"l1_ratio": -0.5}},
    RIDGE_CV: TARGETS | ALPHAS | {"zero-among-alphas": {"alphas": [0, 1]}},
    ELASTIC_NET_CV: {
        **TARGETS,
        **ALPHAS,
        **DESCENT,
        "empty-grid": {"alphas": 0},
        "grid-without-l1": {"l1_ratio": 0},
        "zero-eps": {"eps": 0},
        "one-fold": {"cv": 1},
        "more-folds-than-samples": {"cv": 7},
    },
    LOGISTIC: TOL | {"one-class": {"y": [1] * 6}, "zero-c": {"C": 0}, "negative-c": {"C": -1}},
}


def refusals() -> Iterator[Draft]:
    for op, own in OWN.items():
        good = {"op": op, "samples": SAMPLES, "y": Y}
        short = {"alphas": 3} if op == ELASTIC_NET_CV else {}
        for kind, change in (ANY | own).items():
            request = {"id": f"{op}/refuse/{kind}"} | good | short | change
            yield Draft(request, "Must be refused.", TOLERANCES[op])
