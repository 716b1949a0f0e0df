"""A mistaken penalty can make the descent crawl, so a replay gives up long before `max_iter`."""

from collections.abc import Sequence

from conformance.operations.linear.screening import MOST_SWEEPS
from conformance.protocol.case import Answer
from conformance.protocol.mistake import Mistake, Replacement
from lodestar_ref.linear.elastic_net import Descent, as_descent

WORK = 2.5


def _briefly(tol: float, max_iter: int, positive: bool) -> Descent:
    return as_descent(tol, min(max_iter, 2 * MOST_SWEEPS), positive)


def guards(mistakes: Sequence[Mistake], earlier: Answer | None) -> Sequence[Replacement]:
    return [(as_descent, _briefly)]
