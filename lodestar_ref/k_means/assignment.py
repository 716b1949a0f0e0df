"""Which centre each sample takes. Lloyd's and Elkan's algorithms differ in this alone."""

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.variants import faster_in
from lodestar_ref.k_means.distances import (
    centre_distances,
    dot_products,
    is_large,
    squared_distances,
    squared_lengths,
    sum_in_order,
)


def first_minimum(costs: Floats) -> Ints:
    """In each row. A tie goes to the lowest-numbered centre."""
    return np.asarray(costs.argmin(axis=1), dtype=np.int64)


@faster_in("k_means", when=is_large)
def nearest_centres(samples: Floats, centres: Floats) -> Ints:
    """The squared distance is |x|² - 2 x·c + |c|², and its first term is the same for every c."""
    return first_minimum(squared_lengths(centres) - 2 * dot_products(samples, centres))


def lloyd_labels(samples: Floats, centres: Floats, before: Ints | None) -> Ints:
    return nearest_centres(samples, centres)


def elkan_labels(samples: Floats, centres: Floats, before: Ints | None) -> Ints:
    """A sample keeps its label unless another centre is strictly nearer.

    Elkan's bounds only skip centres that cannot be, so they are left out.
    """
    distances = centre_distances(samples, centres)
    nearest, rows = first_minimum(distances), np.arange(len(samples))
    if before is None:
        return nearest
    return np.where(distances[rows, nearest] < distances[rows, before], nearest, before)


@faster_in("k_means", when=is_large)
def inertia_of(samples: Floats, weights: Floats, centres: Floats, labels: Ints) -> float:
    return sum_in_order(squared_distances(samples, centres.take(labels, axis=0)) * weights)
