"""Trying mistakes on one part of a port's answers: on a sample, and then on all."""

from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from conformance.diagnosis.observations import is_handled, reproduces
from conformance.diagnosis.replays import Mistakes, Replays
from conformance.protocol.comparison import digest_of
from conformance.protocol.mistake import GENERATED
from conformance.protocol.probing import Comparison, Observation

SAMPLE = 36
"""Differing answers on which a mistake is tried, and about as many that agree."""
SMALL = 40
"""Larger cases are tried only where there are too few others."""
TINY = 12
"""Every right answer to a case this small must stay right under a mistake that is named."""
GLANCE = 6
"""A catalogued mistake that reproduces none of the first so many is given up."""


class Score(NamedTuple):
    reproduced: int = 0
    missed: int = 0
    """Differing answers that it changes, but not into the port's."""
    broken: int = 0
    """Answers that agreed without it."""

    @property
    def merit(self) -> int:
        return self.reproduced - 2 * self.broken


class Trials:
    def __init__(self, comparison: Comparison, replays: Replays) -> None:
        self.comparison, self.replays = comparison, replays
        self._order = sorted((some[0] for some in comparison.alike), key=_shuffled)

    def within(self, sizes: range) -> "Trials":
        seen = [one for one in self._order if one.case.size in sizes]
        return Trials(replace(self.comparison, seen=seen), self.replays)

    @cached_property
    def differing(self) -> list[Observation]:
        return [
            one
            for one in self._order
            if not (one.passes or reproduces(self.comparison, one, one.case.expected))
        ]

    def sample(self, mistakes: Mistakes, *, differing: bool) -> list[Observation]:
        """Answers that the mistakes do not reproduce, or do; each once, and the cheaper first."""
        view, chosen = self.comparison.view, dict[str, Observation]()
        wrong = {one.case.id for one in self.differing}
        with self.replays.counting():  # Counting needs these replays anyway.
            for one in self.differing if differing else sorted(self._order, key=_smoke_first):
                if len(chosen) == (SAMPLE if differing else 2 * SAMPLE):
                    break
                if one.case.size > SMALL and len(chosen) >= SAMPLE // 3:
                    continue
                is_right = one.case.id not in wrong
                views = [] if is_right else [view(one.answer), view(one.case.expected)]
                key = digest_of(views) if views else one.case.id
                if key not in chosen and self._fits(mistakes, one) is (not differing):
                    chosen[key] = one
        sizes = sorted(one.case.size for one in chosen.values())
        return sorted(chosen.values(), key=lambda one: one.case.size > sizes[len(sizes) // 2])

    def score(
        self,
        base: Mistakes,
        added: Mistakes,
        left: list[Observation],
        agreeing: list[Observation],
        least: int,
        is_alone: bool,
    ) -> Score:
        """It stops early, with nothing reproduced, once the merit cannot reach `least`."""
        reproduced = missed = broken = 0
        is_generated = added[0].topic == GENERATED
        if left[0].case.size > SMALL:  # The right answers are then the cheaper test.
            breaks = (one for one in agreeing if self.breaks(base + added, one))
            if next(islice(breaks, len(left) // 2, None), None):
                return Score()
        for tried, one in enumerate(left, 1):
            fits = self._fits(base + added, one)
            reproduced += bool(fits)
            missed += fits is False and not is_generated and self._changes(base, added, one)
            if is_generated:  # It must reproduce nearly all, and there are many to try.
                is_hopeless = tried - reproduced > (not is_alone) + tried // 8
            else:
                is_hopeless = missed > reproduced + 2 or (tried >= GLANCE and not reproduced)
            if is_hopeless or reproduced + len(left) - tried < least:
                return Score(0, missed + reproduced)
        for one in agreeing if reproduced else ():
            broken += self.breaks(base + added, one)
            if reproduced - 2 * broken < max(least, 1):
                return Score(0, missed + reproduced, broken)
        return Score(reproduced, missed, broken)

    def on_all(
        self, base: Mistakes, added: Mistakes
    ) -> tuple[Score, list[Observation], list[Observation]]:
        """With the differing answers that are not reproduced, and the others that are broken."""
        reproduced, missed, unreproduced, broken = 0, 0, [], []
        wrong = {one.case.id for one in self.differing}
        with self.replays.counting():
            for one in self._order:
                is_wrong = one.case.id in wrong
                if one.case.size > (SMALL if is_wrong else TINY) and len(wrong) > SAMPLE:
                    continue
                if (was_fit := self._fits(base, one)) and self.breaks(base + added, one):
                    broken.append(one)
                elif was_fit is False and (fits := self._fits(base + added, one)) is not None:
                    reproduced += fits
                    missed += not fits and self._changes(base, added, one)
                    unreproduced += [one] * (not fits)
        return Score(reproduced, missed, len(broken)), unreproduced, broken

    def _fits(self, mistakes: Mistakes, one: Observation) -> bool | None:
        """None where the mistakes overflow or crash, since a port with them may answer anything."""
        replayed = self.replays.answer(mistakes, one)
        if replayed is None or not is_handled(one, replayed):
            return None
        is_right = one.passes and replayed == one.case.expected
        return is_right or reproduces(self.comparison, one, replayed)

    def breaks(self, mistakes: Mistakes, one: Observation) -> bool:
        return self.replays.answer(mistakes, one) is not None and not self._fits(mistakes, one)

    def _changes(self, base: Mistakes, added: Mistakes, one: Observation) -> bool:
        before, after = (self.replays.answer(some, one) or {} for some in (base, base + added))
        return bool(self.comparison.view(before) != self.comparison.view(after))


def _shuffled(one: Observation) -> tuple[bool, int]:
    return one.case.size > SMALL, crc32(one.case.id.encode())


def _smoke_first(one: Observation) -> bool:
    """Between them, the smoke cases catch every catalogued mistake."""
    return not one.case.smoke
