"""New requests like those of the suites."""

from collections.abc import Iterator
from functools import partial

from conformance.operations.k_means import FULL, FULL_SUITE, MINI, MINI_SUITE
from conformance.operations.k_means.cases.requests import (
    FEATURES,
    REQUESTS,
    SIZES,
    some_samples,
    tolerance_for,
)
from conformance.protocol.case import Draft
from conformance.protocol.draws import Draws


def _fresh(op: str, draws: Draws) -> Iterator[Draft]:
    while True:
        _, samples = some_samples(draws, draws.choice(SIZES), draws.choice(FEATURES))
        init = draws.choice(("given", "given", "given", "k-means++", "k-means++", "random"))
        yield Draft(REQUESTS[op](draws, samples, init), "", tolerance_for(samples))


FRESH = {FULL_SUITE: partial(_fresh, FULL), MINI_SUITE: partial(_fresh, MINI)}
