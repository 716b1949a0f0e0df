"""Replays of one group's cases, each made once, and paid for from a budget of work."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from conformance.mistakes.replay import LARGEST_REPLAY, FaultyReference, as_printed
from conformance.protocol.case import Answer
from conformance.protocol.family import Family
from conformance.protocol.mistake import Mistake, printed
from conformance.protocol.probing import Observation

Mistakes = tuple[Mistake, ...]

SEARCHING, COUNTING = 4500, 4000
"""The work for one suite, in units of about a millisecond: to seek mistakes, and to count cases."""
OVERHEAD = 0.06
"""Of any replay, however little of the reference runs."""


@dataclass
class Budget:
    """What is left of a suite's work, and the groups that are yet to draw on it."""

    searching: float
    counting: float
    groups: int

    def draw(self) -> dict[bool, float]:
        """By whether it is for searching. Early groups get more, since later ones try their finds."""
        share = 2 / (self.groups + 1)
        self.groups -= 1
        return {True: share * self.searching, False: share * self.counting}

    def pay(self, work: float, *, is_searching: bool) -> None:
        if is_searching:
            self.searching -= work
        else:
            self.counting -= work


class Replays:
    def __init__(self, family: Family, budget: Budget) -> None:
        self._family, self._budget = family, budget
        self._made: dict[tuple[Mistakes, str, bool], Answer] = {}
        self._spent = {True: 0.0, False: 0.0}
        self.is_searching = True
        self.ran_out = False

    @cached_property
    def _allowed(self) -> dict[bool, float]:
        """Drawn at the first use, when the groups before have paid for theirs."""
        return self._budget.draw()

    @contextmanager
    def counting(self) -> Iterator[None]:
        was, self.is_searching = self.is_searching, False
        try:
            yield
        finally:
            self.is_searching = was

    def can_search(self, *, is_many: bool = False) -> bool:
        """Many mistakes must leave some work for the few likely ones of other stages."""
        is_spent = self._spent[True] > self._allowed[True] * (0.8 if is_many else 1)
        self.ran_out |= is_spent
        return not is_spent

    def answer(self, mistakes: Mistakes, one: Observation) -> Answer | None:
        """None if the case is too large, or the budget for counting is spent."""
        mistakes = tuple(mistake for mistake in mistakes if one.case.size in mistake.sizes)
        computing = tuple(mistake for mistake in mistakes if mistake.step is not printed)
        key = computing, one.case.id, one.earlier is None
        if computing and key not in self._made:
            earlier = one.earlier or self._family.reusable(one.case, computing)
            if one.case.size > LARGEST_REPLAY and "samples" in one.case.request and not earlier:
                return None
            if not self.is_searching and self._spent[False] > self._allowed[False]:
                self.ran_out = True
                return None
            slowness = max(mistake.slowness for mistake in computing)
            work = OVERHEAD + (self._work(one, 1) / 4 if earlier else self._work(one, slowness))
            self._spent[self.is_searching] += work
            self._budget.pay(work, is_searching=self.is_searching)
            self._made[key] = FaultyReference(computing).answer(one.case.request, earlier)
        return as_printed(self._made[key] if computing else one.case.expected, mistakes)

    def _work(self, one: Observation, slowness: float) -> float:
        size = one.case.size
        if "samples" not in one.case.request:  # No pairs of samples to go through.
            return self._family.replay_work * (0.3 + size / 1000)
        return self._family.replay_work * (0.3 + size / 20 + slowness * size * size / 4000)
