"""The distances from each sample in turn to some of the others, as `pairwise_distances` has them."""

from typing import NamedTuple

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import COSINE, PRECOMPUTED, as_measured, measure
from lodestar_ref.common.norms import unit_rows


class Sweep(NamedTuple):
    metric: int
    points: Floats
    order: Ints
    """The sample at each position."""
    reach: Ints
    """By position, how many of the first positions it is measured against. Never decreases."""


def new_sweep(samples: Floats, metric: int, order: Ints, reach: Ints) -> Sweep:
    samples, metric = as_measured(samples, metric)
    if metric == COSINE:
        # `metric.cosine` wants each length as a last feature.
        samples = np.column_stack([unit_rows(samples), np.ones(len(samples))])
    return Sweep(metric, samples, order, reach)


def row_at(sweep: Sweep, position: int) -> Floats:
    """By position, the distances from the sample at `position`. Ask for 0, 1, 2... in turn."""
    point, others = sweep.points[sweep.order[position]], sweep.order[: sweep.reach[position]]
    if sweep.metric == PRECOMPUTED:
        return np.take(point, others)
    row = np.empty(len(others))
    measure(sweep.metric, point, sweep.points.take(others, axis=0).T, row)
    return row
