"""The `graph` suite: connectivity constraints.

scikit-learn measures edges and bridges with vectorised sums. So ties appear here only in data whose
sums are exact in any order, and the other cases carry a tolerance.
"""

from collections.abc import Iterator
from itertools import combinations
from math import isqrt, prod
from typing import Any

import msgspec

from conformance.datasets.corners import magnitudes, times_power, wide
from conformance.datasets.familiar import familiar_datasets
from conformance.datasets.families import Samples, dataset
from conformance.datasets.neighbours import neighbour_edges
from conformance.operations.agglomerative import LINKAGES
from conformance.operations.agglomerative.cases import cuts
from conformance.operations.agglomerative.cases.cuts import COUNTS, THRESHOLDS, Pools, exactly
from conformance.operations.agglomerative.cases.metrics import (
    ALIASES,
    matrices,
    negative_zeros,
    odd_matrices,
)
from conformance.operations.agglomerative.legality.graphs import bridge_choices
from conformance.protocol.case import Draft, Tolerance
from conformance.protocol.draws import SeededDraws

Edges = list[list[int]]

ROUNDING = Tolerance(relative=1e-12, absolute=1e-15)
DATASETS = (
    ("alphabet", 5, 1), ("alphabet", 9, 2), ("alphabet", 24, 3), ("signed", 12, 2),
    ("signed", 40, 2), ("binary", 10, 9), ("lattice", 16, 2), ("line", 8, 1), ("duplicates", 10, 2),
    ("equal", 6, 1), ("mirrored", 14, 3),
)  # fmt: skip
MOST_BRIDGINGS = 256
"""Cases with more ways of breaking ties between bridges are left out, to keep grading quick."""
UNEVEN = [[0], [19], [40], [9], [31], [34]]


def graphs(samples: Samples, name: str) -> dict[str, Edges]:
    n, draws = len(samples), SeededDraws(f"graphs-{name}")
    width, chain = isqrt(n), [[i, i + 1] for i in range(n - 1)]
    across = [[i, j] for i, j in chain if j % width]
    return {
        "chain": chain + [[j, i] for i, j in chain],
        "backward-chain": [[j, i] for i, j in chain],
        "grid": across + [[i, i + width] for i in range(n - width)],
        "complete": [list(pair) for pair in combinations(range(n), 2)],
        "3-neighbours": neighbour_edges(samples, 3),
        "two-parts": [[i, i + 2] for i in range(n - 2)],
        "three-parts": [[i + 3, i] for i in range(n - 3)],
        "loops-and-repeats": draws.shuffled([*chain, *chain[::2], *draws.rows(n, 2, n), [1, 1]]),
    }


def drafts() -> Iterator[Draft]:
    for family, n, features in DATASETS:
        name, samples = f"{family}-{n}x{features}", dataset(family, n, features)
        for graph, edges in graphs(samples, name).items():
            yield from _drafts(f"{graph}/{name}", samples, edges, [COUNTS, THRESHOLDS])
            if graph in ("grid", "3-neighbours", "two-parts"):
                yield from _drafts(
                    f"{graph}/manhattan/{name}", samples, edges, [COUNTS], "manhattan"
                )
                early = [[cuts.any_count]]
                yield from _drafts(
                    f"{graph}/early-stop/{name}", samples, edges, early, compute_full_tree=False
                )
    yield from _precomputed()
    yield from _corners()
    yield from _automatic_stops()
    yield from _non_integers()
    yield from _familiar()
    yield from _extremes()
    yield from _shapes()
    yield from _options()
    yield from _many_samples()
    yield from negative_zeros("graph/complete/precomputed", on_graph=True)


def _drafts(
    name: str, samples: Samples, edges: Edges, pools: Pools, metric: str = "euclidean", **more: Any
) -> Iterator[Draft]:
    problem = {"samples": samples, "connectivity": edges, "metric": metric}
    if prod(map(len, bridge_choices(problem, ROUNDING))) <= MOST_BRIDGINGS:
        for linkage in LINKAGES[metric != "euclidean" :]:
            yield from cuts.cut_drafts(
                f"graph/{name}", samples, linkage, pools, metric, connectivity=edges, **more
            )


