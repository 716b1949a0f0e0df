"""Whether an answer depends on the order of the rows, and for which rows."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from conformance.protocol.draws import SeededDraws
from conformance.protocol.fitting import Fit, Ints
from lodestar_ref import adjusted_rand_score

FEW_STEPS = 80_000
MOST_STEPS = 4_000_000_000


class Reorderings(NamedTuple):
    tried: int
    changed: int
    lowest_ari: float | None
    """None if no partition changed."""
    changes: Ints
    """By row, in how many of the orders it changed."""


def usual_count(fit: Fit) -> int:
    """20 for small data, then 8, and down to 1 for large data."""
    return 20 if fit.steps < FEW_STEPS else max(1, min(8, MOST_STEPS // fit.steps))


def try_reorderings(
    fit: Fit, count: int | None, seed: int, step: Callable[[str], object] = lambda _: None
) -> Reorderings:
    count, n = usual_count(fit) if count is None else count, len(fit.samples)
    draws, changed, scores = SeededDraws(f"reordering/{seed}"), 0, []
    changes = np.zeros(n, dtype=np.int64)
    for done in range(count):
        step(f"reordering {done + 1} of {count}")
        order = np.array(draws.shuffled(range(n)))
        other = fit.solve(fit.reordered(order))
        moved = fit.changed(order, other)
        changes[order] += moved
        changed += bool(moved.any())
        if moved.any() and fit.labels is not None:
            scores.append(adjusted_rand_score(fit.labels[order], other["labels"]))
    return Reorderings(count, changed, min(scores, default=None), changes)
