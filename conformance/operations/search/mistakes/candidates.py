"""Which candidates there are, and their order."""

from collections.abc import Iterator
from typing import Any

from conformance.operations.search import GRID, GRID_SEARCH, RANDOM_SEARCH, SAMPLER, SEARCHES
from conformance.protocol.mistake import Topic
from lodestar_ref.common.random_stream import Stream, new_stream
from lodestar_ref.search.distributions import LogUniform, RandInt, Uniform
from lodestar_ref.search.grid import Candidate, Grid, check_values, combinations, names_in_order
from lodestar_ref.search.sampling import (
    all_lists,
    by_permutation,
    by_rejection,
    by_reservoir,
    distinct_indices,
    drawn_grid,
)

of_grid = Topic("The grid", "search", "grid")
of_sampling = Topic("Sampling", "search", "sampling")
LISTED, DRAWN = (GRID, GRID_SEARCH), (SAMPLER, RANDOM_SEARCH)
BY_CODE_POINT = "Sort the names by code point."
BY_SHARE = "Choose the method by the share of the grid that is wanted."
LARGEST_PERMUTED = 100_000


@of_grid(
    names_in_order,
    "Parameters keep the order they were written in.",
    BY_CODE_POINT,
    GRID,
    SAMPLER,
    *SEARCHES,
)
def grid_names_unsorted(grid: Grid) -> list[str]:
    return list(grid)


@of_grid(
    names_in_order,
    "Names are sorted without regard to case, as a locale does.",
    BY_CODE_POINT,
    GRID,
    SAMPLER,
)
def grid_names_sorted_by_locale(grid: Grid) -> list[str]:
    return sorted(grid, key=str.casefold)


@of_grid(
    names_in_order,
    "The first name varies fastest.",
    "Vary the last name fastest.",
    GRID,
    SAMPLER,
    *SEARCHES,
)
def first_name_varies_fastest(grid: Grid) -> list[str]:
    return names_in_order(grid)[::-1]


@of_grid(
    combinations,
    "A grid without names has no candidate.",
    "Give it one, which sets nothing.",
    *LISTED,
)
def empty_grid_skipped(grid: Grid) -> Iterator[Candidate]:
    return combinations(grid) if grid else iter(())


@of_grid(combinations, "A repeated value is tried once.", "Keep every value of a list.", *LISTED)
def repeated_values_merged(grid: Grid) -> Iterator[Candidate]:
    return combinations({name: list(dict.fromkeys(values)) for name, values in grid.items()})


@of_grid(
    check_values,
    "An empty list gives no candidates.",
    "Refuse it.",
    GRID,
    SAMPLER,
    stage="refusals",
)
def empty_list_of_values_accepted(name: str, values: Any) -> None:
    pass


@of_sampling(
    new_stream, "The seed is always 42.", "Seed the generator with `random_state`.", *DRAWN
)
def search_seed_fixed(seed: int) -> Stream:
    return new_stream(42)


@of_sampling(distinct_indices, "The first candidates of the grid are taken.", "Draw them.", *DRAWN)
def first_candidates_taken(size: int, n_iter: int, stream: Stream) -> list[int]:
    return list(range(min(size, n_iter)))


@of_sampling(
    all_lists,
    "Lists are drawn from one by one, so a candidate can repeat.",
    "Without a distribution, draw distinct positions in the grid.",
    *DRAWN,
)
def lists_sampled_with_replacement(grids: list[Grid]) -> bool:
    return False


@of_sampling(
    distinct_indices, "The grid is always shuffled, and its front taken.", BY_SHARE, *DRAWN
)
def grid_always_permuted(size: int, n_iter: int, stream: Stream) -> list[int]:
    if size > LARGEST_PERMUTED:
        raise OverflowError("such a port runs out of memory")
    return by_permutation(size, n_iter, stream)


@of_sampling(
    distinct_indices, "Positions are always drawn one by one until enough differ.", BY_SHARE, *DRAWN
)
def repeats_always_rejected(size: int, n_iter: int, stream: Stream) -> list[int]:
    return by_rejection(size, min(size, n_iter), stream)


@of_sampling(
    by_reservoir,
    "When nearly all are wanted, the first ones are taken.",
    "Use the reservoir.",
    SAMPLER,
)
def reservoir_skipped(size: int, count: int, stream: Stream) -> list[int]:
    return list(range(count))


@of_sampling(distinct_indices, "The grid's size wraps at 32 bits.", "Count in 64 bits.", SAMPLER)
def grid_size_in_32_bits(size: int, n_iter: int, stream: Stream) -> list[int]:
    return distinct_indices(size % 2**32, n_iter, stream)


@of_sampling(
    drawn_grid, "Only the first grid is drawn from.", "Draw a grid for each candidate.", *DRAWN
)
def only_the_first_grid_sampled(grids: list[Grid], stream: Stream) -> Grid:
    return grids[0]


@of_sampling(
    Uniform.rvs, "`scale` is taken for the upper bound.", "Draw from loc to loc + scale.", *DRAWN
)
def uniform_scale_as_upper_bound(self: Uniform, random_state: Stream) -> float:
    return float(self.loc + (self.scale - self.loc) * random_state.random_sample())


@of_sampling(
    LogUniform.rvs, "A log-uniform value is drawn uniformly.", "Draw its logarithm.", *DRAWN
)
def loguniform_drawn_uniformly(self: LogUniform, random_state: Stream) -> float:
    return Uniform(self.a, self.b - self.a).rvs(random_state)


@of_sampling(RandInt.rvs, "`high` can be drawn.", "Stop below it.", *DRAWN)
def randint_includes_high(self: RandInt, random_state: Stream) -> int:
    return RandInt(self.low, self.high + 1).rvs(random_state)
