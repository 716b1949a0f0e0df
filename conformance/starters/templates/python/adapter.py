"""Connects your port to `lodestar-ref check`. Only `cluster` needs changing."""

from __future__ import annotations

import json
import math
import sys
from dataclasses import dataclass
from typing import Any


@dataclass
class Request:
    samples: list[list[float]]  # Can be empty, or hold NaN and infinities.
    linkage: str
    metric: str
    n_clusters: int | None  # Can be out of range. None when there is a threshold.
    distance_threshold: float | None
    connectivity: list[list[int]] | None  # Edges, in the graph suite.
    compute_full_tree: bool | None


@dataclass
class Clustering:
    """Lists or NumPy arrays. Row k of `children` creates node n + k, at height `distances[k]`."""

    children: Any
    distances: Any
    labels: Any
    n_clusters: int


class Refusal(Exception):
    """Your port rejects the input. Any other exception is a crash."""


class Unsupported(Exception):
    """Your port lacks the feature."""


def cluster(request: Request) -> Clustering:
    # FILL IN: call your port and return a Clustering, or raise Refusal("why").
    raise Unsupported("cluster is not filled in")


def answer(fields: dict[str, Any]) -> dict[str, Any]:
    if fields["op"] != "agglomerative":
        return {"unsupported": "this adapter only clusters"}
    request = Request(
        # float() also reads the strings "NaN", "Infinity" and "-Infinity".
        samples=[[float(value) for value in row] for row in fields["samples"]],
        linkage=fields["linkage"],
        metric=fields["metric"],
        n_clusters=fields.get("n_clusters"),
        distance_threshold=fields.get("distance_threshold"),
        connectivity=fields.get("connectivity"),
        compute_full_tree=fields.get("compute_full_tree"),
    )
    try:
        result = cluster(request)
    except Refusal as why:
        return {"error": str(why)}
    except Unsupported as why:
        return {"unsupported": str(why)}
    heights = [float(height) if math.isfinite(height) else None for height in result.distances]
    return {**vars(result), "distances": heights}


if __name__ == "__main__":
    for line in sys.stdin.buffer:
        received = json.loads(line)
        reply = {"id": received["id"], **answer(received)}
        print(json.dumps(reply, default=lambda array: array.tolist()), flush=True)