def _precomputed() -> Iterator[Draft]:
    for n in (4, 7, 12):
        for name, matrix in matrices(n).items():
            for graph, edges in graphs(matrix, name).items():
                if graph in ("grid", "complete", "two-parts"):
                    yield from _drafts(
                        f"{graph}/precomputed/{name}-{n}", matrix, edges, [COUNTS], "precomputed"
                    )


def _corners() -> Iterator[Draft]:
    corners: dict[str, Samples] = {
        "repeated-twos": [[1], [2], [3], [2], [2]],
        "below-epsilon": [[0], [2.0**-57], [2.0**-57], [1]],
        "at-epsilon": [[0], [2.0**-52], [0], [1]],
    }
    for name, samples in corners.items():
        pools = [[exactly(2)], [exactly(3)], [cuts.at_a_height]]
        yield from _drafts(f"complete/{name}", samples, graphs(samples, name)["complete"], pools)
    for n in (2, 5, 8):
        yield from _drafts(f"no-edges/signed-{n}x2", dataset("signed", n, 2), [], [COUNTS])
    for linkage in LINKAGES:
        chain: dict[str, Any] = {"connectivity": [[0, 1], [1, 2]]}
        yield cuts.refusal("nan-in-graph", [[0], ["NaN"], [3]], linkage, **chain)
        yield cuts.refusal(
            "threshold-with-early-stop", [[0], [1], [3]], linkage,
            distance_threshold=2.0, compute_full_tree=False, **chain,
        )  # fmt: skip
        yield cuts.refusal(
            "too-many-clusters-in-graph",
            [[0], [1], [3]],
            linkage,
            n_clusters=4,
            compute_full_tree=True,
            **chain,
        )


def _automatic_stops() -> Iterator[Draft]:
    """By default, merging stops early from 100 clusters up."""
    samples = dataset("signed", 112, 2)
    edges = graphs(samples, "automatic")["grid"]
    yield from _drafts("grid/signed-112x2", samples, edges, [[exactly(k)] for k in (99, 100, 105)])
    yield from _drafts(
        "grid/full-tree/signed-112x2", samples, edges, [[exactly(100)]], compute_full_tree=True
    )


def _non_integers() -> Iterator[Draft]:
    pools: Pools = [[cuts.any_count], [cuts.off_a_height]]
    for n, features in ((8, 3), (12, 5), (10, 9), (8, 20)):
        name, samples = f"floats-{n}x{features}", dataset("floats", n, features)
        for metric in ("euclidean", "manhattan", "cosine"):
            for graph in ("3-neighbours", "two-parts"):
                edges = graphs(samples, name)[graph]
                for draft in _drafts(f"{graph}/{metric}/{name}", samples, edges, pools, metric):
                    yield msgspec.structs.replace(draft, tolerance=ROUNDING)


def _familiar() -> Iterator[Draft]:
    """Rounded to multiples of 1/4096, which keeps their ties and makes their sums exact."""
    for name, samples, k in familiar_datasets():
        exact = [
            [v if isinstance(v, int) else round(v * 4096) / 4096 for v in row] for row in samples
        ]
        yield from _drafts(
            f"10-neighbours/{name}", exact, neighbour_edges(exact, 10), [[exactly(k)]]
        )


