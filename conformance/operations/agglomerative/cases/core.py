"""The `core` suite: Euclidean distance, the four linkages, both cuts, and refusals."""

from collections.abc import Iterator
from typing import Any

from conformance.datasets.corners import magnitudes, signed_zeros, times_power, wide
from conformance.datasets.familiar import familiar_datasets
from conformance.datasets.families import FAMILIES, Samples, dataset
from conformance.operations.agglomerative import LINKAGES
from conformance.operations.agglomerative.cases.cuts import (
    COUNTS,
    THRESHOLDS,
    Pools,
    any_count,
    at_a_height,
    at_zero,
    clustering_request,
    cut_drafts,
    exactly,
    few_clusters,
    just_above,
    just_below,
    one_cluster,
    refusal,
    singletons,
)
from conformance.protocol.case import Draft

SHAPES = ((4, 1), (6, 2), (7, 3), (9, 1), (10, 5), (12, 2), (18, 3), (24, 4), (35, 2), (60, 3))
"""Samples and features, for every family. Sorts change method near 16 and 32 items."""

MORE_SHAPES = {
    # Vectorised sums change course at each multiple of their width.
    "tenths": ((8, 7), (8, 8), (9, 9), (6, 15), (6, 16), (6, 17), (5, 33), (4, 64)),
    "floats": ((2, 1), (3, 2), (5, 8), (4, 17), (3, 32), (3, 63)),
    "binary": ((2, 2), (3, 1), (16, 8), (17, 16), (20, 31), (14, 64)),
    "simplex": ((3, 3), (5, 5), (8, 8), (13, 13), (20, 20)),
    "scaled": ((2, 3), (8, 12), (6, 40)),
    "alphabet": ((3, 2), (16, 2), (17, 2), (32, 6), (33, 3), (48, 2)),
    "equal": ((2, 1), (3, 1)),
    "lattice": ((16, 2), (27, 3), (32, 5)),
}
LARGER = (
    ("alphabet", 66, 3),
    ("shuffled", 100, 2),
    ("tenths", 130, 2),
    ("funnel", 140, 1),
    ("duplicates", 200, 1),
    ("signed", 300, 2),
)
"""Past 64, 128 and 256 samples, where bit sets, small integers and fixed buffers give out."""

EVERY_CUT = (
    one_cluster,
    few_clusters,
    any_count,
    singletons,
    at_zero,
    at_a_height,
    just_below,
    just_above,
)

LINE = [[0], [1], [5], [6], [20]]
AWKWARD: dict[str, Samples] = {
    "like-a-matrix": [[0, 1, 4, 2], [1, 0, 3, 7], [4, 3, 0, 5], [2, 7, 5, 0]],
    "fractions-after-integers": [[1, 2], [3, 2.5], [0.25, 4], [3, 1], [1e-7, 1e3]],
    "constant-columns": [[0, 0.1, value, 7] for value in (0.3, 0.1, 0.8, 0.4, 0.6, 0.2)],
    "all-negative": [[-3, -10], [-1, -30], [-2, -25], [-4, -11], [-2, -10]],
    "ulps-apart": [[1 + ulps * 2.0**-52] for ulps in (3, 0, 7, 1, 0, 12, 5)],
    "past-53-bits": [[2**53 + value] for value in (0, 1, 3, 10, 5, 7, 15)],
    "far-outlier": [[0.3, 0], [1e17, 0], [0.1, 0.1], [0.7, 0.2], [0, 0.1], [0.4, 0.4]],
    "many-scales": [[10.0**power] for power in (0, -40, 80, -80, 20, -20, 40, -79)],
    "signed-zeros": signed_zeros(8, 3),
    "subnormal-squares": times_power(dataset("alphabet", 6, 2), -514),
    "vanishing-squares": [[3e-170], [0], [1], [1e-170], [-2e-170]],
}
ODD_THRESHOLDS = {"integer": 4, "negative-zero": -0.0, "tiny": 1e-300, "huge": 1e300}
BAD_SAMPLES: dict[str, Any] = {
    "no-samples": [],
    "one-sample": [[1, 2]],
    "no-features": [[], [], []],
    "nan-first": [["NaN", 0], [1, 1], [2, 5]],
    "nan-last": [[0, 0], [1, 1], [2, "NaN"]],
    "nan-inside": [[0, 0], [1, "NaN"], [2, 5], [7, 7]],
    "infinity-first": [["Infinity"], [1], [3]],
    "infinity-last": [[0, 0], [1, 1], [2, "Infinity"]],
    "negative-infinity": [[0, 0], ["-Infinity", 1], [2, 5]],
}
OVERFLOWING: dict[str, Any] = {
    "overflowing-gap": [[0], [1e200], [-1e200], [3e200]],
    "overflowing-sum": [[0, 0], [1e154, 1e154], [1, 1]],
    "overflowing-pair": [[0], [1e154], [-1e154]],
}
BAD_CUTS: dict[str, dict[str, Any]] = {
    "zero-clusters": {"n_clusters": 0},
    "negative-clusters": {"n_clusters": -1},
    "one-cluster-too-many": {"n_clusters": 6},
    "far-too-many-clusters": {"n_clusters": 1000},
    "negative-threshold": {"distance_threshold": -1.0},
    "barely-negative-threshold": {"distance_threshold": -1e-30},
}


