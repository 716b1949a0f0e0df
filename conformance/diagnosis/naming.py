"""Seeking the mistakes that reproduce one part of a port's answers, the right ones included."""

from collections.abc import Iterable, Sequence
from itertools import combinations, islice
from typing import NamedTuple
from zlib import crc32

from conformance.diagnosis.observations import is_handled, reproduces
from conformance.diagnosis.replays import Mistakes, Replays
from conformance.protocol.comparison import digest_of
from conformance.protocol.mistake import GENERATED, printed
from conformance.protocol.probing import Comparison, Observation

SAMPLE = 36
"""Differing answers on which a mistake is tried, and about as many that agree."""
SMALL = 40
"""Larger cases are tried only where there are too few others."""
GLANCE = 6
"""A mistake that reproduces none of the first so many is given up."""
ENOUGH = 3
"""On fewer answers than this, a mistake is named only if it fits them all and no other does."""
ENOUGH_FOR_TWO = 5
"""With fewer differing answers than this, some two mistakes would fit by chance."""
MOST = 0.8
"""Of the answers that the named mistakes change, the share that they must reproduce."""


class Score(NamedTuple):
    reproduced: int = 0
    missed: int = 0
    """Differing answers that it changes, but not into the port's."""
    broken: int = 0
    """Answers that agreed without it."""

    @property
    def merit(self) -> int:
        return self.reproduced - 2 * self.broken


class Named(NamedTuple):
    mistakes: Mistakes = ()
    alternatives: Mistakes = ()
    """Those that fit as well as the last; without `mistakes`, those too few cases cannot part."""


