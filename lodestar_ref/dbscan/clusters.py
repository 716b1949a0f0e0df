"""The rules of DBSCAN. A neighbourhood is found when it is needed, and never kept."""

from collections.abc import Iterable

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints, Mask
from lodestar_ref.common.metric import PRECOMPUTED
from lodestar_ref.common.space import Space, reduced, reduced_distances
from lodestar_ref.common.variants import faster_in

NOISE = -1


def within(distances: Floats, radius: float) -> Mask:
    """A sample at exactly the radius is inside."""
    return distances <= radius


def neighbourhood(space: Space, eps: float, i: int) -> Ints:
    """It holds `i` itself, and every duplicate of it."""
    return np.flatnonzero(within(reduced_distances(space, i), reduced(eps, space.metric)))


def total_weight(weights: Floats, neighbours: Ints) -> float:
    return float(weights[neighbours].sum())


def is_core(weight: float, min_samples: int) -> bool:
    return weight >= min_samples


def find_core(space: Space, eps: float, min_samples: int, weights: Floats) -> Mask:
    totals = (total_weight(weights, neighbourhood(space, eps, i)) for i in range(len(weights)))
    return np.array([is_core(total, min_samples) for total in totals])


def seeds(core: Mask) -> Iterable[int]:
    """Clusters are numbered by their lowest core sample."""
    return np.flatnonzero(core)


def unclaimed(neighbours: Ints, labels: Ints, core: Mask) -> Ints:
    """A border sample stays in the first cluster that reaches it."""
    return neighbours.compress(labels[neighbours] == NOISE)


def spreading(joined: Ints, core: Mask) -> Ints:
    """A cluster grows through its core samples only."""
    return joined[core[joined]]


def grow(space: Space, eps: float, core: Mask, labels: Ints, seed: int) -> None:
    """Give the seed's label to all that it reaches. The order of the visits changes nothing."""
    waiting = [seed]
    while waiting:
        joined = unclaimed(neighbourhood(space, eps, waiting.pop()), labels, core)
        labels[joined] = labels[seed]
        waiting += spreading(joined, core).tolist()


def label_clusters(space: Space, eps: float, core: Mask) -> Ints:
    labels, clusters = np.full(len(core), NOISE), 0
    for seed in seeds(core):
        if labels[seed] == NOISE:
            labels[seed] = clusters
            grow(space, eps, core, labels, seed)
            clusters += 1
    return labels


@faster_in("spatial.density", when=lambda space, *_: space.metric != PRECOMPUTED)
def cluster(space: Space, eps: float, min_samples: int, weights: Floats) -> tuple[Ints, Ints]:
    """The indices of the core samples, and every sample's label."""
    core = find_core(space, eps, min_samples, weights)
    return np.flatnonzero(core), label_clusters(space, eps, core)
