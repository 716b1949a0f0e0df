"""Following every tie-break, by running a computation again with other choices."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from conformance.protocol.verdicts import UndecidedError

Item = TypeVar("Item")

BUDGET = 5000
"""In assignments of a fixture's size."""


class Search:
    def __init__(self, budget: float = BUDGET) -> None:
        self._left = budget
        self._script: list[list[int]] = []
        """For each tie on the present path, the option taken and how many there are."""
        self._depth = 0

    def spend(self, work: float) -> None:
        self._left -= work
        if self._left < 0:
            raise UndecidedError("its ties can be broken in too many ways to follow")

    def choose(self, options: Sequence[Item]) -> Item:
        if len(options) == 1:
            return options[0]
        if self._depth == len(self._script):
            self._script.append([0, len(options)])
        self._depth += 1
        return options[self._script[self._depth - 1][0]]

    def every_result(self, compute: Callable[[], Item]) -> Iterator[Item]:
        """`compute` must depend on nothing but what `choose` gives it."""
        while True:
            self._depth = 0
            yield compute()
            while self._script and self._script[-1][0] + 1 == self._script[-1][1]:
                self._script.pop()
            if not self._script:
                return
            self._script[-1][0] += 1
