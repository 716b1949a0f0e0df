"""The `metrics` suite: the other metrics, their aliases, and precomputed distances."""

from collections.abc import Iterator

from conformance.cases.model import Draft
from conformance.datasets.draws import SeededDraws
from conformance.datasets.families import Samples, dataset
from conformance.operations.agglomerative.cases.cuts import COUNTS, THRESHOLDS, cut_drafts, refusal

LINKAGES = ("complete", "average", "single")
METRICS = ("manhattan", "cosine", "chebyshev", "sqeuclidean", "hamming", "jaccard")
ALIASES = ("l1", "cityblock", "l2")
DATASETS = (
    ("alphabet", 5, 2), ("alphabet", 12, 3), ("alphabet", 36, 5), ("signed", 7, 4),
    ("signed", 20, 3), ("binary", 8, 3), ("binary", 14, 7), ("binary", 24, 20), ("shuffled", 18, 2),
    ("line", 8, 3), ("duplicates", 12, 4), ("equal", 4, 3), ("simplex", 10, 5), ("mirrored", 10, 2),
    ("scaled", 8, 3), ("offset", 6, 2), ("tenths", 6, 1), ("tenths", 12, 4), ("tenths", 10, 9),
    ("floats", 6, 5), ("floats", 5, 16), ("floats", 4, 33),
)  # fmt: skip
NAMED: dict[str, tuple[str, Samples]] = {
    "two-counts": ("jaccard", [[1], [3]]),
    "empty-sets": ("jaccard", [[0, 0], [0, 0], [1, 0], [0, 2], [0, 0]]),
    "parallel": ("cosine", [[1, 1, 1], [3, 3, 3], [2, 3, 0], [4, 6, 0], [-1, -1, -1], [7, 7, 7]]),
    "opposite": ("cosine", [[2, 3], [-2, -3]]),
}


def drafts() -> Iterator[Draft]:
    for metric in (*METRICS, *ALIASES):
        for family, n, features in DATASETS[: 3 if metric in ALIASES else None]:
            samples = dataset(family, n, features)
            if metric == "cosine":
                samples = [row if any(row) else [1, *row[1:]] for row in samples]
            yield from _drafts(f"{family}-{n}x{features}", samples, metric)
    for name, (metric, samples) in NAMED.items():
        yield from _drafts(name, samples, metric)
    for n in (2, 3, 4, 6, 9, 17, 33):
        for name, matrix in matrices(n).items():
            yield from _drafts(f"{name}-{n}", matrix, "precomputed")
    yield from cut_drafts("l2/alphabet-12x3", dataset("alphabet", 12, 3), "ward", [COUNTS], "l2")
    yield from _refusals()


def matrices(n: int) -> dict[str, Samples]:
    """Precomputed distances. Only `asymmetric` has a lower triangle or a diagonal of its own."""
    cells = SeededDraws(f"matrix-{n}").rows(n, n, 5)
    upper = [[cells[min(i, j)][max(i, j)] * (i != j) for j in range(n)] for i in range(n)]
    return {
        "small-integers": upper,
        "tenths": [[value / 10 for value in row] for row in upper],
        "equidistant": [[0.7 * (i != j) for j in range(n)] for i in range(n)],
        "asymmetric": [[1 + value for value in row] for row in cells],
    }


def _drafts(name: str, samples: Samples, metric: str) -> Iterator[Draft]:
    for linkage in LINKAGES:
        yield from cut_drafts(f"{metric}/{name}", samples, linkage, [COUNTS, THRESHOLDS], metric)


def _refusals() -> Iterator[Draft]:
    for metric in (*METRICS, "precomputed"):
        yield refusal(f"{metric}-with-ward", [[1, 1, 2], [1, 0, 3], [2, 3, 0]], "ward", metric)
    for linkage in LINKAGES:
        yield refusal("cosine-of-zero", [[1, 2], [0, 0], [3, 1]], linkage, "cosine")
        yield refusal("tall-matrix", [[0, 1], [1, 0], [2, 3]], linkage, "precomputed")
        yield refusal("wide-matrix", [[0, 1, 2], [1, 0, 3]], linkage, "precomputed")
        yield refusal("nan-in-matrix", [[0, "NaN"], ["NaN", 0]], linkage, "precomputed")
        yield refusal("nan-under-hamming", [[0, 1], ["NaN", 0], [1, 1]], linkage, "hamming")
