"""Requests drawn at random."""

from collections.abc import Iterator

from conformance.datasets.families import FAMILIES, INTEGER_FAMILIES
from conformance.datasets.matrices import under_metric
from conformance.operations.neighbors import OP
from conformance.protocol.case import Draft
from conformance.protocol.draws import Draws

MODES = ("connectivity", "distance")
METRICS = ("euclidean", "euclidean", "manhattan", "chebyshev", "precomputed")
SIZES = (*range(2, 13), 16, 20, 33, 70)


def _drafts(draws: Draws) -> Iterator[Draft]:
    while True:
        n, features = draws.choice(SIZES), draws.choice((1, 1, 2, 2, 2, 3, 4, 17))
        samples = FAMILIES[draws.choice([*INTEGER_FAMILIES, "extreme"])](draws, n, features)
        options = {
            "n_neighbors": draws.between(1, draws.choice((n, min(n, 4)))),
            "mode": draws.choice(MODES),
            "include_self": draws.choice((False, False, True, "auto")),
        }
        yield Draft({"op": OP} | under_metric(samples, draws.choice(METRICS)) | options, "")


FRESH = {"neighbors": _drafts}
