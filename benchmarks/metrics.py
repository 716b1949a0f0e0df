"""Racing functions that we and `sklearn.metrics` both have, at 40 samples and at a million."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn import metrics

import lodestar_ref
from benchmarks.timing import Rows, duration, race, ratio, require

Calls = Iterator[tuple[str, str, tuple[Any, ...], dict[str, Any]]]
"""A function's name, a few words on its input, its arguments and its options."""


def metric_rows(calls: Callable[[int], Calls]) -> Rows:
    yield ["function", "input", "samples", "compiled", "scikit-learn", "ours", "speed-up"]
    for n, loops in ((40, 50), (1_000_000, 1)):
        for name, given, data, options in calls(n):
            both = (
                partial(getattr(lib, name), *data, **options) for lib in (metrics, lodestar_ref)
            )
            seconds, results = race(*both, loops=loops)
            parts = zip(*results, strict=True) if isinstance(results[0], tuple) else [results]
            require(all(np.array_equal(*part) for part in parts), f"{name} differs on {given}")
            yield [name, given, f"{n:,}", "no", *map(duration, seconds), ratio(*seconds)]
