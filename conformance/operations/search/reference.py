"""The reference's answers."""

from collections.abc import Iterator
from typing import Any

from conformance.operations.search import GRID, GRID_SEARCH, RANDOM_SEARCH, RANKS, SAMPLER
from conformance.protocol.case import Answer
from lodestar_ref.common.random_stream import seeded_stream
from lodestar_ref.search.distributions import LogUniform, RandInt, Uniform
from lodestar_ref.search.grid import Candidate, Grid, ParameterGrid
from lodestar_ref.search.ranking import rank_candidates
from lodestar_ref.search.sampling import ParameterSampler, sampled
from lodestar_ref.search.scaled_ridge import search_scaled_ridge

DISTRIBUTIONS: dict[str, Any] = {"uniform": Uniform, "loguniform": LogUniform, "randint": RandInt}


def _values(given: Any) -> Any:
    if isinstance(given, list):
        return given
    arguments = dict(given)
    return DISTRIBUTIONS[arguments.pop("distribution")](**arguments)


def _drawn(param_distributions: list[Grid], n_iter: int, random_state: int) -> Iterator[Candidate]:
    grids = [{name: _values(given) for name, given in one.items()} for one in param_distributions]
    # Iterating the sampler itself would warn of a grid that is smaller than n_iter.
    checked = ParameterSampler(grids, n_iter).param_distributions
    return sampled(checked, n_iter, seeded_stream(random_state))


def _search(samples: Any, y: Any, cv: int, scoring: str, **space: Any) -> Answer:
    candidates = ParameterGrid(**space) if "param_grid" in space else _drawn(**space)
    search = search_scaled_ridge(samples, y, candidates, cv=cv, scoring=scoring)
    ranking = search.ranking._asdict()
    del ranking["std_test_score"]
    scores = {"params": search.params, "test_scores": search.test_scores}
    return scores | ranking | search.best.ridge._asdict()


ANSWERS = {
    GRID: lambda param_grid: {"params": list(ParameterGrid(param_grid))},
    SAMPLER: lambda **fields: {"params": list(_drawn(**fields))},
    RANKS: lambda test_scores: rank_candidates(test_scores)._asdict(),
    GRID_SEARCH: _search,
    RANDOM_SEARCH: _search,
}
