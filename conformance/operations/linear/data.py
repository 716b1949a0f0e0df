"""Targets and awkward columns for the suite and for fresh cases. All are whole numbers."""

from collections.abc import Callable

from conformance.datasets.families import Samples
from conformance.protocol.draws import Draws

FAMILIES = ("alphabet", "signed", "binary", "lattice", "duplicates", "mirrored", "tenths")

COLUMNS: dict[str, tuple[Callable[[list[float]], list[float]], str]] = {
    "copy": (lambda row: [*row, row[0]], "The last column repeats the first."),
    "negated": (lambda row: [-row[-1], *row], "The first column is the last one negated."),
    "sum": (lambda row: [*row, row[0] + row[-1]], "The last column is the sum of two others."),
    "constant": (lambda row: [3, *row], "A constant column is all zeros once centred."),
    "zero": (lambda row: [*row, 0], "A column of zeros has weight 0."),
    "one-hot": (
        lambda row: [*row[1:], *(int(row[0] % 3 // 1 == level) for level in range(3))],
        "Three indicator columns sum to 1.",
    ),
    "uneven": (lambda row: [5 * row[0], *row[1:]], "Columns are not standardised."),
}


def with_columns(kind: str, samples: Samples) -> Samples:
    return [COLUMNS[kind][0](list(row)) for row in samples]


def targets(draws: Draws, samples: Samples) -> list[int]:
    """A plane with small whole slopes, some of them 0, and noise."""
    slopes = [draws.choice([-3, -2, -1, 0, 0, 1, 2, 4]) for _ in samples[0]]
    level, noise = draws.choice([-15, 0, 7, 20]), draws.between(2, 9)
    return [
        level + sum(s * round(v) for s, v in zip(slopes, row, strict=True)) + jolt
        for row, jolt in zip(samples, draws.integers(len(samples), noise), strict=True)
    ]


def labels(draws: Draws, samples: Samples, count: int) -> list[int]:
    """Classes by the rank of a noisy target, so that they overlap. Each occurs if there is room."""
    names = draws.choice([range(count), draws.shuffled([-1, 2, 10, 7, 100][:count])])
    y = targets(draws, samples)
    rank = {i: place for place, i in enumerate(sorted(range(len(y)), key=y.__getitem__))}
    return [names[rank[i] * count // len(y)] for i in range(len(y))]
