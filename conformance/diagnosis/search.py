"""Trying sets of mistakes against a port's answers, cheapest refutation first."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain

from conformance.diagnosis.observations import Observation
from conformance.protocol.mistake import Mistake

Suspects = tuple[Mistake, ...]
Test = Callable[[Suspects, Observation], bool | None]
"""Whether the suspects reproduce an observation; None if it cannot tell."""


@dataclass
class Aspect:
    """One part of the answers, and what accounts for it."""

    differing: list[Observation] = field(default_factory=list)
    mistakes: Suspects = ()
    alternatives: Suspects = ()
    """Other single mistakes that fit these cases just as well."""
    out_of_time: bool = False
    _refuters: list[Observation] = field(default_factory=list)

    def has_time(self, deadline: float) -> bool:
        self.out_of_time = self.out_of_time or time.monotonic() > deadline
        return not self.out_of_time

    def search(
        self, hypotheses: Iterable[Suspects], test: Test, seen: list[Observation], deadline: float
    ) -> None:
        """Keep the first hypothesis that fits everything in `seen`. They come fewest mistakes first."""
        self._refuters = self._refuters or self.differing[:1]
        for suspects in hypotheses:
            if not self.has_time(deadline) or (self.mistakes and len(suspects) > 1):
                return
            if self._fits(suspects, test, seen, deadline):
                if self.mistakes:
                    self.alternatives += suspects
                else:
                    self.mistakes = suspects

    def _fits(
        self, suspects: Suspects, test: Test, seen: list[Observation], deadline: float
    ) -> bool:
        if any(test(suspects, one) is False for one in self._refuters):
            return False
        # Most wrong guesses fail on a small differing case, or on a small case that the port got right.
        for one in chain(self.differing[:20], seen):
            if not self.has_time(deadline):
                return False
            if test(suspects, one) is False:
                self._refuters.append(one)
                return False
        return any(test(suspects, one) for one in self.differing)
