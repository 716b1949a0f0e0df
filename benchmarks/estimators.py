"""Racing one of our functions or estimators against scikit-learn's, as a row of one kind of table."""

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from timeit import timeit
from typing import Any

import numpy as np
from sklearn import metrics
from sklearn.datasets import make_blobs

import lodestar_ref
from benchmarks.timing import duration, race, ratio, require
from lodestar_ref.fast.compiler import compiling

HEADER = ["operation", "input", "scikit-learn", "ratio", "ratio, compiled"]
ROUND_SECONDS = 0.05
"""A quicker call of scikit-learn's is repeated for about this long."""

Agree = Callable[[Any, Any], Any]


def same_bits(wanted: Any, found: Any) -> bool:
    parts = zip(wanted, found, strict=True) if type(wanted) in (tuple, list) else [(wanted, found)]
    return all(np.array_equal(*part) for part in parts)


def close(wanted: Any, found: Any, slack: float = 1e-7) -> bool:
    return np.allclose(found, wanted, rtol=1e-7, atol=slack)


def blobs(n: int, features: int) -> np.ndarray:
    """They overlap."""
    return make_blobs(n, features, centers=4, cluster_std=2, random_state=0)[0]


def row(
    operation: str,
    shape: Sequence[int],
    theirs: Callable[[], Any],
    ours: Callable[[], Any],
    agree: Agree = close,
    *,
    compiles: bool = False,
) -> list[str]:
    """If ours `compiles`, it is raced both ways. The compile itself is left out."""
    races = []
    for is_compiled in (False, True) if compiles else (False,):
        with warnings.catch_warnings(action="ignore"), compiling(is_compiled):
            require(agree(theirs(), ours()), f"{operation} differs from scikit-learn's")
            loops = int(ROUND_SECONDS / timeit(theirs, number=1)) + 1
            races.append(race(theirs, ours, loops=loops)[0])
    given, ratios = " x ".join(f"{size:,}" for size in shape), [ratio(*pair) for pair in races]
    return [operation, given, duration(races[0][0]), *[*ratios, "-"][:2]]


def fit_row(
    note: str,
    theirs: Any,
    data: Sequence[np.ndarray],
    attribute: str,
    agree: Agree = close,
    *,
    compiles: bool = False,
) -> list[str]:
    """Against our estimator of the same name and parameters. Both must agree on `attribute`."""

    def fit(model: Any) -> Any:
        return getattr(model.fit(*data), attribute)

    fits = partial(fit, theirs), partial(fit, _namesake(theirs))
    return row(_title(type(theirs).__name__, note), data[0].shape, *fits, agree, compiles=compiles)


def method_row(
    method: str, theirs: Any, data: Sequence[np.ndarray], *, compiles: bool = False
) -> list[str]:
    """Of a fitted estimator, on the samples that it was fitted to."""
    models = (model.fit(*data) for model in (theirs, _namesake(theirs)))
    calls = (partial(getattr(model, method), data[0]) for model in models)
    return row(f"{type(theirs).__name__}.{method}", data[0].shape, *calls, compiles=compiles)


def metric_row(
    name: str,
    note: str,
    data: Sequence[np.ndarray],
    agree: Agree = same_bits,
    *,
    compiles: bool = False,
    **options: Any,
) -> list[str]:
    """Of a function that we and `sklearn.metrics` both have."""
    calls = (partial(getattr(module, name), *data, **options) for module in (metrics, lodestar_ref))
    return row(_title(name, note), data[0].shape, *calls, agree, compiles=compiles)


def _namesake(theirs: Any) -> Any:
    """Only parameters that were set are passed on, since versions differ in their defaults."""
    defaults = type(theirs)().get_params()
    changed = {
        name: value for name, value in theirs.get_params().items() if value != defaults[name]
    }
    return getattr(lodestar_ref, type(theirs).__name__)(**changed)


def _title(name: str, note: str) -> str:
    return f"{name}, {note}" if note else name
