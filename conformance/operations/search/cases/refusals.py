"""What must be refused."""

from collections.abc import Iterator
from typing import Any

from conformance.operations.search import GRID, GRID_SEARCH, RANDOM_SEARCH, RANKS, SAMPLER
from conformance.protocol.case import Request

DATA: Request = {"samples": [[0], [1], [3], [4], [7], [9]], "y": [0, 2, 3, 7, 6, 9], "cv": 2}
SEEDED: Request = {"n_iter": 2, "random_state": 0}
GOOD = [{"ridge__alpha": [1, 2, 3]}]
BAD_DATA: dict[str, Request] = {
    "no-samples": {"samples": [], "y": []},
    "nan-sample": {"samples": [["NaN"], [1], [3], [4], [7], ["NaN"]]},
    "infinite-target": {"y": ["Infinity", 2, 3, 7, 6, "Infinity"]},
    "y-of-another-length": {"y": [0, 2, 3]},
    "one-fold": {"cv": 1},
    "more-folds-than-samples": {"cv": 7},
    "unknown-scoring": {"scoring": "mean_squared_error"},
}
BAD_SPACES: dict[str, Any] = {
    "no-candidates": [],
    "no-values": [{"ridge__alpha": []}],
    "unknown-parameter": [{"ridge__lambda": [1, 2]}],
    "unknown-step": [{"alpha": [1, 2]}],
    "every-fit-fails": [{"ridge__alpha": [-1, -2]}],
}
BAD_DISTRIBUTIONS: dict[str, Any] = {
    "negative-scale": {"distribution": "uniform", "loc": 3, "scale": -1},
    "log-of-zero": {"distribution": "loguniform", "a": 0, "b": 1},
    "empty-range": {"distribution": "randint", "low": 3, "high": 3},
}


def requests() -> Iterator[tuple[str, str, Request]]:
    yield GRID, "no-values", {"param_grid": [{"a": []}]}
    yield GRID, "no-values-for-one", {"param_grid": [{"a": [1, 2], "b": []}]}
    yield GRID, "no-values-in-second-grid", {"param_grid": [{"a": [1]}, {"b": []}]}
    yield SAMPLER, "no-values", SEEDED | {"param_distributions": [{"a": [1, 2], "b": []}]}
    yield RANKS, "no-candidates", {"test_scores": []}
    yield RANKS, "no-folds", {"test_scores": [[], []]}
    for op, field, base in (
        (GRID_SEARCH, "param_grid", DATA),
        (RANDOM_SEARCH, "param_distributions", DATA | SEEDED),
    ):
        yield from ((op, kind, base | {field: GOOD} | bad) for kind, bad in BAD_DATA.items())
        yield from ((op, kind, base | {field: bad}) for kind, bad in BAD_SPACES.items())
    for op, base in ((SAMPLER, SEEDED), (RANDOM_SEARCH, DATA | SEEDED)):
        for kind, bad in BAD_DISTRIBUTIONS.items():
            yield op, kind, base | {"param_distributions": [{"ridge__alpha": bad}]}
        for kind, seed in (("negative-seed", -1), ("seed-of-33-bits", 2**32)):
            yield op, kind, base | {"param_distributions": GOOD, "random_state": seed}
    yield RANDOM_SEARCH, "no-draws", DATA | SEEDED | {"param_distributions": GOOD, "n_iter": 0}
