"""Each sample's neighbours in words, and where an answer leaves them."""

from collections.abc import Iterable, Iterator

from conformance.operations.neighbors import NeighborsReply
from conformance.operations.neighbors.legality import find_faults, with_self
from conformance.protocol.case import Answer, Case
from conformance.protocol.comparison import typed
from conformance.protocol.verdicts import UndecidedError
from conformance.text import one_line
from lodestar_ref.common.space import as_space
from lodestar_ref.neighbors.nearest import candidates, distances_to_all, nearest


def steps(case: Case) -> Iterator[str]:
    yield from ["", "What each row must hold:"]
    yield from _rows(case, range(case.size))


def difference(case: Case, reply: Answer) -> Iterator[str]:
    try:
        fault = next(find_faults(case, typed(reply, NeighborsReply)), None)
    except UndecidedError:
        return
    if fault:
        yield from ["", f"The first fault: {fault.reason}."]
        yield from _rows(case, [] if fault.row is None else [fault.row])


def _rows(case: Case, chosen: Iterable[int]) -> Iterator[str]:
    request, k = case.request, case.request["n_neighbors"]
    space = as_space(request["samples"], request["metric"])
    for i in chosen:
        apart = distances_to_all(space, i)
        among = candidates(apart, i, with_self(request))
        found = nearest(apart, among, k)
        last = apart[found[-1]]
        tied = among[apart[among] == last].tolist()
        sure = [j for j in found if apart[j] < last or found[-1] == tied[-1]]
        parts = [f"{j} at {apart[j]}" for j in sure]
        if len(sure) < k:
            parts.append(f"any {k - len(sure)} of {tied} at {last}")
        yield f"  row {i}: {one_line(', '.join(parts))}"