class Search:
    """For one comparison, on top of the mistakes that were `found` on others."""

    def __init__(self, comparison: Comparison, found: Mistakes, replays: Replays) -> None:
        self._comparison, self._replays = comparison, replays
        self._found = tuple(mistake for mistake in found if mistake.stage in comparison.stages)
        self._order = sorted(comparison.seen, key=_shuffled)
        self._changing: list[Mistakes] = []

    def run(self, tiers: Sequence[Sequence[Mistakes]], whole: Comparison) -> Named:
        """A later tier is tried unless an earlier fits perfectly. `whole` parts those that tie."""
        first = left = self._sample(self._found, differing=True)
        named, reproduced = Named(), 0
        agreeing = self._sample(self._found, differing=False) if left else []
        while left and self._replays.can_search():
            base = self._found + named.mistakes
            best, score = self._best(tiers, base, left, agreeing)
            if not best and self._comparison.in_pairs and len(left) >= ENOUGH_FOR_TWO:
                pairs = [a + b for a, b in combinations(self._changing, 2)]
                best, score = self._best([pairs], base, left, agreeing)
            if not best:
                break
            best = self._parted(best, base, whole)
            others = tuple(mistake for some in best[1:] for mistake in some if len(some) == 1)
            enough = ENOUGH_FOR_TWO if base and others else ENOUGH
            if score.reproduced < enough and (others or score != Score(len(left))):
                named = named if named.mistakes else Named((), best[0] + others)
                break
            named, reproduced = Named(named.mistakes + best[0], others), score.reproduced
            left = self._sample(self._found + named.mistakes, differing=True)
        if reproduced:
            total = self._score(self._found, named.mistakes, first, agreeing, to_the_end=True)
            is_most = total.reproduced >= MOST * sum(total) and 2 * total.reproduced >= len(first)
            return named if is_most else Named()
        return named

    def _best(
        self,
        tiers: Sequence[Iterable[Mistakes]],
        base: Mistakes,
        left: list[Observation],
        agreeing: list[Observation],
    ) -> tuple[list[Mistakes], Score]:
        best: list[Mistakes] = []
        top = Score()
        self._changing = []
        for tier in tiers:
            for added in tier:
                if _overlap(base + added) or not self._replays.can_search():
                    continue
                score = self._score(base, added, left, agreeing, least=top.merit)
                if any(score):
                    self._changing.append(added)
                if score.merit > 0 and 2 * score.reproduced >= sum(score):
                    if score.merit > top.merit:
                        best, top = [], score
                    best += [added] * (score.merit == top.merit)
            if top == Score(len(left)):
                break
        return best, top

    def _score(
        self,
        base: Mistakes,
        added: Mistakes,
        left: list[Observation],
        agreeing: list[Observation],
        *,
        least: int = 0,
        to_the_end: bool = False,
    ) -> Score:
        """It stops early, with nothing reproduced, once the mistakes cannot be the best."""
        reproduced = missed = broken = 0
        for tried, one in enumerate(left, 1):
            replayed = self._replays.answer(base + added, one)
            # Where a mistake overflows or crashes, a port with it may answer anything.
            if replayed and is_handled(one, replayed):
                if reproduces(self._comparison, one, replayed):
                    reproduced += 1
                else:
                    view, before = self._comparison.view, self._replays.answer(base, one)
                    missed += view(replayed) != view(before or {})
            is_hopeless = missed > reproduced + 2 or (tried >= GLANCE and not reproduced)
            if not to_the_end and (is_hopeless or reproduced + len(left) - tried < least):
                return Score(0, missed + reproduced)
        for one in agreeing if reproduced else ():
            broken += self._agrees(base + added, one) is False
            if not to_the_end and reproduced - 2 * broken < max(least, 1):
                return Score(0, missed + reproduced, broken)
        return Score(reproduced, missed, broken)

    def _agrees(self, mistakes: Mistakes, one: Observation) -> bool | None:
        if (replayed := self._replays.answer(mistakes, one)) is None:
            return None
        is_right = one.passes and replayed == one.case.expected
        return is_right or reproduces(self._comparison, one, replayed)

    def _sample(self, mistakes: Mistakes, *, differing: bool) -> list[Observation]:
        """Answers that the mistakes do not reproduce, or do; each once, and the cheaper first."""
        view, chosen = self._comparison.view, dict[str, Observation]()
        self._replays.is_searching = False  # Counting needs these replays anyway.
        for one in self._order if differing else sorted(self._order, key=_smoke_first):
            if len(chosen) == (SAMPLE if differing else 2 * SAMPLE):
                break
            if one.case.size > SMALL and len(chosen) >= SAMPLE // 3:
                continue
            is_right = one.passes or reproduces(self._comparison, one, one.case.expected)
            if differing and is_right:
                continue
            key = digest_of([view(one.answer), view(one.case.expected), is_right and one.case.id])
            if key in chosen:
                continue
            if self._agrees(mistakes, one) is not differing and self._can_replay(mistakes, one):
                chosen[key] = one
        self._replays.is_searching = True
        sizes = sorted(one.case.size for one in chosen.values())
        return sorted(chosen.values(), key=lambda one: one.case.size > sizes[len(sizes) // 2])

    def _can_replay(self, mistakes: Mistakes, one: Observation) -> bool:
        replayed = self._replays.answer(mistakes, one)
        return replayed is not None and is_handled(one, replayed)

    def _parted(self, tied: list[Mistakes], base: Mistakes, whole: Comparison) -> list[Mistakes]:
        """Those of the tied that reproduce the most whole answers."""
        if len(tied) == 1 or whole is self._comparison:
            return tied
        differing = (one for one in sorted(whole.seen, key=_shuffled) if not one.passes)
        cases = [one for one in islice(differing, SAMPLE) if one.case.size <= SMALL]
        counts = [
            sum(
                reproduces(whole, one, self._replays.answer(base + some, one) or {})
                for one in cases
            )
            for some in tied[:GLANCE]
        ]
        return [some for some, count in zip(tied, counts, strict=False) if count == max(counts)]


def _overlap(mistakes: Mistakes) -> bool:
    """Two replacements of one step would only patch each other's misses."""
    steps = [(m.step, m.stage) for m in mistakes if m.topic == GENERATED or m.step is printed]
    others = {(m.step, m.stage) for m in mistakes if m.topic != GENERATED and m.step is not printed}
    is_shared = len(set(steps)) < len(steps) or not others.isdisjoint(steps)
    return is_shared or len(set(mistakes)) < len(mistakes)


def _shuffled(one: Observation) -> tuple[bool, int]:
    return one.case.size > SMALL, crc32(one.case.id.encode())


def _smoke_first(one: Observation) -> bool:
    """Between them, the smoke cases catch every catalogued mistake."""
    return not one.case.smoke
