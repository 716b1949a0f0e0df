"""In float32: how near a height must be, and where rounding may break a tie another way."""

from itertools import pairwise
from math import sqrt

from msgspec.structs import replace

from conformance.operations.agglomerative.structure import ClusteringAnswer
from conformance.protocol.case import Case, Request, Tolerance
from conformance.protocol.single import (
    EPSILON,
    LOOSEST,
    is_exact,
    largest_in,
    numbers_in,
    rounded,
    rounding,
)

ANGULAR = ("cosine", "correlation")
COUNTING = ("hamming", "jaccard", "precomputed")
"""Metrics that take no difference of values."""
POWERS = {"euclidean": 2, "l2": 2, "sqeuclidean": 2}


def tolerance(case: Case) -> Tolerance | None:
    request, heights = case.request, [abs(height) for height in case.expected["distances"]]
    share = rounding(case.size + len(request["samples"][0]))
    finest = min(filter(None, heights), default=0.0)
    floor = _cancellation(request, max(heights, default=0.0))
    # Whether a sample is too short to have a direction depends on the precision.
    if request["metric"] in ANGULAR and min(map(largest_in, request["samples"])) < 100 * EPSILON:
        return None
    if share > LOOSEST or 0 < finest < floor / LOOSEST:
        return None
    return Tolerance(share, max(floor, share * finest))


def _cancellation(request: Request, highest: float) -> float:
    """The error in a height that does not shrink with it."""
    samples, metric = request["samples"], request["metric"]
    features, largest = len(samples[0]), largest_in(samples)
    if metric in ANGULAR:
        spreads = (max(map(abs, row)) / (max(row) - min(row) or 1) for row in samples)
        return EPSILON * (8 + features / 4) * (max(1, *spreads) if metric == "correlation" else 1)
    if metric in COUNTING:
        return 8 * EPSILON * largest * (min(numbers_in(samples)) < 0 and metric == "precomputed")
    by_centroids = request["linkage"] == "ward" and "connectivity" in request
    if is_exact(numbers_in(samples), 1, 0) and not by_centroids:
        return 0.0
    spread = sqrt(len(samples)) if request["linkage"] == "ward" else 1
    slope = 2 * sqrt(highest) if metric == "sqeuclidean" else 1
    return 2 * EPSILON * largest * sqrt(features) * spread * slope


def rounding_decides(case: Case, answer: ClusteringAnswer, same_clusters: bool) -> bool:
    """Whether a faithful port in float32 could give this legal answer for the golden one."""
    request, heights = case.request, sorted(case.expected["distances"])
    allows = (case.tolerance or Tolerance(0, 0)).allows
    keeps_ties = _keeps_ties(request)
    if answer.children != case.expected["children"]:
        level = any(allows(low, high) for low, high in pairwise(heights))
        return not keeps_ties and (level or not same_clusters or request["linkage"] == "single")
    if answer.n_clusters == case.expected["n_clusters"]:
        return False
    threshold = request["distance_threshold"]
    return any(
        allows(h, threshold) and not (keeps_ties and h == rounded(h) == threshold) for h in heights
    )


def _keeps_ties(request: Request) -> bool:
    """Single and complete linkage only compare distances, which may all keep their order."""
    samples, metric = request["samples"], request["metric"]
    if request["linkage"] not in ("single", "complete") or metric in ANGULAR:
        return False
    # A difference takes one more bit, and a root must tell neighbouring squares apart.
    terms = 16 * len(samples[0])
    return metric in COUNTING or is_exact(numbers_in(samples), POWERS.get(metric, 1), terms)


def as_compared(case: Case, answer: ClusteringAnswer) -> tuple[Request, ClusteringAnswer]:
    """The heights as float32, however they were printed, and a threshold that may be rounded."""
    request = case.request
    if case.precision == "double" or "distance_threshold" not in request:
        return request, answer
    threshold, heights = rounded(request["distance_threshold"]), [*map(rounded, answer.distances)]
    is_cut_there = answer.n_clusters == 1 + sum(height >= threshold for height in heights)
    threshold = threshold if is_cut_there else request["distance_threshold"]
    return request | {"distance_threshold": threshold}, replace(answer, distances=heights)
