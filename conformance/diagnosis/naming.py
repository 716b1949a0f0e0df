"""Seeking the mistakes that reproduce one part of a port's answers, the right ones included."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from conformance.diagnosis.replays import Mistakes
from conformance.diagnosis.trials import SAMPLE, Score, Trials
from conformance.protocol.mistake import GENERATED, Mistake, printed
from conformance.protocol.probing import Observation

Tiers = Sequence[Sequence[Mistake]]

ENOUGH = 3
"""On fewer answers than this, a mistake is named only if it fits them all and no other does."""
ENOUGH_FOR_TWO = 5
"""With fewer differing answers than this, some two mistakes would fit by chance."""
MOST = 0.8
"""Of the answers that a catalogued mistake changes, the share that it must reproduce."""
NEARLY_ALL = 0.9
"""Of all that differ, the share for a generated mistake or several: some come near by chance."""
GOOD = 0.94
"""Beside other faults, which spoil some answers, no better fit than this is sought."""
MANY = 100
"""A tier of more mistakes than this may not spend the whole budget."""
ROUNDS = 3
"""Each is a search on the sample, and then for answers outside it that speak against the find."""


class Named(NamedTuple):
    mistakes: Mistakes = ()
    alternatives: Mistakes = ()
    """Those that fit as well as the last; without `mistakes`, those too few cases cannot part."""
    is_perfect: bool = False


class Search:
    """For one comparison, on top of the mistakes that were `found` on others."""

    def __init__(self, trials: Trials, found: Mistakes) -> None:
        self._trials = trials
        self._found = tuple(m for m in found if m.stage in trials.comparison.stages)
        self._changing: list[Mistakes] = []

    def run(self, tiers: Tiers, *, alone: bool = False) -> Named:
        """A later tier is tried unless an earlier fits perfectly. `alone` seeks just one mistake."""
        trials, found = self._trials, self._found
        differing = trials.sample(found, differing=True)
        agreeing = trials.sample(found, differing=False) if differing else []
        best, top = Named(), 0
        for _ in range(ROUNDS):
            named = self._one_by_one(tiers, differing, agreeing, alone)
            if not named.mistakes or named.mistakes == best.mistakes:
                return best if best.mistakes else named
            score, unreproduced, broken = trials.on_all(found, named.mistakes)
            against = len(unreproduced + broken)
            if _is_convincing(named.mistakes, score, len(unreproduced)) and score.merit > top:
                best, top = named._replace(is_perfect=not against), score.merit
            is_good = against <= score.reproduced * (1 - GOOD)
            known = {one.case.id for one in differing + agreeing}
            unreproduced, broken = (
                [one for one in some if one.case.id not in known][: SAMPLE // 6]
                for some in (unreproduced, broken)
            )
            if not unreproduced + broken or (is_good and not alone):
                break
            differing, agreeing = differing + unreproduced, broken + agreeing
        return best

    def at_some_sizes(self, tiers: Tiers, *, small: bool) -> Named:
        """For a port that takes another path on small input, or on large."""
        trials, wrong = self._trials, [one.case.size for one in self._trials.differing]
        if len(wrong) < ENOUGH_FOR_TWO:
            return Named()
        sizes = range(max(wrong) + 1) if small else range(min(wrong), 2**63)
        seen = trials.comparison.seen
        if 4 * sum(one.case.size not in sizes for one in seen) < len(seen):
            return Named()
        named = Search(trials.within(sizes), self._found).run(tiers, alone=True)
        if not named.is_perfect:
            return Named()
        right = [
            one for one in trials.sample(self._found, differing=False) if one.case.size not in sizes
        ]
        if not any(trials.breaks(self._found + named.mistakes, one) for one in right):
            return named
        (one,) = named.mistakes
        words = f"up to {max(wrong)}" if small else f"{min(wrong)} or more"
        cause = f"{one.cause} That is so only on {words} samples."
        return Named((replace(one, cause=cause, sizes=sizes),), (), True)

    def _one_by_one(
        self, tiers: Tiers, left: list[Observation], agreeing: list[Observation], alone: bool
    ) -> Named:
        trials, named = self._trials, Named()
        while left and trials.replays.can_search():
            base = self._found + named.mistakes
            singly = [[(mistake,) for mistake in tier] for tier in tiers]
            if alone:  # It must fit nearly all, so the cheapest answers may speak first.
                left = sorted(left, key=lambda one: one.case.size)
            best, score = self._best(singly, base, left, agreeing, alone)
            may_pair = trials.comparison.in_pairs and not alone and len(left) >= ENOUGH_FOR_TWO
            if not best and may_pair:
                pairs = [a + b for a, b in combinations(self._changing, 2)]
                best, score = self._best([pairs], base, left, agreeing)
            if not best:
                break
            others = tuple(mistake for some in best[1:] for mistake in some if len(some) == 1)
            enough = ENOUGH_FOR_TWO if base and others else ENOUGH
            if score.reproduced < enough and (others or score != Score(len(left))):
                return named if named.mistakes else Named((), best[0] + others)
            named = Named(named.mistakes + best[0], others)
            is_enough = alone or not trials.comparison.is_counted
            left = [] if is_enough else trials.sample(self._found + named.mistakes, differing=True)
        return named

    def _best(
        self,
        tiers: Sequence[Sequence[Mistakes]],
        base: Mistakes,
        left: list[Observation],
        agreeing: list[Observation],
        alone: bool = False,
    ) -> tuple[list[Mistakes], Score]:
        best: list[Mistakes] = []
        top, can_search = Score(), self._trials.replays.can_search
        self._changing, least = [], int(MOST * len(left)) * alone
        for tier in tiers:
            for added in tier:
                if _overlap(base + added) or not can_search(is_many=len(tier) > MANY):
                    continue
                if top == Score(len(left)) and any(added[0].name == one[0].name for one in best):
                    continue
                score = self._trials.score(
                    base, added, left, agreeing, max(top.merit, least), alone
                )
                if any(score) and added[0].topic != GENERATED:
                    self._changing.append(added)
                if score.merit > 0 and 2 * score.reproduced >= sum(score):
                    if score.merit > top.merit:
                        best, top = [], score
                    best += [added] * (score.merit == top.merit)
            if top.merit >= len(left) * (1 if alone else GOOD):
                break
        return best, top


def _is_convincing(mistakes: Mistakes, score: Score, unreproduced: int) -> bool:
    if len(mistakes) == 1 and mistakes[0].topic != GENERATED:
        return score.reproduced >= max(MOST * sum(score), unreproduced)
    return score.reproduced * (1 - NEARLY_ALL) >= NEARLY_ALL * (unreproduced + score.broken)


def _overlap(mistakes: Mistakes) -> bool:
    """A generated mistake and another of its stage would only patch each other's misses."""
    loose = [m.stage for m in mistakes if m.topic == GENERATED or m.step is printed]
    stages = [m.stage for m in mistakes]
    return any(stages.count(stage) > 1 for stage in loose) or len(set(mistakes)) < len(mistakes)
