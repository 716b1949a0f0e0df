"""The `metrics` suite: the other metrics, their aliases, and precomputed distances."""

from collections.abc import Iterator
from itertools import combinations, product

from conformance.datasets.corners import magnitudes, signed_zeros, times_power, wide
from conformance.datasets.families import Samples, dataset
from conformance.operations.agglomerative.cases.cuts import (
    COUNTS,
    THRESHOLDS,
    at_a_height,
    cut_drafts,
    exactly,
    refusal,
)
from conformance.protocol.case import Draft, Tolerance
from conformance.protocol.draws import SeededDraws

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
OPPOSED = (([0.4, 1.1, 0.2], 7), ([0.4, 0.3, 1.1, 0.0], 7), ([0.2, 0.6, 0.6, 0.7, 0.2], 3))
"""Each direction and its negative multiple would be more than 2 apart, were cosine not clipped."""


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
    yield from _corners()
    yield from negative_zeros("precomputed")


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


def odd_matrices(n: int) -> dict[str, Samples]:
    """Negative entries, and entries near either end of the doubles."""
    matrix = matrices(n)["small-integers"]
    return {
        "negative": [[2 * value - 5 for value in row] for row in matrix],
        "huge": times_power(matrix, 1010),
        "tiny": times_power(matrix, -1010),
    }


def negative_zeros(stem: str, *, on_graph: bool = False) -> Iterator[Draft]:
    """Pairs of samples, 0.0 or -0.0 apart. A height's sign is left open, as JavaScript drops it."""
    note = "-0.0 and 0.0 tie; a sort that tells them apart, as Double.compare does, reorders them."
    for signs, linkage in product(("+-", "-+", "++-", "+-+-", "-++-+"), LINKAGES):
        n = 2 * len(signs)
        matrix = [
            [float(f"{signs[i // 2]}0") * (i != j) if i // 2 == j // 2 else 5 for j in range(n)]
            for i in range(n)
        ]
        name = f"{stem}/zeros-{signs.replace('+', 'p').replace('-', 'm')}"
        more = {"connectivity": [*map(list, combinations(range(n), 2))]} if on_graph else {}
        for draft in cut_drafts(name, matrix, linkage, [[exactly(n - 1)]], "precomputed", **more):
            yield Draft(draft.request, note, Tolerance(relative=1e-15, absolute=1e-15))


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


def _corners() -> Iterator[Draft]:
    datasets = {
        **magnitudes(-500, -60, 130, 500),
        **wide("alphabet", 5),
        "tiny-or-zero": times_power([[1, *row] for row in dataset("binary", 6, 4)], -200),
        "signed-zeros": signed_zeros(8, 4),
        "ulps-apart": [[1 + value * 2.0**-52 for value in row] for row in dataset("signed", 6, 3)],
    }
    for metric in METRICS:
        for name, samples in datasets.items():
            yield from _drafts(name, samples, metric)
    for metric in ("manhattan", "cosine"):
        yield from _drafts("mirrored-70x2", dataset("mirrored", 70, 2), metric)
        yield from _drafts("floats-3x131", dataset("floats", 3, 131), metric)
    for direction, factor in OPPOSED:
        samples = [[f * value for value in direction] for f in (1, -factor, factor, -1, 2)]
        yield from _drafts(f"opposed-2x{len(direction)}", samples[:2], "cosine")
        yield from _drafts(f"multiples-5x{len(direction)}", samples, "cosine")
    for n in (3, 5, 8):
        for (name, matrix), linkage in product(odd_matrices(n).items(), LINKAGES):
            stem, pools = f"precomputed/{name}-{n}", [COUNTS, [at_a_height]]
            yield from cut_drafts(stem, matrix, linkage, pools, "precomputed")
    for alias in ("l1", "cityblock"):
        yield refusal(f"{alias}-with-ward", [[1, 1], [1, 0], [2, 3]], "ward", alias)
    for linkage in LINKAGES:
        yield refusal("nan-below-diagonal", [[0, 1], ["NaN", 0]], linkage, "precomputed")
        yield refusal("infinite-diagonal", [["Infinity", 1], [1, 0]], linkage, "precomputed")
        yield refusal("cosine-of-negative-zero", [[1, 2], [3, 1], [-0.0, 0]], linkage, "cosine")
    for linkage in ("complete", "average"):
        for metric in ("manhattan", "chebyshev", "sqeuclidean"):
            yield refusal(f"overflowing-{metric}", [[1e308], [0], [-1e308]], linkage, metric)
