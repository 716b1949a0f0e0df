"""Moving each centre to the mean of its samples, and what becomes of a cluster that has none."""

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.variants import faster_in
from lodestar_ref.k_means.distances import is_large, squared_distances


def moved_centres(samples: Floats, weights: Floats, centres: Floats, labels: Ints) -> Floats:
    sums, masses = np.zeros_like(centres), np.zeros(len(centres))
    add_samples(sums, masses, samples, weights, labels)
    if not masses.all():
        fill_empty_clusters(sums, masses, samples, weights, centres, labels)
    return weighted_means(sums, masses)


@faster_in("k_means", when=lambda sums, masses, samples, *_: is_large(samples))
def add_samples(
    sums: Floats, masses: Floats, samples: Floats, weights: Floats, labels: Ints
) -> None:
    """To its cluster's sum and mass, each in turn."""
    np.add.at(sums, labels, samples * weights[:, None])
    np.add.at(masses, labels, weights)


def fill_empty_clusters(
    sums: Floats, masses: Floats, samples: Floats, weights: Floats, centres: Floats, labels: Ints
) -> None:
    """Each takes a far sample out of another cluster's sum. No label changes."""
    distances = squared_distances(samples, centres[labels])
    if distances.any():
        for cluster, i in zip(np.flatnonzero(masses == 0), farthest_first(distances), strict=False):
            sums[labels[i]] -= samples[i] * weights[i]
            sums[cluster], masses[cluster] = samples[i] * weights[i], weights[i]
            masses[labels[i]] -= weights[i]


def farthest_first(distances: Floats) -> Ints:
    """scikit-learn's order among equals depends on the processor. Here the last comes first."""
    return np.argsort(distances, kind="stable")[::-1]


def weighted_means(sums: Floats, masses: Floats) -> Floats:
    """A cluster that is still empty shares the centre of the heaviest."""
    source = np.where(masses > 0, np.arange(len(masses)), masses.argmax())
    return over_mass(sums[source], masses[source])


def over_mass(sums: Floats, masses: Floats) -> Floats:
    """Multiplying by the reciprocal does not round as dividing does."""
    return sums * (1.0 / masses)[:, None]
