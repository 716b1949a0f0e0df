"""The `scaling` suite."""

from collections.abc import Iterator
from statistics import pstdev
from sys import float_info
from typing import Any

from conformance.datasets.corners import magnitudes, times_power
from conformance.datasets.families import Samples, dataset
from conformance.operations.scaling import SCALERS
from conformance.protocol.case import Draft, Tolerance

ROUNDINGS = 8
"""How many roundings of a column's largest value the result may be off by, once scaled."""

NAMED: dict[str, Samples] = {
    "one-row": [[3, -4.5]],
    "two-rows": [[1, 10], [2, -10]],
    "constant-column": [[5, 1], [5, 2], [5, 6]],
    "zero-column": [[0, 1], [0, 2], [0, 6]],
    "constant-tenths": [[0.1, i] for i in range(7)],
    "constant-sevenths": [[100 / 7, i % 3] for i in range(10)],
    "constant-negative-tenths": [[-0.7, i % 4] for i in range(12)],
    "all-negative": [[-3, -10], [-1, -30], [-2, -25]],
    "outlier": [[0], [1], [2], [1000]],
    "small-scale": [[1e-9], [3e-9], [8e-9]],
    "mixed-scales": [[1e-6, 1e6], [4e-6, 3e6], [2e-6, 9e6]],
}
REFUSED: dict[str, Any] = {
    "no-samples": [],
    "no-features": [[], []],
    "infinity": [[0, 1], ["Infinity", 2]],
}


def drafts() -> Iterator[Draft]:
    datasets = dict(NAMED)
    for family in ("alphabet", "signed", "binary", "equal", "scaled", "tenths", "floats"):
        for n, features in ((5, 1), (12, 4), (150, 2)):
            datasets[f"{family}-{n}x{features}"] = dataset(family, n, features)
    for power in (4, 6, 8, 9, 10):
        datasets[f"offset-1e{power}"] = [
            [10**power + v for v in row] for row in dataset("signed", 9, 2)
        ]
    datasets |= magnitudes(-400, -60, 130, 400) | {"wide": dataset("signed", 3, 70)}
    for power in (130, 300, 490):
        datasets[f"one-sided-times-2e{power}"] = times_power([[3, -1], [1, -7], [6, -2]], power)
    for epsilons in (2, 5, 9, 10, 11, 40):
        datasets[f"range-of-{epsilons}-eps"] = times_power([[0], [epsilons], [1]], -52)
    for op in SCALERS:
        for name, samples in datasets.items():
            request = {"id": f"{op}/{name}", "op": op, "samples": samples}
            yield Draft(request, "Each column is scaled on its own.", _tolerance(samples))
        for name, samples in REFUSED.items():
            yield Draft(
                {"id": f"{op}/refuse/{name}", "op": op, "samples": samples}, "Must be refused."
            )
    yield from _nearly_constant()


def _nearly_constant() -> Iterator[Draft]:
    """Either side of the bound for a constant column: results are near 0, or else near 1 or -1."""
    for n, epsilons in ((16, 16), (32, 32), (64, 64), (16, 64), (32, 128), (64, 256)):
        samples = [[1 + i % 2 * epsilons * float_info.epsilon] for i in range(n)]
        name = f"standard_scale/{n}-rows-{epsilons}-eps-apart"
        request = {"id": name, "op": "standard_scale", "samples": samples}
        note = "The bound for a constant column grows with its length and its mean."
        yield Draft(request, note, Tolerance(relative=0.0, absolute=0.25))


def _tolerance(samples: Samples) -> Tolerance:
    """A large offset magnifies rounding, by the offset over the column's spread."""
    gain = max(
        max(map(abs, column)) / (pstdev(column) or 1) for column in zip(*samples, strict=True)
    )
    return Tolerance(
        relative=0.0, absolute=float(f"{ROUNDINGS * float_info.epsilon * max(gain, 1):.1g}")
    )


DRAFTS = {"scaling": drafts}
