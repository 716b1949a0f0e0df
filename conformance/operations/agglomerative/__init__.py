"""Agglomerative clustering: build a tree and cut it."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, UnsetType

from conformance.cases.model import Answer, NonFinite, Request
from conformance.operations.agglomerative.grading import grade_clustering
from conformance.operations.agglomerative.structure import ClusteringAnswer
from conformance.operations.operation import Operation

LINKAGES = ("ward", "complete", "average", "single")
OPTIONS = ("metric", "n_clusters", "distance_threshold", "connectivity", "compute_full_tree")


class ClusteringRequest(msgspec.Struct):
    """Build a tree, and cut it by exactly one of `n_clusters` and `distance_threshold`."""

    id: str
    op: Literal["agglomerative"]
    samples: list[list[float | NonFinite]]
    linkage: str
    metric: str
    n_clusters: int | UnsetType = UNSET
    distance_threshold: float | UnsetType = UNSET
    connectivity: (
        list[Annotated[list[int], msgspec.Meta(min_length=2, max_length=2)]] | UnsetType
    ) = UNSET
    compute_full_tree: bool | UnsetType = UNSET

    def __post_init__(self) -> None:
        if (self.n_clusters is UNSET) == (self.distance_threshold is UNSET):
            raise ValueError("give exactly one of n_clusters and distance_threshold")


def refuses_only_the_cut(request: Request) -> bool:
    n = len(request.get("samples", ()))
    in_range = 1 <= request.get("n_clusters", 1) <= n and request.get("distance_threshold", 0) >= 0
    return n >= 2 and not in_range


def _cluster(reference: Any, request: Request) -> Answer:
    options = {name: request[name] for name in OPTIONS if name in request}
    return clustering_answer(
        reference.agglomerate(request["samples"], request["linkage"], **options)
    )


def clustering_answer(result: Any) -> Answer:
    return {
        "children": result.children.tolist(),
        "distances": result.distances.tolist(),
        "labels": result.labels.tolist(),
        "n_clusters": result.n_clusters,
    }


def _check_gradable(request: Request) -> None:
    from lodestar_ref.clustering import checked_input
    from lodestar_ref.graph.edges import as_edges
    from lodestar_ref.validation import check_cut

    n = len(checked_input(request["samples"], request["linkage"], request["metric"])[0])
    check_cut(n, request.get("n_clusters"), request.get("distance_threshold"))
    as_edges(request.get("connectivity", []), n)


AGGLOMERATIVE = Operation(
    ("agglomerative",),
    ClusteringRequest,
    ClusteringAnswer,
    _cluster,
    grade_clustering,
    _check_gradable,
)
