"""What ports of DBSCAN get wrong."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from conformance.imitations.arithmetic import single_precision
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Floats, Ints, Mask
from lodestar_ref.common.metric import EUCLIDEAN, PRECOMPUTED
from lodestar_ref.common.space import (
    Space,
    check_given_distances,
    given_row,
    reduced,
    reduced_distances,
)
from lodestar_ref.common.vectors import weights_or_ones
from lodestar_ref.dbscan.clusters import (
    NOISE,
    cluster,
    find_core,
    grow,
    is_core,
    label_clusters,
    neighbourhood,
    seeds,
    spreading,
    total_weight,
    unclaimed,
    within,
)
from lodestar_ref.dbscan.function import check_eps, check_min_samples

near = Topic("Neighbourhoods", "dbscan", "neighbourhoods")
dense = Topic("Core samples", "dbscan", "core")
growth = Topic("Growth", "dbscan", "growth")
border = Topic("Border samples and noise", "dbscan", "borders")
numbering = Topic("Numbering", "dbscan", "numbering")
refusal = Topic("Refusals", "dbscan", "refusals")

PLAIN_TEST = "Compare with a plain <=."
WHOLE_ROW = "Read sample i's neighbours from all of row i, as it is."
AS_GIVEN = "Add the neighbours' weights as they are given."
FIRST_CLUSTER = "Give it to the lowest-numbered cluster that reaches it."
BY_LOWEST_CORE = "Number the clusters from 0, in the order of their lowest core samples."


@near(within, "A sample at exactly eps is no neighbour.", PLAIN_TEST)
def eps_excluded(distances: Floats, radius: float) -> Mask:
    return distances < radius


@near(within, "The comparison with eps allows a tolerance.", PLAIN_TEST)
def eps_with_tolerance(distances: Floats, radius: float) -> Mask:
    return distances <= radius + 1e-9


@near(reduced, "A squared distance is compared with eps itself.", "Compare it with eps * eps.")
def eps_not_squared(distance: float, metric: int) -> float:
    return distance


@near(reduced, "eps is squared under every metric.", "Square it for Euclidean distance only.")
def eps_always_squared(distance: float, metric: int) -> float:
    return distance * distance


@near(neighbourhood, "eps is kept in single precision.", "Use a double.")
def eps_in_float32(space: Space, eps: float, i: int) -> Ints:
    return neighbourhood(space, float(np.float32(eps)), i)


@near(reduced_distances, "The samples are kept in single precision.", "Use doubles.")
def dbscan_samples_in_float32(space: Space, i: int) -> Floats:
    return reduced_distances(Space(single_precision(space.samples), space.metric), i)


@near(neighbourhood, "Distances are Euclidean whatever the metric.", "Use the request's metric.")
def dbscan_metric_ignored(space: Space, eps: float, i: int) -> Ints:
    metric = PRECOMPUTED if space.metric == PRECOMPUTED else EUCLIDEAN
    return neighbourhood(Space(space.samples, metric), eps, i)


@near(
    neighbourhood,
    "Duplicates of a sample are left out of its neighbourhood, or merged with it.",
    "Tell samples apart by index. A distance of 0 is a distance like any other.",
)
def duplicates_not_neighbours(space: Space, eps: float, i: int) -> Ints:
    found = neighbourhood(space, eps, i)
    return found.compress((reduced_distances(space, i)[found] > 0) | (found == i))


@near(given_row, "A precomputed matrix is read by columns.", WHOLE_ROW)
def neighbours_by_column(matrix: Floats, i: int) -> Floats:
    return given_row(matrix.T, i)


@near(given_row, "Only the upper triangle of a precomputed matrix is read.", WHOLE_ROW)
def neighbours_from_upper_triangle(matrix: Floats, i: int) -> Floats:
    return np.concatenate([matrix[:i, i], matrix[i, i:]])


@near(given_row, "The diagonal of a precomputed matrix is taken to be 0.", WHOLE_ROW)
def diagonal_taken_as_zero(matrix: Floats, i: int) -> Floats:
    return np.where(np.arange(len(matrix)) == i, 0.0, matrix[i])


@dense(
    is_core,
    "A core sample needs more than min_samples neighbours, or does not count itself.",
    "Count the sample itself, and compare with >=.",
)
def min_samples_exceeded(weight: float, min_samples: int) -> bool:
    return weight > min_samples


@dense(is_core, "A sample is added to a neighbourhood that holds it already.", "Count it once.")
def self_counted_twice(weight: float, min_samples: int) -> bool:
    return weight + 1 >= min_samples


@dense(total_weight, "Neighbours are counted, whatever their weights.", AS_GIVEN)
def neighbour_weights_ignored(weights: Floats, neighbours: Ints) -> float:
    return len(neighbours)


@dense(total_weight, "The weights are added in an integer.", AS_GIVEN)
def neighbour_weights_truncated(weights: Floats, neighbours: Ints) -> float:
    return total_weight(np.trunc(weights), neighbours)


@dense(total_weight, "A negative weight counts as 0.", AS_GIVEN)
def negative_weights_clipped(weights: Floats, neighbours: Ints) -> float:
    return total_weight(np.maximum(weights, 0), neighbours)


@dense(
    total_weight,
    "Adding stops once min_samples is reached, though a negative weight may follow.",
    "Add the whole neighbourhood.",
)
def weighing_stops_early(weights: Floats, neighbours: Ints) -> float:
    return float(weights[neighbours].cumsum().max(initial=0))


@dense(find_core, "A sample of weight 0 or less is never core.", "Only the total decides.")
def weightless_never_core(space: Space, eps: float, min_samples: int, weights: Floats) -> Mask:
    return find_core(space, eps, min_samples, weights) & (weights > 0)


@growth(spreading, "A cluster grows through border samples too.", "Expand core samples only.")
def borders_spread(joined: Ints, core: Mask) -> Ints:
    return joined


@growth(
    spreading,
    "Only the seed's own neighbours join, as when a loop misses what is appended to its list.",
    "Go on until no core sample is waiting.",
)
def growth_stops_at_seed(joined: Ints, core: Mask) -> Ints:
    return joined[:0]


@growth(
    cluster,
    "A cluster of fewer than min_samples members is turned into noise.",
    "Keep it: weights or lost border samples can make a cluster that small.",
)
def small_clusters_dropped(
    space: Space, eps: float, min_samples: int, weights: Floats
) -> tuple[Ints, Ints]:
    core, labels = cluster(space, eps, min_samples, weights)
    return core, np.where(np.bincount(labels + 1)[labels + 1] < min_samples, NOISE, labels)


@border(unclaimed, "Border samples are noise, as in DBSCAN*.", FIRST_CLUSTER)
def borders_as_noise(neighbours: Ints, labels: Ints, core: Mask) -> Ints:
    return unclaimed(neighbours[core[neighbours]], labels, core)


@border(
    grow,
    "A sample that was visited and marked as noise stays noise when a cluster reaches it.",
    "Let a cluster claim any sample that has no cluster yet.",
)
def visited_noise_stays_noise(
    space: Space, eps: float, core: Mask, labels: Ints, seed: int
) -> None:
    passed = labels[:seed].copy()
    grow(space, eps, core, labels, seed)
    labels[:seed] = passed


@border(unclaimed, "A border sample goes to the last cluster that reaches it.", FIRST_CLUSTER)
def border_to_last_cluster(neighbours: Ints, labels: Ints, core: Mask) -> Ints:
    return neighbours.compress((labels[neighbours] == NOISE) | ~core[neighbours])


@border(label_clusters, "A border sample goes with its nearest core sample.", FIRST_CLUSTER)
def border_to_nearest_core(space: Space, eps: float, core: Mask) -> Ints:
    labels = label_clusters(space, eps, core)
    for i in np.flatnonzero(~core & (labels != NOISE)).tolist():
        labels[i] = labels[core][reduced_distances(space, i)[core].argmin()]
    return labels


@border(label_clusters, "A border sample goes with its first core neighbour.", FIRST_CLUSTER)
def border_to_lowest_core(space: Space, eps: float, core: Mask) -> Ints:
    labels = label_clusters(space, eps, core)
    for i in np.flatnonzero(core)[::-1]:
        reached = neighbourhood(space, eps, i)
        labels[reached[~core[reached]]] = labels[i]
    return labels


@numbering(seeds, "Clusters are started from the last sample backwards.", BY_LOWEST_CORE)
def seeds_from_last(core: Mask) -> Iterable[int]:
    return np.flatnonzero(core)[::-1]


@numbering(
    label_clusters, "Clusters are numbered by their lowest member, core or not.", BY_LOWEST_CORE
)
def numbered_by_lowest_member(space: Space, eps: float, core: Mask) -> Ints:
    numbers = {NOISE: NOISE}
    labels = label_clusters(space, eps, core).tolist()
    return np.array([numbers.setdefault(label, len(numbers) - 1) for label in labels])


@numbering(label_clusters, "Clusters are numbered from 1.", BY_LOWEST_CORE)
def dense_clusters_from_one(space: Space, eps: float, core: Mask) -> Ints:
    labels = label_clusters(space, eps, core)
    return np.where(labels == NOISE, NOISE, labels + 1)


@numbering(
    label_clusters, "Noise is 0 and clusters start at 1, as in R.", "Subtract 1.", stage="borders"
)
def noise_as_zero(space: Space, eps: float, core: Mask) -> Ints:
    return label_clusters(space, eps, core) + 1


@numbering(cluster, "Core samples are listed cluster by cluster.", "List them in rising order.")
def core_listed_by_cluster(
    space: Space, eps: float, min_samples: int, weights: Floats
) -> tuple[Ints, Ints]:
    core, labels = cluster(space, eps, min_samples, weights)
    return core[labels[core].argsort(kind="stable")], labels


@refusal(check_eps, "Any eps is accepted.", "Refuse it unless it is finite and above 0.")
def eps_unchecked(eps: float) -> None:
    pass


@refusal(check_min_samples, "Any min_samples is accepted.", "Refuse it below 1.")
def min_samples_unchecked(min_samples: int) -> None:
    pass


@refusal(check_given_distances, "A negative precomputed distance is accepted.", "Refuse it.")
def negative_distance_accepted(matrix: Floats) -> None:
    pass


@refusal(
    weights_or_ones, "A negative weight is refused.", "Accept it: it counts against its neighbours."
)
def negative_neighbour_weight_refused(sample_weight: ArrayLike | None, n: int) -> Floats:
    weights = weights_or_ones(sample_weight, n)
    if weights.min() < 0:
        raise ValueError("a weight is negative")
    return weights


MISTAKES = [m for t in (near, dense, growth, border, numbering, refusal) for m in t.mistakes]
