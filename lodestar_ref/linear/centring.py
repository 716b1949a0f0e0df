"""How a least-squares model gets an intercept that no penalty touches, and sample weights."""

from typing import Any, NamedTuple

import numpy as np

from lodestar_ref.common.arrays import Floats


class Centred(NamedTuple):
    """A problem with neither intercept nor weights, and the means that were taken out of it."""

    samples: Floats
    y: Floats
    sample_means: Floats
    y_mean: Any
    total_weight: float
    """Without weights, the number of samples."""


def centred(samples: Floats, y: Floats, fit_intercept: bool, weights: Floats | None) -> Centred:
    if fit_intercept:
        means, y_mean = mean_of(samples, weights), mean_of(y, weights)
        samples, y = samples - means, y - y_mean
    else:
        means, y_mean = np.zeros(samples.shape[1]), np.zeros(y.shape[1:])
    total = float(len(y) if weights is None else weights.sum())
    return Centred(weighted(samples, weights), weighted(y, weights), means, y_mean, total)


def mean_of(rows: Floats, weights: Floats | None) -> Any:
    weights = np.ones(len(rows)) if weights is None else weights
    return weights @ rows / weights.sum()


def weighted(rows: Floats, weights: Floats | None) -> Floats:
    """A weight multiplies a squared error, so its root multiplies the row."""
    return rows if weights is None else (rows.T * np.sqrt(weights)).T


def intercept_of(problem: Centred, coef: Floats) -> Any:
    """The fitted plane passes through the means."""
    return problem.y_mean - coef @ problem.sample_means
