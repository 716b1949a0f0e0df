"""The reference's answer."""

from typing import Any

from conformance.protocol.case import Answer, Request
from lodestar_ref.agglomerative.clustering import agglomerate, checked_input
from lodestar_ref.agglomerative.graph.edges import as_edges
from lodestar_ref.agglomerative.validation import check_cut


def _cluster(**fields: Any) -> Answer:
    return agglomerate(**fields)._asdict()


def check_gradable(request: Request) -> None:
    n = len(checked_input(request["samples"], request["linkage"], request["metric"])[0])
    check_cut(n, request.get("n_clusters"), request.get("distance_threshold"))
    as_edges(request.get("connectivity", []), n)


ANSWERS = {"agglomerative": _cluster}
