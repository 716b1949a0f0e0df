"""New grids, samples, tables of scores and whole searches."""

from collections.abc import Iterator
from typing import Any

from conformance.operations.search import (
    GRID,
    GRID_SEARCH,
    RANDOM_SEARCH,
    RANKS,
    ROUNDING,
    SAMPLER,
    SEARCHES,
    SOLVING,
)
from conformance.operations.search.legality.candidates import Space, kinds_of, spaces_of
from conformance.protocol.case import Draft, Request
from conformance.protocol.draws import Draws

SEEDS = (0, 1, 42, 2**32 - 1)
NAMES = ("alpha", "C", "max_depth", "gamma", "kernel", "p10", "p2", "_x", "maxIter")
LISTS: tuple[list[Any], ...] = (
    [10, 1, 100, 2, 5, 3, 7],
    [0.5, 0.1, 1.5, 0.01, 2.5],
    ["rbf", "linear", "poly", "Auto"],
    [True, False],
    [3, "sqrt", 0.5, 3],
)
ALPHAS = (0.01, 0.1, 0.5, 1, 2, 5, 10, 30, 100)
SWITCHES = ("scaler__with_std", "ridge__fit_intercept", "scaler__with_mean")


def fresh(draws: Draws) -> Iterator[Draft]:
    while True:
        op = draws.choice((GRID, SAMPLER, SAMPLER, RANKS, RANKS, GRID_SEARCH, RANDOM_SEARCH))
        yield as_draft(drawn_request(draws, op), "")


def as_draft(request: Request, note: str) -> Draft:
    """The last bits of a ridge belong to the BLAS, and those of exp to the platform."""
    if request["op"] in SEARCHES:
        return Draft(request, note, SOLVING)
    return Draft(request, note, ROUNDING if "loguniform" in kinds_of(spaces_of(request)) else None)


def drawn_request(draws: Draws, op: str) -> Request:
    if op == RANKS:
        return {"op": op, "test_scores": _table(draws)}
    random = op in (SAMPLER, RANDOM_SEARCH)
    shaped = random and draws.between(0, 1) == 1
    make = _pipeline_space if op in SEARCHES else _space
    spaces = [make(draws, shaped) for _ in range(draws.choice((1, 1, 1, 2, 3)))]
    request = {"op": op} | (problem(draws, draws.between(6, 24)) if op in SEARCHES else {})
    if not random:
        return request | {"param_grid": spaces}
    return request | {
        "param_distributions": spaces,
        "n_iter": draws.between(1, 4 if op in SEARCHES else 12),
        "random_state": draws.choice((*SEEDS, *draws.integers(4, 2**32))),
    }


def problem(draws: Draws, n: int) -> Request:
    """Features differ in scale and drift down the rows, so each fold has a scaler of its own."""
    width = draws.between(1, 4)
    shapes = [(draws.choice((1, 1, 3, 10)), draws.between(0, 2)) for _ in range(width)]
    rows = draws.rows(n, width, 4)
    samples = [
        [
            scale * (value + drift * 4 * i // n)
            for value, (scale, drift) in zip(row, shapes, strict=True)
        ]
        for i, row in enumerate(rows)
    ]
    weights = [weight - 2 for weight in draws.integers(width, 6)]
    y = [
        noise + sum(w * v for w, v in zip(weights, row, strict=True))
        for row, noise in zip(rows, draws.integers(n, 7), strict=True)
    ]
    scoring = draws.choice(("r2", "neg_mean_squared_error"))
    return {"samples": samples, "y": y, "cv": draws.choice((2, 3, 3, 4)), "scoring": scoring}


def _some(draws: Draws, items: Any, most: int) -> list[Any]:
    return draws.shuffled(items)[: draws.between(1, most)]


def _space(draws: Draws, shaped: bool) -> Space:
    return {
        name: _distribution(draws)
        if shaped and draws.between(0, 2)
        else _some(draws, draws.choice(LISTS), 4)
        for name in _some(draws, NAMES, 3)
    }


def _pipeline_space(draws: Draws, shaped: bool) -> Space:
    space: Space = {name: _some(draws, [True, False], 2) for name in _some(draws, SWITCHES, 3)[1:]}
    alphas = _some(draws, ALPHAS, 3) + [-1] * (draws.between(0, 7) == 0)
    return space | {"ridge__alpha": _distribution(draws) if shaped else draws.shuffled(alphas)}


def _distribution(draws: Draws) -> dict[str, Any]:
    low, span = draws.between(1, 5), draws.choice((1, 2, 5, 9, 100))
    return draws.choice(
        (
            {"distribution": "uniform", "loc": low / 2, "scale": span},
            {"distribution": "loguniform", "a": low / 100, "b": span},
            {"distribution": "randint", "low": low, "high": low + span},
        )
    )


def _table(draws: Draws) -> list[list[Any]]:
    """Accuracies on small folds. Many rows hold another's scores in another order."""
    folds, size = draws.choice((1, 2, 3, 3, 5, 5, 8, 10, 10)), draws.choice((3, 4, 7, 10))
    sign, nans = draws.choice((1, 1, -1)), draws.choice((0, 0, 1, 3))
    table: list[list[Any]] = []
    for _ in range(draws.between(2, 7)):
        new = [sign * (size - wrong) / size for wrong in draws.integers(folds, 3)]
        table.append(draws.shuffled(draws.choice(table)) if table and draws.between(0, 1) else new)
    for _ in range(nans):
        draws.choice(table)[draws.between(0, folds - 1)] = "NaN"
    return table


FRESH = {"search": fresh}
