"""Agglomerative clustering: build a tree and cut it."""

import msgspec
from msgspec import UNSET, UnsetType

from conformance.protocol.case import Request
from conformance.protocol.family import Family, Stage, Suite
from conformance.protocol.operation import Check, Number, Operation, Pair, Rows

LINKAGES = ("ward", "complete", "average", "single")
CHAINED = ("ward", "complete", "average")


class ClusteringRequest(msgspec.Struct):
    """Build a tree, and cut it by exactly one of `n_clusters` and `distance_threshold`."""

    samples: Rows
    linkage: str = "ward"
    metric: str = "euclidean"
    n_clusters: int | UnsetType = UNSET
    distance_threshold: float | UnsetType = UNSET
    connectivity: list[Pair] | UnsetType = UNSET
    compute_full_tree: bool | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.n_clusters is UNSET and self.distance_threshold is UNSET:
            self.n_clusters = 2
        elif self.n_clusters is not UNSET and self.distance_threshold is not UNSET:
            raise ValueError("give exactly one of n_clusters and distance_threshold")


class ClusteringReply(msgspec.Struct):
    """Row k of `children` joins two nodes at height `distances[k]`, and creates node n + k."""

    children: list[Pair]
    distances: list[Number]
    labels: list[int]
    n_clusters: int


def _refuses_only_the_cut(request: Request) -> bool:
    n = len(request["samples"])
    in_range = 1 <= request.get("n_clusters", 1) <= n and request.get("distance_threshold", 0) >= 0
    return n >= 2 and not in_range


CHECKS = (
    Check("children", "the same merges, in the same order", lambda c, _: bool(c.children)),
    Check("distances", "the same heights", lambda c, tolerated: c.ulps == 0 or tolerated),
    Check("labels", "the same label numbers", lambda c, _: c.labels is not False, of_labels=True),
    Check(
        "ari",
        "the same clusters at the cut, however numbered (an adjusted Rand index of 1)",
        lambda c, _: c.ari in (None, 1),
        of_labels=True,
    ),
)

FAMILY = Family(
    __name__,
    title="Agglomerative clustering",
    spec="spec.md",
    suites=(
        Suite(
            "core",
            "Euclidean distance and the four linkages, on 2 to 300 samples, with every kind of cut.",
        ),
        Suite("metrics", "The other metrics, their aliases, and precomputed distances."),
        Suite("graph", "Connectivity constraints, disconnected graphs and early stops."),
        Suite("correlation", "The correlation metric, on profiles that are shifted and stretched."),
        Suite("large", "Deep trees, long chains and up to 46,342 samples.", large=True),
    ),
    stages=(
        Stage(
            "distances",
            "reading the samples, and the distance between two of them",
            "spec.md#distances",
        ),
        Stage(
            "search",
            "which pair merges next: the algorithm and its tie rules",
            "spec.md#the-chain",
            ("children",),
        ),
        Stage("update", "the distance to a merged cluster", "spec.md#the-chain", ("distances",)),
        Stage(
            "order", "sorting the merges, node numbers, the order within a pair", "spec.md#the-tree"
        ),
        Stage("cut", "how many clusters there are, and which", "spec.md#the-cut", ("n_clusters",)),
        Stage("labels", "how the clusters are numbered", "spec.md#the-cut", ("labels",)),
        Stage("printing", "how numbers are written", "adapters.md#numbers"),
        Stage("refusals", "input refused or accepted wrongly, and crashes", "spec.md#refusals"),
    ),
    operations=(
        Operation(
            "agglomerative",
            ClusteringRequest,
            ClusteringReply,
            group_by="linkage",
            groups=LINKAGES,
            checks=CHECKS,
            pairs=("children", "connectivity"),
            label_fields=("labels", "n_clusters"),
            refuses_only_labels=_refuses_only_the_cut,
        ),
    ),
)
