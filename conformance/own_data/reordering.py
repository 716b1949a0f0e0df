"""Whether the partition depends on the order of the rows."""

from typing import NamedTuple

import numpy as np

from conformance.own_data.problem import Problem
from conformance.protocol.draws import SeededDraws
from lodestar_ref import adjusted_rand_score
from lodestar_ref.common.arrays import Ints

FEW_STEPS = 80_000
MOST_STEPS = 4_000_000_000


class Reorderings(NamedTuple):
    tried: int
    changed: int
    lowest_ari: float


def usual_count(problem: Problem) -> int:
    """20 for small data, then 8, and down to 1 for large data."""
    if problem.steps < FEW_STEPS:
        return 20
    return max(1, min(8, MOST_STEPS // problem.steps))


def try_reorderings(problem: Problem, labels: Ints, count: int, seed: int) -> Reorderings:
    draws, scores = SeededDraws(f"reordering/{seed}"), []
    for _ in range(count):
        order = np.array(draws.shuffled(range(len(labels))))
        before, after = labels[order], problem.reordered(order).solve().labels
        pairs = set(zip(before.tolist(), after.tolist(), strict=True))
        if not len(pairs) == before.max() + 1 == after.max() + 1:
            scores.append(adjusted_rand_score(before, after))
    return Reorderings(count, len(scores), min(scores, default=1.0))
