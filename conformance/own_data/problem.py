"""What is to be clustered, after standardising and with its graph."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from conformance.datasets.neighbours import neighbour_edges
from conformance.own_data.reading.model import Data
from conformance.protocol.case import Request
from lodestar_ref import Clustering, agglomerate, standard_scale
from lodestar_ref.agglomerative.clustering import checked_input
from lodestar_ref.agglomerative.graph.early_stop import auto_stops_early
from lodestar_ref.agglomerative.graph.lengths import check_graph_metric
from lodestar_ref.agglomerative.validation import check_cut, check_sample_count
from lodestar_ref.common.arrays import Floats, Ints

MOST_EDGES = 2_000_000


@dataclass(frozen=True)
class Settings:
    linkage: str
    metric: str = "euclidean"
    n_clusters: int | None = None
    distance_threshold: float | None = None
    standardize: bool = False
    neighbors: int | None = None


@dataclass(frozen=True)
class Problem:
    samples: Floats
    linkage: str
    metric: str
    cut: dict[str, Any]
    """The request's fields that say how to cut the tree."""
    edges: Ints | None

    @property
    def steps(self) -> int:
        """About the work of measuring from every sample to every other."""
        n, features = self.samples.shape
        return int(n * n * (4 if self.metric == "precomputed" else features + 4))

    def fields(self) -> Request:
        """Its request, less the id, and with arrays in place of lists."""
        graph = {} if self.edges is None else {"connectivity": self.edges}
        rules = {"linkage": self.linkage, "metric": self.metric, **self.cut}
        return {"op": "agglomerative", "samples": self.samples, **rules, **graph}

    def solve(self) -> Clustering:
        return agglomerate(
            self.samples, self.linkage, metric=self.metric, connectivity=self.edges, **self.cut
        )

    def reordered(self, order: Ints) -> "Problem":
        """The same samples and the same graph, with row `order[i]` in place `i`."""
        samples = self.samples[np.ix_(order, order) if self.metric == "precomputed" else order]
        edges = None if self.edges is None else order.argsort()[self.edges]
        return replace(self, samples=samples, edges=edges)


def pose(data: Data, settings: Settings) -> Problem:
    """Raise a ValueError, before any slow step, for settings that do not suit the samples."""
    samples = data.samples
    n, k, threshold = len(samples), settings.n_clusters, settings.distance_threshold
    check_sample_count(n)
    if settings.standardize:
        if settings.metric == "precomputed":
            raise ValueError("precomputed distances cannot be standardised")
        samples = standard_scale(samples)
    if settings.metric == "cosine" and not samples.any(axis=1).all():
        line = data.lines[samples.any(axis=1).argmin()]
        raise ValueError(f"row {line} is all zeros, for which the cosine metric is undefined")
    _, _, metric = checked_input(samples, settings.linkage, settings.metric)
    check_cut(n, k, threshold)
    cut: dict[str, Any] = {"distance_threshold": threshold} if k is None else {"n_clusters": k}
    edges = None
    if settings.neighbors is not None:
        check_graph_metric(metric)
        if n * min(settings.neighbors, n) > MOST_EDGES:
            raise ValueError(f"the graph would have more than the limit of {MOST_EDGES:,} edges")
        edges = np.array(neighbour_edges(samples, settings.neighbors, settings.metric))
        if k is not None and auto_stops_early(n, k):
            cut["compute_full_tree"] = True
    return Problem(samples, settings.linkage, settings.metric, cut, edges)
