"""Random requests, most with ties. Screening then keeps those that a rule settles."""

from collections.abc import Callable
from typing import Any

from conformance.datasets.families import FAMILIES, Samples
from conformance.operations.k_means import FULL, MINI
from conformance.protocol.case import Request, Tolerance
from conformance.protocol.draws import Draws

DATASETS = (
    *("alphabet", "signed") * 4,
    *(
        "binary",
        "shuffled",
        "line",
        "funnel",
        "duplicates",
        "mirrored",
        "nested",
        "tenths",
        "floats",
    ),
)
SIZES = (4, 5, 6, 7, 8, 8, 8, 8, 9, 10, 12, 12, 16, 16, 16, 17, 20, 24, 32, 33, 48)
FEATURES = (1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 4, 5, 9)
TOLS = (0.0, 1e-4, 1e-4, 1e-4, 0.01, 0.03, 0.1, 0.3)
SEEDS = (0, 42, 2**31, 2**32 - 1)


def with_whole_means(samples: Samples) -> list[list[float]]:
    """Centring is then exact, and a tie stays one. Some values move by 1."""
    n, rows = len(samples), [list(row) for row in samples]
    for f, column in enumerate(zip(*samples, strict=True)):
        for i in range(int(sum(column)) % n):
            rows[(i + f) % n][f] -= 1
    return rows


def some_samples(draws: Draws, n: int, features: int) -> tuple[str, Samples]:
    name = draws.choice(DATASETS)
    samples = FAMILIES[name](draws, n, features)
    whole = all(isinstance(value, int) for row in samples for value in row)
    if whole and n & (n - 1) and draws.between(0, 3):
        samples = with_whole_means(samples)
    return f"{name}-{n}x{features}", samples


def among_samples(draws: Draws, samples: Samples, k: int) -> list[list[float]]:
    distinct = list(dict.fromkeys(map(tuple, samples)))
    return [list(row) for row in (draws.shuffled(distinct) * k)[:k]]


def beside_samples(draws: Draws, samples: Samples, k: int) -> list[list[float]]:
    rows = among_samples(draws, samples, k)
    return [[value + draws.between(-1, 1) for value in row] for row in rows]


def in_a_corner(draws: Draws, samples: Samples, k: int) -> list[list[float]]:
    """The centres have far to go, so the run is long."""
    return among_samples(draws, sorted(samples, key=tuple)[: k + 2], k)


def out_of_reach(draws: Draws, samples: Samples, k: int) -> list[list[float]]:
    """One or two centres that no sample takes."""
    rows, reach = beside_samples(draws, samples, k), int(max(map(max, samples))) + 100
    for place, row in enumerate(draws.shuffled(rows)[: draws.between(1, 2)]):
        row[0] = reach + place
    return rows


STARTS: tuple[Callable[[Draws, Samples, int], list[list[float]]], ...] = (
    *(among_samples, beside_samples, in_a_corner) * 2,
    out_of_reach,
    out_of_reach,
)


def _common(draws: Draws, samples: Samples, init: str) -> dict[str, Any]:
    k = min(len(samples), draws.choice((1, *(2, 2, 2, 3, 3, 3, 4, 4, 5) * 3, 7, 8, 9)))
    fields = {"samples": samples, "n_clusters": k, "init": init, "n_init": 1}
    if init == "given":
        fields["init"] = draws.choice(STARTS)(draws, samples, k)
    else:
        fields["n_init"] = draws.choice((1, 1, 1, 2, 3, 5))
    if not draws.between(0, 2):
        weights = draws.choice(((1, 2, 3), (0, 1, 1, 2), (0.5, 1, 1.5, 4), (0.25, 0.5)))
        fields["sample_weight"] = [draws.choice(weights) for _ in samples]
    return fields


def _seed(draws: Draws) -> int:
    return draws.between(0, 999) if draws.between(0, 7) else draws.choice(SEEDS)


def full_request(draws: Draws, samples: Samples, init: str) -> Request:
    return {
        "op": FULL,
        **_common(draws, samples, init),
        "max_iter": draws.choice((300, 300, 300, 300, 300, 1, 2, 3)),
        "tol": draws.choice(TOLS),
        "algorithm": draws.choice(("lloyd", "lloyd", "elkan")),
    } | ({} if init == "given" else {"random_state": _seed(draws)})


def mini_request(draws: Draws, samples: Samples, init: str) -> Request:
    return {
        "op": MINI,
        **_common(draws, samples, init),
        "max_iter": draws.choice((1, 2, 3, 5, 100)),
        "tol": draws.choice((0.0, 0.0, 0.0, 0.01, 0.1)),
        "batch_size": draws.choice((3, 4, 5, 8, 16, 1024)) * (1 + len(samples) // 64),
        "max_no_improvement": draws.choice((0, 1, 2, 2, 3, 3, 10)),
        "reassignment_ratio": draws.choice((0.0, 0.01, 0.01, 0.25, 0.5, 0.9)),
        "random_state": _seed(draws),
    } | ({} if draws.between(0, 3) else {"init_size": draws.choice((2, 6, 12))})


REQUESTS = {FULL: full_request, MINI: mini_request}


def tolerance_for(samples: Samples) -> Tolerance:
    """A centre near 0 has the rounding of the others, and threads reorder scikit-learn's sums."""
    spread = max(max(column) - min(column) for column in zip(*samples, strict=True))
    return Tolerance(
        relative=1e-9, absolute=1e-9 if spread > 100 else 1e-12 if spread >= 1 else 1e-15
    )