def _extremes() -> Iterator[Draft]:
    datasets = magnitudes(-400, -30, 130, 400) | wide("alphabet", 6)
    for power in (-400, -60, 130, 400):
        datasets[f"uneven-6x1-times-2e{power}"] = times_power(UNEVEN, power)
    for name, samples in datasets.items():
        for graph in ("complete", "two-parts"):
            edges = graphs(samples, name)[graph]
            if _bridges_are_clear(samples, edges):
                yield from _drafts(f"{graph}/{name}", samples, edges, [COUNTS])
    for n in (5, 6, 8):
        for name, matrix in odd_matrices(n).items():
            for graph in ("complete", "two-parts"):
                edges = graphs(dataset("line", n, 1), name)[graph]
                stem = f"{graph}/precomputed/{name}-{n}"
                yield from _drafts(stem, matrix, edges, [COUNTS], "precomputed")
    for power in (-30, 100):
        samples = times_power(dataset("floats", 7, 3), power)
        stem, edges = f"grid/cosine/floats-7x3-times-2e{power}", graphs(samples, "cosine")["grid"]
        for draft in _drafts(stem, samples, edges, [[cuts.any_count]], "cosine"):
            yield msgspec.structs.replace(draft, tolerance=ROUNDING)


def _bridges_are_clear(samples: Samples, edges: Edges) -> bool:
    """A tie between bridges is demanded only on integers of ordinary size."""
    problem = {"samples": samples, "connectivity": edges, "metric": "euclidean"}
    choices = bridge_choices(problem, Tolerance(relative=ROUNDING.relative, absolute=0.0))
    return all(len(nearest) == 1 for nearest in choices)


def _shapes() -> Iterator[Draft]:
    samples = dataset("signed", 270, 2)
    star = [[7, i] for i in range(len(samples))]
    yield from _drafts("star/signed-270x2", samples, star, [[cuts.few_clusters]])
    samples = dataset("alphabet", 48, 3)
    edges = graphs(samples, "dense")["complete"]
    yield from _drafts("complete/alphabet-48x3", samples, edges, [COUNTS])
    yield from _drafts("no-edges/signed-20x2", dataset("signed", 20, 2), [], [COUNTS])
    for seed in range(6):
        samples, edges = (
            dataset("signed", 14, 2, seed),
            SeededDraws(f"sparse-{seed}").rows(11, 2, 14),
        )
        yield from _drafts(f"sparse-{seed}/signed-14x2", samples, edges, [COUNTS])


def _options() -> Iterator[Draft]:
    samples = dataset("signed", 9, 3)
    edges = graphs(samples, "options")["two-parts"]
    for alias in ALIASES:
        yield from _drafts(f"two-parts/{alias}/signed-9x3", samples, edges, [COUNTS], alias)
    pools: Pools = [[cuts.one_cluster], [exactly(8)]]
    yield from _drafts(
        "two-parts/early-stop/signed-9x3", samples, edges, pools, compute_full_tree=False
    )
    for linkage in LINKAGES:
        yield from cuts.cut_drafts(
            "graph/none/early-stop/signed-9x3", samples, linkage, [[exactly(4)]],
            compute_full_tree=False,
        )  # fmt: skip
        yield cuts.refusal(
            "threshold-with-early-stop-and-no-graph", samples, linkage,
            distance_threshold=2.0, compute_full_tree=False,
        )  # fmt: skip
        for name, edge in {"edge-past-the-end": [2, 9], "negative-edge": [-1, 2]}.items():
            yield cuts.refusal(name, samples, linkage, connectivity=[*edges, edge])
    for linkage in LINKAGES[1:]:
        with_zero = [*samples[:-1], [0, 0, 0]]
        yield cuts.refusal(
            "cosine-of-zero-in-graph", with_zero, linkage, "cosine", connectivity=edges
        )


def _many_samples() -> Iterator[Draft]:
    """Past 5,000 samples, the automatic stop needs a cluster for every 50."""
    samples, chain = dataset("signed", 5100, 1), [[i, i + 1] for i in range(5099)]
    for linkage, k in (("ward", 101), ("complete", 100), ("single", 101), ("average", 102)):
        yield from cuts.cut_drafts(
            "graph/chain/signed-5100x1", samples, linkage, [[exactly(k)]], connectivity=chain
        )
