"""Batches of new cases. A batch depends on the seed and its number, and on nothing else."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import cycle, islice

from conformance.cases.store import load_fixtures
from conformance.errors import CannotJudgeError
from conformance.operations import (
    DEFAULT_SUITE,
    FAMILY_OF_SUITE,
    OPERATIONS,
    SUITES,
    family_of,
    group_of,
    trusted_answer,
)
from conformance.protocol.case import Case, Draft, Request
from conformance.protocol.draws import Draws, SeededDraws
from conformance.protocol.shrinking import with_rows

BATCH = 256
PATIENCE = 5000
"""So many drafts in a row without a usable one mean that there will be none."""
LARGEST_RESAMPLED = 200
ENLARGED_EVERY = 16
"""One batch in so many starts with cases of over a thousand samples. A default run has none."""

Filters = Mapping[str, Sequence[str]]
"""By request field, the values that are wanted."""


def fresh_batch(
    seed: int, number: int, suites: Sequence[str] = (DEFAULT_SUITE,), filters: Filters | None = None
) -> list[Case]:
    sources = [fresh_cases(suite, f"fuzz-{seed}-{number}", filters or {}) for suite in suites]
    batch = [next(source) for source in islice(cycle(sources), BATCH)]
    draws = SeededDraws(f"enlarged-{seed}-{number}")
    for place, suite in enumerate(suites):
        if SUITES[suite].large or number % ENLARGED_EVERY == ENLARGED_EVERY - 1:
            batch[place] = enlarged(batch[place], draws)
    return batch


def enlarged(case: Case, draws: Draws) -> Case:
    """With its rows drawn again, over a thousand of them, if that leaves a good, robust case."""
    request = case.request
    if not case.size or any(name in request for name in OPERATIONS[request["op"]].pairs):
        return case  # A graph's edges would leave most of the new rows unconnected.
    request = with_rows(request, draws.integers(draws.between(1001, 1100), case.size))
    expected = trusted_answer(request)
    # A tolerance is fitted to the rounding of the case that it came with.
    if "error" in expected or case.tolerance or not family_of(request).is_robust(request):
        return case
    return Case(request=request, expected=expected)


def fitting_suites(suites: Sequence[str], filters: Filters) -> list[str]:
    """Less those that have a filter's field, but never with a value that is wanted."""

    def has_any(suite: str) -> bool:
        return any(_fits(case.request, filters) for case in _small_cases(suite))

    fitting = [s for s in suites if not filters or SUITES[s].large or has_any(s)]
    if not fitting:
        raise CannotJudgeError(f"no fresh case of {', '.join(suites)} fits these options")
    return fitting


def _fits(request: Request, filters: Filters) -> bool:
    """A filter says nothing of an operation that lacks its field."""
    return all(request[name] in wanted for name, wanted in filters.items() if name in request)


def fresh_cases(suite: str, seed: str, filters: Filters) -> Iterator[Case]:
    """Good, robust cases like those of the suite, without end, answered by the reference."""
    family, draws, last = FAMILY_OF_SUITE[suite], SeededDraws(f"{seed}-{suite}"), 0
    drafts = family.fresh[suite](draws) if suite in family.fresh else _resampled(suite, draws)
    for turn, draft in enumerate(drafts):
        if turn - last > PATIENCE:
            break
        if not _fits(draft.request, filters):
            continue
        request = draft.request | {"id": f"{group_of(draft.request)}/{seed}-{suite}-{turn}"}
        expected = draft.expected if isinstance(draft, Case) else trusted_answer(request)
        if "error" not in expected and family.is_robust(request):
            last = turn
            yield Case(request=request, expected=expected, tolerance=draft.tolerance)
    raise CannotJudgeError(f"no fresh case of the suite {suite!r} fits these options")


def _resampled(suite: str, draws: Draws) -> Iterator[Case | Draft]:
    """Rows drawn with replacement, which makes new ties."""
    while cases := _small_cases(suite):
        case = draws.choice(cases)
        rows = draws.integers(draws.between(2, 2 * case.size), case.size)
        yield Draft(with_rows(case.request, rows), case.note, case.tolerance)


@cache
def _small_cases(suite: str) -> list[Case]:
    cases = load_fixtures(suites=[suite]).cases
    return [c for c in cases if 0 < c.size <= LARGEST_RESAMPLED and "error" not in c.expected]
