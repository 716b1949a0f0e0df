"""Requests that were written for a purpose, and those that must be refused."""

from collections.abc import Iterator
from typing import Any

from conformance.datasets.families import dataset
from conformance.operations.k_means import FULL, MINI, TOLERANCE
from conformance.protocol.case import Draft, Request

LINE = [[0], [1], [2], [10], [11], [20], [21], [22], [35]]
SQUARES = [[i * i / 40_000] for i in range(40)]

GIVEN: dict[str, dict[str, Any]] = {
    "halfway": {"samples": [[0], [2], [4], [6]], "init": [[0], [4]]},
    "tie-in-round-two": {"samples": [[0], [2], [4], [6]], "init": [[0], [2]]},
    "far-centre": {"samples": [[10], [11], [13], [20]], "init": [[12], [100]]},
    "lone-donor": {"samples": [[0], [3], [4], [6], [7], [28]], "init": [[4], [20], [90]]},
    "one-sample": {"samples": [[3, -4]], "init": [[0, 0]]},
    "all-equal": {"samples": [[2, 5]] * 4, "init": [[0, 0]]},
    "a-centre-each": {"samples": [[0], [3], [9]], "init": [[9], [0], [3]]},
    "equal-centres": {"samples": [[0], [1], [3], [12]], "init": [[2], [2]]},
    "already-still": {"samples": [[0], [2], [10], [12]], "init": [[1], [11]], "tol": 0.0},
    "signed-zeros": {"samples": [[-0.0], [0.0], [-2], [2]], "init": [[-1], [1]]},
    "several-runs-asked": {"samples": LINE, "init": [[0], [3], [30]], "n_init": 5},
    "small-squares": {"samples": SQUARES, "init": [[0], [3e-5], [1e-4]], "tol": 0.1},
    "weightless-cluster": {
        "samples": [[0], [1], [7], [20]],
        "init": [[1], [20]],
        "sample_weight": [1, 2, 1, 0],
    },
}
SEEDED: dict[str, dict[str, Any]] = {
    "line": {"samples": LINE, "n_clusters": 3, "random_state": 3},
    "ten-runs": {
        "samples": dataset("floats", 20, 2),
        "n_clusters": 3,
        "init": "random",
        "random_state": 1,
        "n_init": 10,
    },
    "many-centres": {"samples": dataset("floats", 48, 2), "n_clusters": 21, "random_state": 5},
}
ROUNDED_TRIALS = {6: [5, 1, 6, 0, 0, 5], 7: [2, 6, 6, 1, 7, 3], 8: [1, 6, 0, 0, 7, 8, 0]}
"""By seed, a single feature on which two trials tie but for rounding."""

GOOD = {"samples": [[0, 1], [2, 3], [7, 5]], "n_clusters": 2, "n_init": 1}
START = {"init": [[0, 0], [5, 5]]}
BAD_GIVEN: dict[str, dict[str, Any]] = {
    "no-samples": {"samples": []},
    "no-features": {"samples": [[], [], []]},
    "nan": {"samples": [[0, 1], ["NaN", 3], [7, 5]]},
    "infinity": {"samples": [[0, 1], [2, 3], [7, "-Infinity"]]},
    "one-centre-too-many": {"n_clusters": 4, "init": [[0, 0], [1, 1], [2, 2], [3, 3]]},
    "two-centres-too-many": {
        "samples": [[0, 1]],
        "n_clusters": 3,
        "init": [[0, 0], [1, 1], [2, 2]],
    },
    "no-samples-to-spare": {"samples": [[0, 1]]},
    "too-few-centres": {"init": [[0, 0]]},
    "extra-centre": {"init": [[0, 0], [5, 5], [9, 9]]},
    "narrow-centres": {"init": [[0], [5]]},
    "nan-centre": {"init": [[0, 0], [5, "NaN"]]},
    "no-iterations": {"max_iter": 0},
    "no-runs": {"n_init": 0},
    "negative-tol": {"tol": -1.0},
    "too-few-weights": {"sample_weight": [1, 1]},
    "nan-weight": {"sample_weight": [1, "NaN", 1]},
    "zero-weights": {"sample_weight": [0, 0, 0]},
}
BAD_SEEDED: dict[str, dict[str, Any]] = {
    "no-clusters": {"n_clusters": 0},
    "more-clusters-than-samples": {"n_clusters": 4},
    "unknown-init": {"init": "farthest"},
    "negative-seed": {"random_state": -1},
    "seed-past-32-bits": {"random_state": 2**32},
    "negative-weight": {"sample_weight": [2, -1, 1]},
    "too-few-to-draw": {"init": "random", "sample_weight": [0, 1, 0]},
}
BAD_OF: dict[str, dict[str, dict[str, Any]]] = {
    FULL: {"unknown-algorithm": {"algorithm": "hartigan"}},
    MINI: {
        "empty-batch": {"batch_size": 0},
        "negative-patience": {"max_no_improvement": -1},
        "negative-ratio": {"reassignment_ratio": -0.5},
        "empty-subset": {"init_size": 0},
    },
}


def named_requests(op: str) -> Iterator[tuple[str, Request]]:
    if op == MINI:
        yield "defaults", {"op": op, "n_init": 1, **SEEDED["line"]}
        return
    for algorithm in ("lloyd", "elkan"):
        for name, fields in (GIVEN | dict(_moved()) | SEEDED).items():
            size = {"n_clusters": len(fields.get("init", ()))}
            yield name, {"op": op, "n_init": 1, "algorithm": algorithm} | size | fields


def _moved() -> Iterator[tuple[str, dict[str, Any]]]:
    """Far from the origin, or on another scale, the clusters are the same."""
    samples = [[1, 19], [0, 2], [19, 3], [4, 6], [17, 20], [3, 1], [25, 5], [11, 0]]
    for name, scale, offset in (
        *((f"offset-1e{power}", 1, 10**power) for power in (6, 9, 10)),
        *((f"times-2e{power}", 2.0**power, 0) for power in (-14, -10, 16)),
    ):
        rows = [[value * scale + offset for value in row] for row in samples]
        yield name, {"samples": rows, "init": [rows[1], rows[5], rows[7]]}


def rounded_trials() -> Iterator[Draft]:
    """Screening would drop these, but a dot product of one term rounds alike in every BLAS."""
    note = "Two trials tie but for rounding, which 1.10 changed. Either is valid."
    for seed, values in ROUNDED_TRIALS.items():
        fields = {
            "samples": [[v] for v in values],
            "n_clusters": 3,
            "n_init": 1,
            "random_state": seed,
        }
        yield Draft(
            {"id": f"{FULL}/rounded-trials-{seed}/plusplus-lloyd-k3", "op": FULL} | fields,
            note,
            TOLERANCE,
        )


def refusals(op: str) -> Iterator[Draft]:
    prefix, seed = ("given-", {}) if op == FULL else ("", {"random_state": 0})
    bad = {prefix + name: START | seed | f for name, f in (BAD_GIVEN | BAD_OF[op]).items()}
    for name, fields in (bad | {n: {"random_state": 0} | f for n, f in BAD_SEEDED.items()}).items():
        yield Draft({"id": f"{op}/refuse/{name}", "op": op} | GOOD | fields, "Must be refused.")
