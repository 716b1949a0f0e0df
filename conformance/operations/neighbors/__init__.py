"""The graph of nearest neighbours."""

from typing import Literal

import msgspec

from conformance.protocol.family import Family, Stage, Suite
from conformance.protocol.operation import Operation, Rows

OP = "kneighbors_graph"


class NeighborsRequest(msgspec.Struct):
    """Join each sample to its `n_neighbors` nearest."""

    samples: Rows
    n_neighbors: int
    mode: str = "connectivity"
    metric: str = "euclidean"
    include_self: bool | Literal["auto"] = False


class NeighborsReply(msgspec.Struct):
    """For each sample a row of its neighbours, and a row of the values of those edges."""

    indices: list[list[int]]
    data: Rows


FAMILY = Family(
    __name__,
    title="Nearest neighbours",
    spec="spec-neighbors.md",
    suites=(
        Suite(
            "neighbors", "Graphs of nearest neighbours, with and without self, among duplicates."
        ),
    ),
    stages=tuple(
        Stage(name, covers, f"spec-neighbors.md#{name}")
        for name, covers in {
            "self": "whether a sample is its own neighbour",
            "selection": "the distances, and which samples are nearest",
            "edges": "how many edges a row holds, and their values",
            "refusals": "input refused or accepted wrongly, and crashes",
        }.items()
    ),
    operations=(Operation(OP, NeighborsRequest, NeighborsReply),),
)
