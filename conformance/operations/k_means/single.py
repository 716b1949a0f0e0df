"""In float32, which runs meet no tie that rounding would settle."""

import numpy as np

from conformance.operations.k_means.screening import screened
from conformance.operations.k_means.ties import Arithmetic
from conformance.operations.k_means.trace import Call
from conformance.protocol.case import Case, Request, Tolerance
from conformance.protocol.single import EPSILON, LOOSEST, rounding
from lodestar_ref.k_means import update

FLOAT32 = Arithmetic(margin=2e-5, rounding=8 * EPSILON, grid=16, reach=64)


def tolerance(case: Case) -> Tolerance | None:
    samples = np.array(case.request["samples"], float)
    share, spread = rounding(case.size), float(np.ptp(samples, axis=0).max())
    # A centre is rounded where it lies, however far that is from the origin.
    slack = share * spread + 4 * EPSILON * float(abs(samples).max())
    if slack > LOOSEST * (spread or 1) or not is_resolved(case.request):
        return None
    return Tolerance(4 * share, slack)


def is_resolved(request: Request) -> bool:
    found = screened(request, FLOAT32)
    return found is not None and not (found.ties and any(map(_leaves_the_grid, found.trace)))


def _leaves_the_grid(call: Call) -> bool:
    """A sum times the reciprocal of its mass can be exact in doubles, and not in float32."""
    if call.step is not update.moved_centres:
        return False
    _, weights, _, labels = call.args
    masses = np.bincount(labels, weights, len(call.result)).astype(np.float32)
    return any(
        (centre.astype(np.float32) * mass * (1 / mass) != centre).any()
        for centre, mass in zip(call.result, masses, strict=True)
        if mass and FLOAT32.on_grid(centre)
    )
