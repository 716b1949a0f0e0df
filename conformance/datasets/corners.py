"""Datasets at the ends of what doubles and shapes allow, which several suites share."""

from conformance.datasets.families import Samples, dataset


def times_power(samples: Samples, power: int) -> Samples:
    """Times a power of two, which keeps every tie and leaves exact sums exact."""
    return [[value * 2.0**power for value in row] for row in samples]


def magnitudes(*powers: int) -> dict[str, Samples]:
    """Past any finite stand-in for infinity, and below any epsilon. No sample is all zeros."""
    return {
        f"mirrored-{n}x{features}-times-2e{power}": times_power(
            dataset("mirrored", n, features, seed=power), power
        )
        for power in powers
        for n, features in ((5, 1), (7, 2))
    }


def wide(family: str, n: int) -> dict[str, Samples]:
    """Features past 64, 128 and 256, where bit sets, buffers and blocked sums change course."""
    return {f"{family}-{n}x{features}": dataset(family, n, features) for features in (67, 131, 300)}


def signed_zeros(n: int, features: int) -> Samples:
    """Both zeros are one value, although their bits differ. No sample is all zeros."""
    return [
        [1.0, *((0.0, -0.0, 1.0)[int(value) % 3] for value in row[1:])]
        for row in dataset("signed", n, features)
    ]
