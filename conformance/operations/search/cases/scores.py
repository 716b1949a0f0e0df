"""Tables of scores and whole searches that are each there for one rule."""

from typing import Any

from conformance.operations.search import GRID_SEARCH, RANDOM_SEARCH, RANKS
from conformance.operations.search.cases.candidates import Named
from conformance.operations.search.fresh import problem
from conformance.protocol.case import Request
from conformance.protocol.draws import SeededDraws

NAN = "NaN"
TABLES: dict[str, tuple[list[list[Any]], str]] = {
    "one-candidate": ([[0.5, 0.75]], "A lone candidate has rank 1."),
    "all-tied": ([[0.5, 1], [1, 0.5], [0.75, 0.75]], "All share rank 1, and the first wins."),
    "tied-best": ([[0, 1], [1, 1], [1, 1], [0, 0]], "After two of rank 1 comes rank 3."),
    "tied-middle": ([[2], [1], [3], [2], [2]], "Three share rank 2, and the next has rank 5."),
    "all-negative": ([[-3, -5], [-1, -2], [-2, -2]], "The best score can be below 0."),
    "nan-first": ([[NAN, 1], [0, 0], [0.5, 0.5]], "NaN ranks last, wherever it stands."),
    "nan-between": ([[-1, -1], [9, NAN], [-2, -2]], "One NaN makes the mean NaN."),
    "two-nans": ([[NAN], [-1], [NAN], [2]], "Candidates with NaN share the last rank."),
    "all-nan": ([[NAN, 1], [NAN, NAN], [2, NAN]], "If every mean is NaN, all have rank 1."),
    "infinite": ([["-Infinity", 1], [0, 0], ["-Infinity", 2]], "Infinite means tie like others."),
    "zeros": ([[-0.0], [0.0], [-0.0], [-1]], "The two zeros tie."),
    "negative-zeros": ([[-0.0, -0.0], [-1, 1], [0.0, 0.0]], "The two zeros tie."),
    "rounding": ([[0.3, 0.2, 0.1], [0.1, 0.2, 0.3]], "Rounding breaks a true tie."),
    "nearly-tied": ([[0.9], [0.9 + 1e-9], [0.9 - 1e-9]], "Means are compared without tolerance."),
    "nearly-tied-folds": ([[1, 0.5], [1, 0.50000001]], "Means are compared as doubles."),
    "nearly-tied-errors": ([[-100.000001], [-100]], "Means are compared as doubles."),
}
ALPHAS = {"ridge__alpha": [10, 0.1, 1]}
SPACES: dict[str, tuple[list[dict[str, Any]], str]] = {
    "alphas": ([ALPHAS], "The scaler is fitted on each fold's training rows alone."),
    "defaults": ([{}], "A candidate that sets nothing has alpha 1."),
    "same-twice": ([{"ridge__alpha": [1, 1]}], "Equal candidates tie, and the first wins."),
    "failing": (
        [{"ridge__alpha": [-1, 3, 0.5]}],
        "A refused fit scores NaN, and the search goes on.",
    ),
    "unset-again": (
        [{"scaler__with_std": [False], "ridge__alpha": [5]}, {"ridge__alpha": [2, 20]}],
        "What a candidate does not set has its default.",
    ),
    "no-intercept": (
        [{"scaler__with_mean": [True, False], "ridge__fit_intercept": [False]}],
        "Without an intercept, centring matters.",
    ),
}


def tables() -> Named:
    for name, (table, note) in TABLES.items():
        yield RANKS, name, note, {"test_scores": table}
    for rows, folds in ((17, 3), (33, 2), (129, 1), (257, 1), (3, 17), (3, 33), (2, 129), (2, 257)):
        counts = SeededDraws(f"search-{rows}x{folds}").rows(rows, folds, 4)
        table = [[(7 + count) / 10 for count in row] for row in counts]
        note = "Many candidates tie." if rows > folds else "A long sum is made pairwise."
        yield RANKS, f"{rows}x{folds}", note, {"test_scores": table}


def searches() -> Named:
    for scoring in ("r2", "neg_mean_squared_error"):
        data: Request = problem(SeededDraws("search-named"), 14) | {"cv": 3, "scoring": scoring}
        for name, (spaces, note) in SPACES.items():
            yield GRID_SEARCH, f"{name}/{scoring}", note, data | {"param_grid": spaces}
        grid = data | {"param_grid": [ALPHAS]}
        column = [[*row, 5 + 4 * (i == 0)] for i, row in enumerate(data["samples"])]
        note = "A feature is constant on the first fold's training rows."
        yield GRID_SEARCH, f"constant-in-training/{scoring}", note, grid | {"samples": column}
        few = {"samples": data["samples"][:4], "y": data["y"][:4], "cv": 4}
        note = "Each fold has one sample, of which R² is NaN."
        yield (
            GRID_SEARCH,
            f"leave-one-out/{scoring}",
            note if scoring == "r2" else "Each fold has one sample.",
            grid | few,
        )
    for n, cv in ((17, 5), (33, 10), (129, 5), (257, 3)):
        data = problem(SeededDraws(f"search-{n}"), n) | {"cv": cv}
        note = "Folds of unequal sizes count alike."
        yield GRID_SEARCH, f"size-{n}", note, data | {"param_grid": [ALPHAS]}
        space = {"ridge__alpha": {"distribution": "loguniform", "a": 0.1, "b": 1000}}
        sampling = {"param_distributions": [space], "n_iter": 3, "random_state": 42}
        yield RANDOM_SEARCH, f"size-{n}", note, data | sampling
