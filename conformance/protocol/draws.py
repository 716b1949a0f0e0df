"""Random choices that are the same on every platform and in every version of Python and NumPy."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class Draws(ABC):
    """A source of choices. Families draw from one, so a seed or Hypothesis can drive them."""

    @abstractmethod
    def integers(self, count: int, bound: int) -> list[int]:
        """`count` integers from 0 up to, but without, `bound`, which is at most 2**53."""

    def between(self, low: int, high: int) -> int:
        return low + self.integers(1, high - low + 1)[0]

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.integers(1, len(items))[0]]

    def rows(self, n: int, features: int, bound: int) -> list[list[int]]:
        values = self.integers(n * features, bound)
        return [values[start : start + features] for start in range(0, len(values), features)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        keys = self.integers(len(items), 2**32)
        return [items[i] for i in sorted(range(len(items)), key=keys.__getitem__)]


class SeededDraws(Draws):
    """Uses `Random.random` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: str) -> None:
        generator = Random()
        generator.seed(seed, version=2)
        self._uniform = generator.random

    def integers(self, count: int, bound: int) -> list[int]:
        uniform = self._uniform
        return [int(uniform() * bound) for _ in range(count)]
