"""Every round of every run of the reference, for screening and explaining."""

from typing import Any, NamedTuple

from conformance.protocol.case import Request
from conformance.protocol.substitution import replaced
from conformance.standalone.wire import arguments_of
from lodestar_ref.mixture.fitting import Run, gaussian_mixture, run_from
from lodestar_ref.mixture.model import Mixture, expect


class Trace(NamedTuple):
    run: Run
    mixtures: list[Mixture]
    """The start, and the result of each round."""


def traced(request: Request) -> tuple[list[Trace], Trace]:
    """All the runs, and the best."""
    traces, seen = list[Trace](), list[Mixture]()

    def noted_round(samples: Any, mixture: Mixture) -> Any:
        seen.append(mixture)
        return expect(samples, mixture)

    def noted_run(*args: Any) -> Run:
        run = run_from(*args)
        traces.append(Trace(run, [*seen, run.mixture]))
        seen.clear()
        return run

    with replaced([(expect, noted_round), (run_from, noted_run)]):
        best = gaussian_mixture(**arguments_of(request))
    return traces, next(trace for trace in traces if trace.run is best)
