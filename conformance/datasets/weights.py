"""Sample weights, by the kind of arithmetic that they need."""

from collections.abc import Iterable, Sequence

from conformance.protocol.draws import Draws

WEIGHTS: dict[str, tuple[str, Sequence[float]]] = {
    "whole-weights": ("Weights are whole, from 0 to 3.", (0, 1, 2, 3)),
    "quarter-weights": ("Weights are quarters.", (0.25, 0.5, 1, 1.75)),
    "tenth-weights": ("Weights are tenths, whose sums round.", (0, 0.1, 0.2, 0.3, 0.7, 1.1)),
    "large-weights": ("Weights are in the tens of thousands.", (30_000, 50_000, 70_001)),
}
"""A note, and the values."""


def picks(draws: Draws, values: Sequence[float], n: int) -> list[float]:
    return [values[i] for i in draws.integers(n, len(values))]


def weights_of(draws: Draws, kind: str, n: int) -> list[float]:
    weights = picks(draws, WEIGHTS[kind][1], n)
    return weights if any(weights) else [1] * n


def add_exactly(values: Iterable[float]) -> bool:
    """Whether they are so short that their sums are the same in any order."""
    return all(abs(value) < 2**32 and value * 16 % 1 == 0 for value in values)