def drafts() -> Iterator[Draft]:
    for linkage in LINKAGES:
        yield from cut_drafts("line-5", LINE, linkage, [[cutter] for cutter in EVERY_CUT])
    for family in FAMILIES:
        for n, features in (*SHAPES, *MORE_SHAPES.get(family, ())):
            yield from _dataset_drafts(
                family, n, features, [COUNTS, THRESHOLDS, COUNTS + THRESHOLDS]
            )
    for family, n, features in LARGER:
        yield from _dataset_drafts(
            family, n, features, [[few_clusters], [singletons], [at_a_height]]
        )
    for name, samples, k in familiar_datasets():
        for linkage in LINKAGES:
            yield from cut_drafts(name, samples, linkage, [[exactly(k)]])
    yield from _refusals()
    yield from _corners()
    yield from _lopsided()
    yield from _rare()


def _dataset_drafts(family: str, n: int, features: int, pools: Pools) -> Iterator[Draft]:
    samples = dataset(family, n, features)
    for linkage in LINKAGES:
        yield from cut_drafts(f"{family}-{n}x{features}", samples, linkage, pools)


def _refusals() -> Iterator[Draft]:
    for linkage in LINKAGES:
        # scikit-learn's single linkage gives a malformed tree for these, so they are not asked of it.
        bad_samples = BAD_SAMPLES | ({} if linkage == "single" else OVERFLOWING)
        yield from (refusal(name, samples, linkage) for name, samples in bad_samples.items())
        yield from (refusal(name, LINE, linkage, **cut) for name, cut in BAD_CUTS.items())


def _corners() -> Iterator[Draft]:
    datasets = AWKWARD | magnitudes(-500, -200, 200, 500) | wide("tenths", 4)
    for linkage in LINKAGES:
        for name, samples in datasets.items():
            yield from cut_drafts(name, samples, linkage, [COUNTS, THRESHOLDS])
        yield from cut_drafts("pair", [[1, 2], [4, 6]], linkage, [[cutter] for cutter in EVERY_CUT])
        # Under a graph, this many clusters would stop the merging early.
        yield from cut_drafts("signed-104x1", dataset("signed", 104, 1), linkage, [[exactly(101)]])
        for name, threshold in ODD_THRESHOLDS.items():
            case_id, samples = f"{linkage}/line-with-duplicate/t-{name}", [*LINE, [5]]
            request = clustering_request(case_id, samples, linkage, distance_threshold=threshold)
            yield Draft(request, "A threshold is a double, however it is written.")


def _lopsided() -> Iterator[Draft]:
    """A chain, a tree's depth, a cluster's size and a count of clusters, each past 256."""
    outliers = [[10**6], [-3 * 10**6], [10**7]]
    narrowing = [[i * (i + 1) // 2] for i in reversed(range(262))]
    for linkage in LINKAGES:
        yield from cut_drafts("narrowing-265x1", [*narrowing, *outliers], linkage, [[at_zero]])
    for linkage in ("complete", "average"):
        doubling = [[2.0**i] for i in range(260)]
        yield from cut_drafts("doubling-260x1", doubling, linkage, [[few_clusters]])


def _rare() -> Iterator[Draft]:
    """Rules that only a rounding or an underflow brings out."""
    a, b, c = [1, 3, 1], [1, 1, 3], [3, 1, 1]
    for factor in (1, 2, 4):
        samples = [[factor * v for v in row] for row in ([0, 0, 0], a, a, a, b, a, c, a)]
        case_id = f"average/chain-kept-times-{factor}/k2"
        request = clustering_request(case_id, samples, "average", n_clusters=2)
        yield Draft(request, "After a merge, the search goes on from what is left of the chain.")
    for name, values in {
        "first": (0, 1, -1),
        "spread": (0, 1, -1, 9),
        "twice": (0, -1, 1, 1),
    }.items():
        tiny, case_id = [[v * 1e-162] for v in values], f"single/vanishing-reach-{name}/k2"
        request = clustering_request(case_id, tiny, "single", n_clusters=2)
        yield Draft(request, "A sample that is 0 from the spanning tree stays 0 from it.")
