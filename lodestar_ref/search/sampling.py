"""Some candidates at random: from lists without repeats, or else each drawn on its own."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from lodestar_ref.common.parameters import check_count
from lodestar_ref.common.random_stream import Seed, Stream, seeded_stream
from lodestar_ref.search.grid import (
    Candidate,
    Grid,
    ParameterGrid,
    as_grids,
    check_values,
    names_in_order,
)


class ParameterSampler:
    """A parameter has a list of values, or a distribution: anything with SciPy's method `rvs`."""

    def __init__(
        self, param_distributions: Grid | Iterable[Grid], n_iter: int, *, random_state: Seed = None
    ) -> None:
        self.param_distributions = as_grids(param_distributions)
        self.n_iter, self.random_state = n_iter, random_state
        for grid in self.param_distributions:
            for name, values in grid.items():
                if not is_distribution(values):
                    check_values(name, values)

    def __iter__(self) -> Iterator[Candidate]:
        if len(self) < self.n_iter:
            warnings.warn(
                f"The total space of parameters {len(self)} is smaller than n_iter={self.n_iter}, "
                "so each candidate is tried once",
                stacklevel=2,
            )
        return sampled(self.param_distributions, self.n_iter, seeded_stream(self.random_state))

    def __len__(self) -> int:
        grids = self.param_distributions
        return min(self.n_iter, len(ParameterGrid(grids))) if all_lists(grids) else self.n_iter


def sampled(grids: list[Grid], n_iter: int, stream: Stream) -> Iterator[Candidate]:
    check_count("n_iter", n_iter, least=0)
    if not all_lists(grids):
        return (drawn_candidate(drawn_grid(grids, stream), stream) for _ in range(n_iter))
    whole = ParameterGrid(grids)
    return (whole[index] for index in distinct_indices(len(whole), n_iter, stream))


def is_distribution(values: Any) -> bool:
    return hasattr(values, "rvs")


def all_lists(grids: list[Grid]) -> bool:
    return not any(is_distribution(values) for grid in grids for values in grid.values())


def drawn_grid(grids: list[Grid], stream: Stream) -> Grid:
    """Each is as likely as another, whatever its size."""
    return grids[stream.randint(len(grids))]


def drawn_candidate(grid: Grid, stream: Stream) -> Candidate:
    return {name: drawn_value(grid[name], stream) for name in names_in_order(grid)}


def drawn_value(values: Any, stream: Stream) -> Any:
    if is_distribution(values):
        return values.rvs(random_state=stream)
    return values[stream.randint(len(values))]


def distinct_indices(size: int, n_iter: int, stream: Stream) -> list[int]:
    return method_for(size, n_iter)(size, min(n_iter, size), stream)


def method_for(size: int, n_iter: int) -> Callable[[int, int, Stream], list[int]]:
    """The share that is wanted decides the method, and each method draws differently."""
    share = n_iter / size if size else 1.0
    return by_rejection if share <= 0.01 else by_permutation if share < 0.99 else by_reservoir


def by_rejection(size: int, count: int, stream: Stream) -> list[int]:
    chosen: dict[int, None] = {}
    while len(chosen) < count:
        chosen[int(stream.randint(size))] = None
    return list(chosen)


def by_permutation(size: int, count: int, stream: Stream) -> list[int]:
    chosen: list[int] = stream.permutation(size)[:count].tolist()
    return chosen


def by_reservoir(size: int, count: int, stream: Stream) -> list[int]:
    """When all are wanted, nothing is drawn and they stay in the grid's order."""
    chosen = list(range(count))
    for index in range(count, size):
        if (place := stream.randint(index + 1)) < count:
            chosen[place] = index
    return chosen
