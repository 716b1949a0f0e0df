"""DBSCAN: clusters of dense samples, and noise."""

import msgspec
from msgspec import UNSET, UnsetType

from conformance.protocol.family import Family, Stage, Suite
from conformance.protocol.operation import Number, Operation, Rows

NOISE = -1


class DbscanRequest(msgspec.Struct):
    """Cluster the samples whose neighbours within `eps` weigh at least `min_samples`."""

    samples: Rows
    eps: Number = 0.5
    min_samples: int = 5
    metric: str = "euclidean"
    sample_weight: list[Number] | UnsetType = UNSET


class DbscanReply(msgspec.Struct):
    """Each sample's cluster, or -1 for noise, and the core samples in rising order."""

    labels: list[int]
    core_sample_indices: list[int]


FAMILY = Family(
    __name__,
    title="DBSCAN",
    spec="spec-dbscan.md",
    suites=(
        Suite("dbscan", "DBSCAN, with distances of exactly `eps`, contested borders and weights."),
    ),
    stages=tuple(
        Stage(name, covers, f"spec-dbscan.md#{name}")
        for name, covers in {
            "neighbourhoods": "the distances, and which samples are within eps",
            "core": "counting or weighing a neighbourhood against min_samples",
            "growth": "which core samples share a cluster",
            "borders": "which cluster a border sample joins, and what is noise",
            "numbering": "how clusters are numbered, and core samples listed",
            "refusals": "input refused or accepted wrongly, and crashes",
        }.items()
    ),
    operations=(Operation("dbscan", DbscanRequest, DbscanReply),),
)
