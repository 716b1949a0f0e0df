"""Grids and samples that are each there for one rule."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from conformance.operations.search import GRID, SAMPLER
from conformance.operations.search.fresh import SEEDS
from conformance.protocol.case import Request

Named = Iterator[tuple[str, str, str, Request]]
"""The operation, the rest of the id, the note and the fields."""

GRIDS: dict[str, tuple[list[dict[str, Any]], str]] = {
    "unsorted-names": (
        [{"b": [1, 2], "a": [3, 4, 5]}],
        "Names are sorted; the last varies fastest.",
    ),
    "unsorted-values": ([{"a": [3, 1, 2], "b": ["y", "x"]}], "Values keep their order."),
    "capitals": ([{"alpha": [1, 2], "C": [3, 4]}], "Capitals sort before small letters."),
    "underscores": ([{"a_b": [1, 2], "aB": [3, 4], "ab": [5, 6]}], "_ sorts between Z and a."),
    "digits": ([{"2": [1, 2], "10": [3, 4]}], "Names that look like numbers sort as text."),
    "astral": ([{"\U0001f600": [1, 2], "\uff21": [3, 4]}], "UTF-16 would sort these another way."),
    "repeated-values": ([{"a": [1, 1, 2]}], "A repeated value is a candidate again."),
    "overlapping": ([{"a": [1, 2]}, {"a": [2, 3]}], "A candidate in two grids comes twice."),
    "other-names": ([{"b": [1, 2]}, {"a": [3], "c": [4, 5]}], "Grids follow one another."),
    "empty-grid": ([{}], "A grid without names has one candidate."),
    "empty-grid-first": ([{}, {"a": [1, 2]}], "A grid without names has one candidate."),
    "empty-grid-between": (
        [{"a": [1]}, {}, {"b": [2, 3]}],
        "A grid without names has one candidate.",
    ),
    "many": ([{"c": [*range(7)], "a": [*range(6)], "b": [*range(7)]}], "There are 294 candidates."),
}
SHAPES: dict[str, dict[str, Any]] = {
    "uniform": {"distribution": "uniform", "loc": 2, "scale": 3},
    "uniform-negative": {"distribution": "uniform", "loc": -0.7, "scale": 0.1},
    "loguniform": {"distribution": "loguniform", "a": 0.001, "b": 100},
    "randint": {"distribution": "randint", "low": -2, "high": 3},
    "randint-of-one": {"distribution": "randint", "low": 5, "high": 6},
}
SHARES = (
    (10, 10, (1, 2, 50, 98, 99, 100, 150)),
    (20, 10, (1, 2, 3, 197, 198, 199)),
    (30, 10, (3, 4, 297)),
)
"""Grids of two lists, and counts on either side of where the method of sampling changes."""


def grids() -> Named:
    for name, (param_grid, note) in GRIDS.items():
        yield GRID, name, note, {"param_grid": param_grid}


def samples() -> Named:
    for name, (spaces, note) in GRIDS.items():
        yield _sample(name, note, spaces, 3, 0)
    for a, b, counts in SHARES:
        for n_iter in counts:
            note = f"Wanting {n_iter} of {a * b} decides the method."
            spaces = [{"b": [*range(b)], "a": [*range(a)]}]
            yield _sample(f"{n_iter}-of-{a * b}", note, spaces, n_iter, 42)
    for seed in SEEDS:
        spaces = [{name: [*range(10)] for name in "abcd"}]
        yield _sample("100-of-10000", "A draw that repeats is made again.", spaces, 100, seed)
        spaces = [{name: [*range(10)] for name in "abcdefghij"}]
        yield _sample("3-of-1e10", "The grid's size overflows 32 bits.", spaces, 3, seed)
    for (name, shape), seed in product(SHAPES.items(), SEEDS):
        note = "Beside a distribution, a list is drawn from with replacement."
        yield _sample(name, note, [{"z": ["x", "y", "z"], "m": shape, "a": [1]}], 6, seed)
    for seed in SEEDS:
        note = "Each grid is as likely as another, whatever its size."
        spaces = [{"a": [1, 2, 3, 4, 5]}, {}, {"b": SHAPES["uniform"]}]
        yield _sample("mixed-grids", note, spaces, 8, seed)


def _sample(
    name: str, note: str, spaces: Any, n_iter: int, seed: int
) -> tuple[str, str, str, Request]:
    fields = {"param_distributions": spaces, "n_iter": n_iter, "random_state": seed}
    return SAMPLER, f"{name}/seed-{seed}", note, fields
