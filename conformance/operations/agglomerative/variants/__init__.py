"""Generated mistakes: each family of them is a few axes, and every combination is tried."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from conformance.operations.agglomerative.variants import (
    bookkeeping,
    comparisons,
    cuts,
    distances,
    formulas,
    groupings,
    labels,
    numbers,
    orders,
    reading,
    searches,
    spanning,
)
from conformance.protocol.mistake import Mistake

_BY_STAGE: dict[str, list[Callable[[], Iterator[Mistake]]]] = {
    "distances": [distances.variants, reading.variants],
    "search": [
        partial(searches.chains, 1),
        spanning.variants,
        searches.variants,
        comparisons.variants,
        partial(searches.chains, 2),
    ],
    "update": [formulas.variants, bookkeeping.variants, groupings.variants],
    "order": [orders.variants],
    "cut": [cuts.variants],
    "labels": [labels.variants],
    "printing": [numbers.variants],
}


@cache
def variants(stage: str) -> list[Mistake]:
    """Of those that fit alike the first is named, so the plainest come first."""
    return [mistake for some in _BY_STAGE.get(stage, ()) for mistake in some()]
