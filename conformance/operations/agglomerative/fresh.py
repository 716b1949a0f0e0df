"""New cases like those of each suite."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from conformance.datasets.families import FAMILIES
from conformance.operations.agglomerative import LINKAGES
from conformance.operations.agglomerative.cases import metrics
from conformance.operations.agglomerative.cases.cuts import COUNTS, THRESHOLDS, clustering_request
from conformance.operations.agglomerative.cases.graph import graphs
from conformance.operations.agglomerative.reference import ANSWERS
from conformance.operations.agglomerative.screening import is_robust
from conformance.protocol.case import Case, Draft
from conformance.protocol.draws import Draws
from conformance.standalone.wire import to_wire
from lodestar_ref import build_tree, cut_tree

SIZES = (*range(2, 13), *range(4, 9), 14, 17, 20, 24, 33, 48)
"""Mostly small, which is quick and shrinks well; rounding and sorting faults need the larger."""
FEATURES = (1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 5, 8, 17)
CONNECTED = ("chain", "backward-chain", "grid", "complete", "loops-and-repeats")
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


def _other(names: Sequence[str], has_graph: bool, draws: Draws) -> Iterator[Draft]:
    while True:
        metric, n = draws.choice(names), draws.choice(SIZES)
        samples = FAMILIES[draws.choice(_NAMES)](draws, n, draws.choice(FEATURES))
        if metric == "precomputed":
            samples = draws.rows(n, n, 5)
        linkage = draws.choice(LINKAGES if metric in ("euclidean", "l2") else metrics.LINKAGES)
        more = {}
        if has_graph:
            # Where parts are equally near, which bridge joins them is an accident.
            shapes = graphs(samples, str(draws.between(0, 10**6))) if len(samples) > 3 else {}
            more["connectivity"] = shapes.get(
                draws.choice(CONNECTED), [[0, 1], [len(samples) - 1, 1]]
            )
        request = clustering_request("", samples, linkage, metric, n_clusters=1, **more)
        if not is_robust(request):
            continue
        try:
            whole = ANSWERS["agglomerative"](
                samples=samples, linkage=linkage, metric=metric, n_clusters=1, **more
            )
        except ValueError:  # Such as a zero vector under cosine.
            continue
        for pool in (COUNTS, THRESHOLDS):
            cut = draws.choice(pool)(draws, sorted(whole["distances"].tolist()))
            yield Draft(clustering_request("", samples, linkage, metric, **cut.fields, **more), "")


FRESH = {
    "core": _core,
    "metrics": partial(_other, (*metrics.METRICS, *metrics.ALIASES, "precomputed"), False),
    "graph": partial(_other, ("euclidean", "euclidean", "manhattan"), True),
    "correlation": partial(_other, ("correlation",), False),
    "large": _core,
}
