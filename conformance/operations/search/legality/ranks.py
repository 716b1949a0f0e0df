"""Whether ranks and a winner follow from the port's own means, which are known to be close."""

from collections.abc import Iterator
from itertools import pairwise
from math import isfinite, isnan

from conformance.protocol.case import Answer, Tolerance


def ranking_faults(answer: Answer, tolerance: Tolerance) -> Iterator[str]:
    """Means that differ only by rounding may share a rank, and any candidate of rank 1 may win."""
    means, ranks = [*map(float, answer["mean_test_score"])], answer["rank_test_score"]
    if len(ranks) != len(means):
        yield f"rank_test_score has {len(ranks)} items, expected {len(means)}"
    order = sorted(
        range(len(means)),
        key=lambda i: (isnan(means[i]), 0 if isnan(means[i]) else -means[i], ranks[i]),
    )
    if ranks[order[0]] != 1:
        yield f"candidate {order[0]} has the best mean, but rank {ranks[order[0]]}"
    for place, (better, worse) in enumerate(pairwise(order), 2):
        first, second = means[better], means[worse]
        both = f"candidates {better} and {worse}, with means {first} and {second},"
        if ranks[worse] == ranks[better]:
            if not (_equal(first, second) or (isfinite(first) and tolerance.allows(second, first))):
                yield f"{both} share rank {ranks[worse]}"
        elif _equal(first, second):
            yield f"{both} must share a rank, but have {ranks[better]} and {ranks[worse]}"
        elif ranks[worse] != place:
            yield f"candidate {worse} has rank {ranks[worse]}, but {place - 1} have a better mean"
    best = answer["best_index"]
    if not 0 <= best < len(ranks) or ranks[best] != 1:
        yield f"best_index is {best}, which is not a candidate of rank 1"


def _equal(first: float, second: float) -> bool:
    return first == second or (isnan(first) and isnan(second))
