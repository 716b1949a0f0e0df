"""The `correlation` suite."""

from collections.abc import Iterator
from typing import Any

from conformance.datasets.families import Samples, dataset
from conformance.operations.agglomerative.cases.cuts import COUNTS, THRESHOLDS, cut_drafts, refusal
from conformance.operations.agglomerative.cases.metrics import LINKAGES
from conformance.protocol.case import Draft

DATASETS = (
    ("alphabet", 5, 3), ("alphabet", 12, 4), ("alphabet", 36, 5), ("alphabet", 6, 131),
    ("signed", 7, 2), ("signed", 20, 3), ("signed", 8, 17), ("binary", 8, 4), ("binary", 14, 7),
    ("binary", 24, 20), ("shuffled", 18, 3), ("duplicates", 12, 4), ("simplex", 10, 5),
    ("mirrored", 10, 3), ("tenths", 12, 4), ("tenths", 10, 9), ("tenths", 6, 16), ("floats", 6, 5),
    ("floats", 4, 33),
)  # fmt: skip
NAMED: dict[str, Samples] = {
    "five-profiles": [[1, 2, 4], [2, 5, 9], [7, 3, 1], [6, 4, 1], [3, 8, 2]],
    "shifted-and-stretched": [[1, 2, 4], [11, 12, 14], [3, 6, 12], [4, 2, -2], [0, 5, 1]],
    "opposite": [[1, 2, 6], [-1, -2, -6]],
}
UNDEFINED: dict[str, Any] = {
    "constant-row": [[1, 2, 4], [3, 3, 3], [0, 5, 1]],
    "one-feature": [[1], [2], [5]],
    "nan-in-profile": [[1, 2], ["NaN", 3], [0, 5]],
}


def drafts() -> Iterator[Draft]:
    datasets = NAMED | {
        f"{family}-{n}x{f}": varying(dataset(family, n, f)) for family, n, f in DATASETS
    }
    for linkage in LINKAGES:
        for name, samples in datasets.items():
            pools = [COUNTS, THRESHOLDS]
            yield from cut_drafts(f"correlation/{name}", samples, linkage, pools, "correlation")
        for name, samples in UNDEFINED.items():
            yield refusal(f"correlation-of-{name}", samples, linkage, "correlation")
    yield refusal("correlation-with-ward", NAMED["five-profiles"], "ward", "correlation")


def varying(samples: Samples) -> Samples:
    return [row if len(set(row)) > 1 else [row[0] + 1, *row[1:]] for row in samples]
