"""New cases, which the `scalers` suite draws on too."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from conformance.datasets.families import FAMILIES
from conformance.operations.scaling import SCALERS
from conformance.operations.scaling.tolerance import tolerance_of
from conformance.protocol.case import Draft, Request
from conformance.protocol.draws import Draws

DATA = ("alphabet", "signed", "binary", "duplicates", "equal", "tenths")
OPTIONS: dict[str, dict[str, dict[str, Any]]] = {
    "standard_scale": {
        "defaults": {},
        "no-mean": {"with_mean": False},
        "no-std": {"with_std": False},
        "neither": {"with_mean": False, "with_std": False},
    },
    "minmax_scale": {
        "defaults": {},
        "symmetric": {"feature_range": [-1, 1]},
        "shifted": {"feature_range": [2, 10.5]},
        "negative": {"feature_range": [-7, -3]},
    },
}
USES = {
    "own-rows": "The options apply to the rows that were fitted.",
    "transform": "Other rows are scaled by what the training rows taught, and are not clipped.",
    "inverse_transform": "The inverse undoes the same steps in the other order.",
}


def used(draws: Draws, op: str, samples: Any, option: str, use: str, missing: bool) -> Request:
    request = {"op": op, "samples": samples, **OPTIONS[op][option]}
    if use != "own-rows":
        rows = draws.rows(draws.between(1, 5), len(samples[0]), 33)
        request[use] = [[value / 2 - 6 for value in row] for row in rows]
    for name in ("samples", use) if missing else ():
        if name in request:
            request[name] = [
                [v if draws.between(0, 3) else "NaN" for v in r] for r in request[name]
            ]
    return request


def _samples(draws: Draws) -> Any:
    return FAMILIES[draws.choice(DATA)](draws, draws.between(2, 40), draws.between(1, 4))


def _scaling(draws: Draws) -> Iterator[Draft]:
    while True:
        request = {"op": draws.choice(SCALERS), "samples": _samples(draws)}
        yield Draft(request, "", tolerance_of(request))


def _scalers(draws: Draws) -> Iterator[Draft]:
    while True:
        for op, use in product(SCALERS, USES):
            option, missing = draws.choice(list(OPTIONS[op])), not draws.between(0, 2)
            request = used(draws, op, _samples(draws), option, use, missing)
            yield Draft(request, "", tolerance_of(request))


FRESH = {"scaling": _scaling, "scalers": _scalers}
