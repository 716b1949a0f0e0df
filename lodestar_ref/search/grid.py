"""Every combination of some parameters' values, in scikit-learn's order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from math import prod
from typing import Any

import numpy as np

Candidate = dict[str, Any]
Grid = Mapping[str, Any]
"""By parameter, the values to try."""
LISTS = (list, np.ndarray, Sequence)


class ParameterGrid:
    """The candidates of one grid, or of several grids one after another."""

    def __init__(self, param_grid: Grid | Iterable[Grid]) -> None:
        self.param_grid = as_grids(param_grid)
        for grid in self.param_grid:
            for name, values in grid.items():
                check_values(name, values)

    def __iter__(self) -> Iterator[Candidate]:
        return chain.from_iterable(map(combinations, self.param_grid))

    def __len__(self) -> int:
        return sum(map(grid_size, self.param_grid))

    def __getitem__(self, index: int) -> Candidate:
        for grid in self.param_grid:
            if index < (size := grid_size(grid)):
                return combination_at(grid, index)
            index -= size
        raise IndexError("ParameterGrid index out of range")


def names_in_order(grid: Grid) -> list[str]:
    """By code point, whatever order they were written in."""
    return sorted(grid)


def combinations(grid: Grid) -> Iterator[Candidate]:
    """The last name varies fastest. A grid without names has one candidate, which sets nothing."""
    candidates: Iterator[Candidate] = iter([{}])
    for name in names_in_order(grid):
        candidates = each_with(candidates, name, list(grid[name]))
    return candidates


def each_with(candidates: Iterator[Candidate], name: str, values: list[Any]) -> Iterator[Candidate]:
    """Copying a dict is quicker than joining two."""
    for candidate in candidates:
        for value in values:
            candidate[name] = value
            yield candidate.copy()


def combination_at(grid: Grid, index: int) -> Candidate:
    """The one that `combinations` gives at `index`, without listing those before it."""
    candidate = {}
    for name in reversed(names_in_order(grid)):
        index, position = divmod(index, len(grid[name]))
        candidate[name] = grid[name][position]
    return candidate


def grid_size(grid: Grid) -> int:
    return prod(map(len, grid.values()))


def as_grids(given: Grid | Iterable[Grid]) -> list[Grid]:
    if isinstance(given, Mapping):
        return [given]
    grids = list(given) if isinstance(given, Iterable) else [given]
    for grid in grids:
        if not isinstance(grid, Mapping):
            raise TypeError(f"parameters must be a dict or a list of dicts, got {grid!r}")
    return grids


def check_values(name: str, values: Any) -> None:
    if isinstance(values, str) or not isinstance(values, LISTS):
        raise TypeError(f"the values of {name!r} must be a list, even if of one, got {values!r}")
    if len(values) == 0 or getattr(values, "ndim", 1) > 1:
        raise ValueError(f"the values of {name!r} must be a non-empty, one-dimensional list")
