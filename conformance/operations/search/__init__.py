"""Searching for parameters: the candidates, their scores on the folds, and the winner."""

import msgspec

from conformance.protocol.case import Tolerance
from conformance.protocol.family import Family, Stage, Suite
from conformance.protocol.operation import Number, Operation, Rows

GRID, SAMPLER, RANKS = "parameter_grid", "parameter_sampler", "rank_candidates"
GRID_SEARCH, RANDOM_SEARCH = "grid_search", "randomized_search"
SEARCHES = (GRID_SEARCH, RANDOM_SEARCH)

ROUNDING = Tolerance(relative=1e-12, absolute=1e-12)
"""For another order of summing, or another exp and log."""
SOLVING = Tolerance(relative=1e-9, absolute=1e-9)
"""For another way of solving the ridge."""

Value = bool | int | float | str
Candidate = dict[str, Value]


class _Distribution(msgspec.Struct, tag_field="distribution", forbid_unknown_fields=True):
    pass


class Uniform(_Distribution, tag="uniform"):
    """From `loc` to `loc + scale`."""

    loc: float
    scale: float


class LogUniform(_Distribution, tag="loguniform"):
    """From `a` to `b`, with a uniform logarithm."""

    a: float
    b: float


class RandInt(_Distribution, tag="randint"):
    """From `low` up to, but without, `high`."""

    low: int
    high: int


Grids = list[dict[str, list[Value]]]
Spaces = list[dict[str, list[Value] | Uniform | LogUniform | RandInt]]


class GridRequest(msgspec.Struct):
    """List the candidates of these grids."""

    param_grid: Grids


class SamplerRequest(msgspec.Struct):
    """Draw `n_iter` candidates."""

    param_distributions: Spaces
    n_iter: int
    random_state: int


class CandidatesAnswer(msgspec.Struct):
    """The candidates, in order."""

    params: list[Candidate]


class RanksRequest(msgspec.Struct):
    """Rank candidates by their scores: a row for each, with a column for each fold."""

    test_scores: Rows


class RanksAnswer(msgspec.Struct):
    """Each candidate's mean, deviation and rank, and the winner."""

    mean_test_score: list[Number]
    std_test_score: list[Number]
    rank_test_score: list[int]
    best_index: int


class _SearchRequest(msgspec.Struct, kw_only=True):
    samples: Rows
    y: list[Number]
    cv: int = 5
    scoring: str = "r2"


class GridSearchRequest(_SearchRequest, kw_only=True):
    """Cross-validate a scaler and a ridge on every candidate, and refit the winner."""

    param_grid: Grids


class RandomizedSearchRequest(_SearchRequest, kw_only=True):
    """Cross-validate a scaler and a ridge on `n_iter` drawn candidates, and refit the winner."""

    param_distributions: Spaces
    n_iter: int = 10
    random_state: int


class SearchAnswer(msgspec.Struct):
    """The candidates with their scores on each fold, the winner, and its ridge."""

    params: list[Candidate]
    test_scores: Rows
    mean_test_score: list[Number]
    rank_test_score: list[int]
    best_index: int
    coef: list[Number]
    intercept: Number


FAMILY = Family(
    __name__,
    title="Searches",
    spec="spec-search.md",
    suites=(
        Suite(
            "search",
            "Grids, seeded sampling, ranks of tied scores, and whole searches over a scaler and a ridge.",
        ),
    ),
    stages=(
        Stage("grid", "the candidates of a grid, and their order", "spec-search.md#the-grid"),
        Stage("sampling", "the candidates that a seed draws", "spec-search.md#sampling"),
        Stage("scoring", "fitting and scoring on each fold", "spec-search.md#scoring"),
        Stage("ranking", "mean scores, ranks and the winner", "spec-search.md#ranking"),
        Stage("refit", "the winner's fit on all the samples", "spec-search.md#the-refit"),
        Stage(
            "refusals", "input refused or accepted wrongly, and crashes", "spec-search.md#refusals"
        ),
    ),
    operations=(
        Operation(GRID, GridRequest, CandidatesAnswer),
        Operation(SAMPLER, SamplerRequest, CandidatesAnswer),
        Operation(RANKS, RanksRequest, RanksAnswer, ROUNDING),
        Operation(GRID_SEARCH, GridSearchRequest, SearchAnswer, SOLVING),
        Operation(RANDOM_SEARCH, RandomizedSearchRequest, SearchAnswer, SOLVING),
    ),
)
