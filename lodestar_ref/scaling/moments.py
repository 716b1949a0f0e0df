"""Standardisation by weighted rows, or by one batch after another. The protocol has neither."""

from typing import NamedTuple

import numpy as np

from lodestar_ref.common.arrays import Floats
from lodestar_ref.scaling.columns import column_sums


class Moments(NamedTuple):
    """By column, without its missing values."""

    weight: Floats
    mean: Floats
    var: Floats


def weighted_moments(samples: Floats, weights: Floats) -> Moments:
    shares = weights[:, None] * ~np.isnan(samples)
    weight = column_sums(shares)
    mean = column_sums(shares * samples) / weight
    gaps = samples - mean
    drift = column_sums(shares * gaps)
    return Moments(weight, mean, (column_sums(shares * gaps**2) - drift**2 / weight) / weight)


def merged(a: Moments, b: Moments) -> Moments:
    """The variance within the two, plus that between their means."""
    weight, gap = a.weight + b.weight, b.mean - a.mean
    share = b.weight / weight
    var = (1 - share) * (a.var + share * gap**2) + share * b.var
    both = Moments(weight, a.mean + share * gap, var)
    return Moments(*np.where(a.weight == 0, b, np.where(b.weight == 0, a, both)))
