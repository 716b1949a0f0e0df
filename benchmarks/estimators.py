"""Racing one of our estimators against scikit-learn's."""

import warnings
from typing import Any

import numpy as np
from sklearn.datasets import make_blobs

import lodestar_ref
from benchmarks.timing import duration, race, ratio, require, yes_or_no
from lodestar_ref.fast.compiler import compiling

HEADER = ["fit", "samples", "features", "compiled", "scikit-learn", "ours", "ratio"]


def fit_row(
    label: str,
    theirs: Any,
    shape: tuple[int, int],
    attribute: str,
    *,
    compiled: bool = False,
    **parameters: Any,
) -> list[str]:
    """On overlapping blobs, and leaving compiling out. Both fits must agree on `attribute`."""
    samples = make_blobs(*shape, centers=4, cluster_std=2, random_state=0)[0]
    ours = getattr(lodestar_ref, theirs.__name__)
    fits = [lambda kind=kind: kind(**parameters).fit(samples) for kind in (theirs, ours)]
    with warnings.catch_warnings(action="ignore"), compiling(compiled):
        fits[1]()
        seconds, models = race(*fits, loops=20 if shape[0] < 1000 else 1)
    wanted, found = (getattr(model, attribute) for model in models)
    require(np.allclose(found, wanted, atol=1e-7), f"{label} gives another {attribute}")
    sizes, how = (f"{size:,}" for size in shape), yes_or_no(compiled)
    return [label, *sizes, how, *map(duration, seconds), ratio(*seconds)]
