"""New cases like those of `core`."""

from collections.abc import Iterator

import numpy as np

from conformance.datasets.families import FAMILIES
from conformance.operations.agglomerative import LINKAGES
from conformance.operations.agglomerative.cases.cuts import COUNTS, THRESHOLDS, clustering_request
from conformance.protocol.case import Case
from conformance.protocol.draws import Draws
from conformance.standalone.wire import to_wire
from lodestar_ref import build_tree, cut_tree

SIZES = (*range(2, 13), *range(4, 9), 14, 17, 20, 24, 33, 48)
"""Mostly small, which is quick and shrinks well; rounding and sorting faults need the larger."""
FEATURES = (1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 5, 8, 17)
_NAMES = list(FAMILIES)


def _core(draws: Draws) -> Iterator[Case]:
    while True:
        samples = FAMILIES[draws.choice(_NAMES)](draws, draws.choice(SIZES), draws.choice(FEATURES))
        points = np.array(samples, dtype=np.float64)
        for linkage in LINKAGES:
            tree = build_tree(points, linkage)
            heights = tree.distances.tolist()
            for pool in (COUNTS, THRESHOLDS):
                cut = draws.choice(pool)(draws, heights)
                yield Case(
                    request=clustering_request("", samples, linkage, **cut.fields),
                    expected=to_wire(cut_tree(tree, **cut.fields)._asdict()),
                )


FRESH = {"core": _core}
