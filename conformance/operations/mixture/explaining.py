"""The reference's rounds, and where an answer leaves them."""

from collections.abc import Iterator

from conformance.operations.mixture import FAMILY
from conformance.operations.mixture.locating import located
from conformance.operations.mixture.tracing import traced
from conformance.protocol.case import Answer, Case
from conformance.protocol.wording import departs_at, numbers
from lodestar_ref.mixture.model import Mixture


def steps(case: Case) -> Iterator[str]:
    traces, best = traced(case.request)
    for number, trace in enumerate(traces, 1):
        yield from ["", f"Run {number}{', the best' * (trace is best and len(traces) > 1)}:"]
        yield f"  start: {_described(trace.mixtures[0])}"
        for i, bound in enumerate(trace.run.lower_bounds, 1):
            yield f"  round {i}: bound {bound:.9g}; then {_described(trace.mixtures[i])}"
        why = "the bound moved by less than tol" if trace.run.converged else "max_iter is reached"
        yield f"  stop: {why}"


def _described(mixture: Mixture) -> str:
    return (
        f"weights {numbers(mixture.weights)}, means {' '.join(map(numbers, mixture.means))}, "
        f"covariances {numbers(mixture.covariances.ravel())}"
    )


def difference(case: Case, answer: Answer) -> Iterator[str]:
    stage, why = located(case, answer)
    yield from departs_at(FAMILY, stage, why) if why else ()
