"""The `core` suite: Euclidean distance, the four linkages, both cuts, and refusals."""

from collections.abc import Iterator
from typing import Any

from conformance.cases.model import Draft
from conformance.datasets.familiar import familiar_datasets
from conformance.datasets.families import FAMILIES, dataset
from conformance.operations.agglomerative import LINKAGES
from conformance.operations.agglomerative.cases.cuts import (
    COUNTS,
    THRESHOLDS,
    Pools,
    any_count,
    at_a_height,
    at_zero,
    cut_drafts,
    exactly,
    few_clusters,
    just_above,
    just_below,
    one_cluster,
    refusal,
    singletons,
)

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
