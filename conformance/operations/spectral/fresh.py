"""New requests like those of the suite."""

from collections.abc import Iterator
from typing import Any

from conformance.datasets.clumps import clumps
from conformance.datasets.families import FAMILIES, Samples
from conformance.operations.spectral import FAMILY, OP
from conformance.protocol.case import Draft, Request
from conformance.protocol.draws import Draws

POINTS = ("clumps", "alphabet", "signed", "duplicates", "line", "tenths")
GRAPHS = ("weighted", "unweighted", "directed", "loops", "islands")


def spectral_request(samples: Samples, k: int, **fields: Any) -> Request:
    return FAMILY.operations[0].completed({"op": OP, "samples": samples, "n_clusters": k} | fields)


def drawn_request(draws: Draws, family: str, n: int, k: int) -> Request:
    fields: Request = {
        "assign_labels": draws.choice(["kmeans", "kmeans", "kmeans", "cluster_qr", "discretize"]),
        "random_state": draws.choice([0, 42, draws.between(1, 2**32 - 1)]),
    }
    if fields["assign_labels"] == "kmeans":
        fields |= draws.choice([{}, {}, {}, {}, {"n_init": 20}, {"n_components": k + 1}])
    if family in GRAPHS:
        return spectral_request(_graph(draws, family, n, k), k, affinity="precomputed", **fields)
    features = draws.choice([1, 2, 2, 3, 5])
    samples = (
        clumps(draws, n, features, k)
        if family == "clumps"
        else FAMILIES[family](draws, n, features)
    )
    gamma = draws.choice([4, 10] if family == "tenths" else [1.0, 0.5, 0.25, 0.1, 0.03125])
    return spectral_request(samples, k, gamma=gamma, **fields)


def _graph(draws: Draws, family: str, n: int, k: int) -> Samples:
    """Integer weights, mostly within `k` communities."""
    groups, scales = draws.shuffled([*range(k), *draws.integers(n, k)][:n]), draws.integers(n, 3)
    inside, between = draws.rows(n, n, 5), draws.rows(n, n, 4)

    def weight(i: int, j: int) -> int:
        if i == j:
            return 20 * between[i][i] if family == "loops" else 0
        if family != "directed":
            i, j = sorted((i, j))
        value = (
            inside[i][j]
            if groups[i] == groups[j]
            else int(between[i][j] == 0 and family != "islands")
        )
        return min(value, 1) if family == "unweighted" else value * (1 + scales[i] * scales[j])

    return [[weight(i, j) for j in range(n)] for i in range(n)]


def _drafts(draws: Draws) -> Iterator[Draft]:
    while True:
        k = draws.choice([2, 2, 2, 3, 3, 4])
        yield Draft(
            drawn_request(draws, draws.choice(POINTS + GRAPHS), draws.between(2 * k, 8 * k), k), ""
        )


FRESH = {"spectral": _drafts}
