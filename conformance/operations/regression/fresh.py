"""Drawn requests. The suite holds the first of each operation's, and `fuzz` draws more."""

from collections.abc import Callable, Iterator
from functools import partial

from conformance.datasets.recipes import Recipe, drawn_drafts
from conformance.datasets.weights import picks
from conformance.operations.regression import ERRORS, SHARES
from conformance.protocol.case import Draft
from conformance.protocol.draws import Draws

SCALES: dict[str, tuple[str, Callable[[int], float]]] = {
    "whole": ("Values are small whole numbers.", lambda k: k),
    "quarters": ("Values are quarters.", lambda k: k / 4),
    "tenths": ("Values are tenths.", lambda k: k / 10),
    "sevenths": ("Values are sevenths.", lambda k: k / 7),
    "offset-1e4": ("Values are tenths near 10,000.", lambda k: 10**4 + k / 10),
    "offset-1e8": ("Values are whole numbers near 1e8.", lambda k: 10**8 + k),
    "prices": ("Errors are whole, and their squares overflow 32 bits.", lambda k: k * 50_001),
    "small": ("Values are multiples of 2^-40.", lambda k: k * 2.0**-40),
    "huge": ("Values are multiples of 2^130.", lambda k: k * 2.0**130),
}


def _output(draws: Draws, n: int, *, constant: bool) -> list[tuple[int, int]]:
    """Predictions are right, off by a constant, noisy, or both."""
    true = [draws.between(-9, 9)] * n if constant else picks(draws, range(-9, 10), n)
    bias, noise = draws.choice((0, 0, 2, -5)), draws.choice((0, 1, 1, 3, 3, 12))
    errors = picks(draws, range(bias - noise, bias + noise + 1), n)
    return [(int(t), int(t + error)) for t, error in zip(true, errors, strict=True)]


def fill(op: str, recipe: Recipe, n: int) -> None:
    draws, constant = recipe.draws, op in SHARES and recipe.one_in(5)
    scale = recipe.kind({k: SCALES[k] for k in ("whole", "quarters")} if constant else SCALES)
    width = draws.choice((1, 1, 1, 1, 1, 2, 3, 9 if n < 20 else 2))
    if constant:
        recipe.describe("constant", "The first output's truth is constant.")
    outputs = [_output(draws, n, constant=constant and not j) for j in range(width)]
    for side, name in enumerate(("y_true", "y_pred")):
        rows = [[scale(output[i][side]) for output in outputs] for i in range(n)]
        recipe.fields[name] = rows if width > 1 else [row[0] for row in rows]
    if width > 1:
        recipe.describe(f"{width}-outputs", f"There are {width} outputs.")
        _multioutput(op, recipe, width)
    elif recipe.one_in(12):
        recipe.option("multioutput", "raw_values")
    if op in SHARES and recipe.one_in(3 if constant else 20):
        recipe.option("force_finite", False, "not-finite")
    recipe.maybe_weights(n)


def _multioutput(op: str, recipe: Recipe, width: int) -> None:
    ways = ["default", "raw_values", "weights", *["variance_weighted"] * (op in SHARES)]
    way = recipe.draws.choice(ways)
    if way == "weights":
        weights = [2, *picks(recipe.draws, (0, 0.3, 1, 5), width - 1)]
        recipe.option("multioutput", weights, "output-weights")
    elif way != "default":
        recipe.option("multioutput", way)


RECIPES = {op: partial(fill, op) for op in (*ERRORS, *SHARES)}


def fresh(draws: Draws) -> Iterator[Draft]:
    return drawn_drafts(RECIPES, draws)


FRESH = {"regression": fresh}
