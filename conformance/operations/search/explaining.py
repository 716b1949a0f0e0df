"""A search's steps, and where another answer leaves them."""

from collections.abc import Iterator
from itertools import islice
from math import prod

from conformance.operations import OPERATIONS
from conformance.operations.search import FAMILY, RANKS, SEARCHES
from conformance.operations.search.legality import faults
from conformance.operations.search.legality.candidates import kinds_of, spaces_of
from conformance.operations.search.locating import locate
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import mismatches, typed
from conformance.text import one_line
from lodestar_ref.search.grid import names_in_order
from lodestar_ref.search.sampling import method_for
from lodestar_ref.splits.folds import k_fold

MOST_CANDIDATES = 30
MOST_MISMATCHES = 5


def steps(case: Case) -> Iterator[str]:
    yield from ["", "Steps:", *(f"  {one_line(line)}" for line in _steps(case))]


def _steps(case: Case) -> Iterator[str]:
    request, golden, spaces = case.request, case.expected, spaces_of(case.request)
    for number, space in enumerate(spaces):
        yield f"grid {number} takes its parameters in the order {names_in_order(space)}"
    if kinds_of(spaces):
        yield "there is a distribution, so each candidate draws its grid and then each parameter"
    elif "n_iter" in request:
        size = sum(prod(map(len, space.values())) for space in spaces)
        method = method_for(size, request["n_iter"]).__name__.replace("_", " ")
        yield f"{request['n_iter']} of {size:,} candidates are wanted, so they are chosen {method}"
    if request["op"] in SEARCHES:
        for number, test in enumerate(k_fold(case.size, request["cv"])):
            yield f"fold {number} tests rows {test[0]} to {test[-1]}, and fits both steps on the rest"
    table = request["test_scores"] if request["op"] == RANKS else golden.get("test_scores", [])
    for index in range(min(len(table or golden["params"]), MOST_CANDIDATES)):
        yield f"candidate {index}: {golden['params'][index] if 'params' in golden else table[index]}"
        if table:
            yield f"mean {golden['mean_test_score'][index]}, rank {golden['rank_test_score'][index]}"
    if table:
        yield f"the first of rank 1 wins: candidate {golden['best_index']}"


def difference(case: Case, reply: Answer) -> Iterator[str]:
    answer = typed(reply, OPERATIONS[case.request["op"]].answer_type)
    tolerance = case.tolerance or OPERATIONS[case.request["op"]].tolerance
    found = list(mismatches(answer, case.expected))
    if shown := [one for one in found if not one.within(tolerance)] or found:
        yield from ["", "The first differences:"]
        yield from (f"  {one_line(str(one))}" for one in islice(shown, MOST_MISMATCHES))
    if not any(faults(case, answer)):
        yield "Taken alone, this answer is legal."
    stage = next(stage for stage in FAMILY.stages if stage.name == locate(case, reply))
    yield f"Look at {stage.covers}: docs/{stage.section}."
