"""Samples as a search for neighbours is given them."""

from typing import Any

import numpy as np

from conformance.datasets.families import Samples
from conformance.protocol.distances import distances_from
from conformance.protocol.shrinking import whole


def under_metric(samples: Samples, metric: str) -> dict[str, Any]:
    """A precomputed matrix holds the Manhattan distances, which are whole where the samples are."""
    if metric == "precomputed":
        matrix = distances_from(np.array(samples, dtype=np.float64), "manhattan")
        samples = [[*map(whole, row)] for row in matrix.tolist()]
    return {"samples": samples, "metric": metric}
