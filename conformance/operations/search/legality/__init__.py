"""What a search may answer with another generator, another rounding or another tie-break."""

from collections.abc import Iterator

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
from conformance.operations.search.legality.candidates import (
    candidate_faults,
    same_candidates,
    spaces_of,
)
from conformance.operations.search.legality.fits import fitted_answer
from conformance.operations.search.legality.ranks import ranking_faults
from conformance.protocol.case import Answer, Case, Tolerance
from conformance.protocol.comparison import mismatches

OPS = (GRID, SAMPLER, RANKS, GRID_SEARCH, RANDOM_SEARCH)


def faults(case: Case, answer: Answer) -> Iterator[tuple[str, str]]:
    """Each with its stage. Only the first counts, since a check relies on those before it."""
    request, right = case.request, case.expected
    tolerance = case.tolerance or (SOLVING if request["op"] in SEARCHES else ROUNDING)
    if "params" in right:
        found = candidate_faults(spaces_of(request), answer["params"], len(right["params"]))
        yield from ((choosing_stage(case), why) for why in found)
    if request["op"] in SEARCHES:
        right = fitted_answer(request, answer["params"], answer["best_index"])
        yield from _beyond("scoring", answer, right, tolerance, "test_scores")
    if "mean_test_score" in right:
        yield from _beyond("ranking", answer, right, tolerance, "mean_test_score", "std_test_score")
        yield from (("ranking", why) for why in ranking_faults(answer, tolerance))
    yield from _beyond("refit", answer, right, tolerance, "coef", "intercept")


def choosing_stage(case: Case) -> str:
    return "grid" if "param_grid" in case.request else "sampling"


def _beyond(
    stage: str, answer: Answer, right: Answer, tolerance: Tolerance, *fields: str
) -> Iterator[tuple[str, str]]:
    wanted = {name: right[name] for name in fields if name in right}
    return ((stage, str(one)) for one in mismatches(answer, wanted) if not one.within(tolerance))


def _fault(case: Case, answer: Answer) -> str | None:
    return next((why for _, why in faults(case, answer)), None)


def _reordered(case: Case, answer: Answer) -> str | None:
    got, golden = answer.get("params"), case.expected.get("params")
    if got != golden and same_candidates(got, golden) and not _fault(case, answer):
        return "the same candidates in another order"
    return None


EQUIVALENCES = dict.fromkeys(OPS, _reordered)
FAULTS = dict.fromkeys(OPS, _fault)
