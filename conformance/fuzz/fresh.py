"""Batches of new cases. A batch depends on the seed and its number, and on nothing else."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import cycle, islice

from conformance.cases.store import load_fixtures
from conformance.errors import CannotJudgeError
from conformance.operations import DEFAULT_SUITE, FAMILY_OF_SUITE, group_of, trusted_answer
from conformance.protocol.case import Case, Draft
from conformance.protocol.draws import Draws, SeededDraws
from conformance.protocol.shrinking import with_rows

BATCH = 256
PATIENCE = 5000
"""So many drafts in a row without a usable one mean that there will be none."""
LARGEST_RESAMPLED = 200

Filters = Mapping[str, Sequence[str]]
"""By request field, the values that are wanted."""


def fresh_batch(
    seed: int, number: int, suites: Sequence[str] = (DEFAULT_SUITE,), filters: Filters | None = None
) -> list[Case]:
    sources = [fresh_cases(suite, f"fuzz-{seed}-{number}", filters or {}) for suite in suites]
    return [next(source) for source in islice(cycle(sources), BATCH)]


def fresh_cases(suite: str, seed: str, filters: Filters) -> Iterator[Case]:
    """Good, robust cases like those of the suite, without end, answered by the reference."""
    family, draws, last = FAMILY_OF_SUITE[suite], SeededDraws(f"{seed}-{suite}"), 0
    drafts = family.fresh[suite](draws) if suite in family.fresh else _resampled(suite, draws)
    for turn, draft in enumerate(drafts):
        if turn - last > PATIENCE:
            break
        if any(draft.request.get(name) not in wanted for name, wanted in filters.items()):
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
