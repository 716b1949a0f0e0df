"""What ports of the neighbour graph get wrong."""

from functools import cmp_to_key

import numpy as np

from conformance.imitations.arithmetic import single_precision
from conformance.protocol.case import Answer
from conformance.protocol.mistake import Topic, printed
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import EUCLIDEAN, PRECOMPUTED
from lodestar_ref.common.space import Space, given_row, unreduced
from lodestar_ref.neighbors.nearest import (
    candidates,
    check_mode,
    distances_to_all,
    edge_values,
    includes_self,
    nearest,
    nearest_rows,
    neighbour_count,
)

own = Topic("The sample itself", "neighbors", "self")
choice = Topic("Selection", "neighbors", "selection")
edges = Topic("Edges", "neighbors", "edges")
refusal = Topic("Refusals", "neighbors", "refusals")

FOLLOW_SELF = (
    'Follow include_self, where "auto" means true for connectivity and false for distance.'
)
BY_INDEX = "Leave the sample out by its index."
FOLLOW_MODE = "Store 1 for connectivity, and the distance for distance."
EXACTLY_K = "Give each row exactly n_neighbors edges."


@own(candidates, "A sample is always among its own neighbours.", FOLLOW_SELF)
def self_always_included(distances: Floats, i: int, include_self: bool) -> Ints:
    return candidates(distances, i, True)


@own(candidates, "A sample is never among its own neighbours.", FOLLOW_SELF)
def self_never_included(distances: Floats, i: int, include_self: bool) -> Ints:
    return candidates(distances, i, False)


@own(includes_self, '"auto" is read as true.', FOLLOW_SELF)
def auto_self_as_true(include_self: bool | str, mode: str) -> bool:
    return bool(include_self)


@own(includes_self, '"auto" is read as false.', FOLLOW_SELF)
def auto_self_as_false(include_self: bool | str, mode: str) -> bool:
    return include_self is True


@own(
    candidates,
    "The first of n_neighbors + 1 is dropped, though among duplicates it may be another sample.",
    BY_INDEX,
)
def first_neighbour_dropped(distances: Floats, i: int, include_self: bool) -> Ints:
    return candidates(distances, int(distances.argmin()), include_self)


@choice(
    nearest, "Every sample at distance 0 is passed over, as if it were the sample itself.", BY_INDEX
)
def zero_distances_skipped(distances: Floats, among: Ints, k: int) -> Ints:
    itself_is_out = len(among) < len(distances)
    return nearest(np.where(itself_is_out & (distances == 0), np.inf, distances), among, k)


@choice(
    nearest,
    "Neighbours are kept in a map or set keyed by distance, so equally near ones displace each other.",
    "Key by distance and index.",
)
def equal_distances_collapsed(distances: Floats, among: Ints, k: int) -> Ints:
    distinct = among[np.unique(distances[among], return_index=True)[1]]
    return np.concatenate([distinct, np.setdiff1d(among, distinct)])[:k]


@choice(
    nearest,
    "The distances are sorted, and each is then looked up, which finds one sample again for a tie.",
    "Sort the indices by distance.",
)
def neighbour_looked_up_by_distance(distances: Floats, among: Ints, k: int) -> Ints:
    wanted = distances[nearest(distances, among, k)]
    return np.array(among[(wanted[:, None] == distances[among]).argmax(axis=1)])


@choice(nearest, "The heap keeps the farthest samples.", "Evict the largest distance.")
def farthest_kept(distances: Floats, among: Ints, k: int) -> Ints:
    return nearest(-distances, among, k)


@choice(nearest, "Distances are sorted as text, as JavaScript does unasked.", "Compare numbers.")
def distances_sorted_as_text(distances: Floats, among: Ints, k: int) -> Ints:
    return np.array(sorted(among, key=lambda j: str(distances[j]).removesuffix(".0"))[:k])


@choice(
    nearest,
    "The comparator returns a difference cut to an integer, so distances under 1 apart are equal.",
    "Compare the doubles.",
)
def neighbour_comparator_truncates(distances: Floats, among: Ints, k: int) -> Ints:
    def compare(a: int, b: int) -> int:
        return int(distances[a] - distances[b])

    order = cmp_to_key(compare)
    return np.array(sorted(among, key=order)[:k])


@choice(
    nearest_rows,
    "The sample is deleted from the list, and positions in what is left are taken for indices.",
    "Keep each sample's own index.",
)
def indices_shifted_past_self(space: Space, k: int, include_self: bool) -> tuple[Ints, Floats]:
    indices, lengths = nearest_rows(space, k, include_self)
    past = indices > np.arange(len(indices))[:, None]
    return indices - past * (not include_self), lengths


@choice(nearest_rows, "Samples are numbered from 1.", "Number them from 0.")
def neighbours_from_one(space: Space, k: int, include_self: bool) -> tuple[Ints, Floats]:
    indices, lengths = nearest_rows(space, k, include_self)
    return indices + 1, lengths


@choice(
    distances_to_all, "Distances are Euclidean whatever the metric.", "Use the request's metric."
)
def neighbour_metric_ignored(space: Space, i: int) -> Floats:
    metric = PRECOMPUTED if space.metric == PRECOMPUTED else EUCLIDEAN
    return distances_to_all(Space(space.samples, metric), i)


@choice(distances_to_all, "The samples are kept in single precision.", "Use doubles.")
def neighbour_samples_in_float32(space: Space, i: int) -> Floats:
    return distances_to_all(Space(single_precision(space.samples), space.metric), i)


@choice(
    given_row, "A precomputed matrix is read by columns.", "Read sample i's distances from row i."
)
def nearest_by_column(matrix: Floats, i: int) -> Floats:
    return given_row(matrix.T, i)


@edges(unreduced, "Euclidean distances are left squared.", "Take the root.")
def edge_lengths_squared(distances: Floats, metric: int) -> Floats:
    return distances


@edges(edge_values, "The distances are stored in single precision.", "Use doubles.")
def edge_lengths_in_float32(lengths: Floats, mode: str) -> Floats:
    return single_precision(edge_values(lengths, mode))


@edges(edge_values, "An edge holds its distance in both modes.", FOLLOW_MODE)
def always_distance_mode(lengths: Floats, mode: str) -> Floats:
    return lengths


@edges(edge_values, "An edge holds 1 in both modes.", FOLLOW_MODE)
def always_connectivity_mode(lengths: Floats, mode: str) -> Floats:
    return np.ones_like(lengths)


@edges(neighbour_count, "The sample itself comes on top of n_neighbors others.", EXACTLY_K)
def self_on_top_of_k(n_neighbors: int, n: int, include_self: bool) -> int:
    return min(n, neighbour_count(n_neighbors, n, include_self) + include_self)


@edges(printed, "The sparse matrix drops an edge of length 0.", "Store zeros explicitly.")
def zero_edges_dropped(answer: Answer) -> Answer:
    return _of_rows([{j: v for j, v in row.items() if v} for row in _rows(answer)])


@edges(printed, "The graph is made symmetric.", EXACTLY_K)
def neighbour_graph_symmetrised(answer: Answer) -> Answer:
    rows = _rows(answer)
    incoming = [{j: row[i] for j, row in enumerate(rows) if i in row} for i in range(len(rows))]
    return _of_rows([row | more | row for row, more in zip(rows, incoming, strict=True)])


def _rows(answer: Answer) -> list[dict[int, float]]:
    pairs = zip(answer["indices"], answer["data"], strict=True)
    return [dict(zip(row, values, strict=True)) for row, values in pairs]


def _of_rows(rows: list[dict[int, float]]) -> Answer:
    return {"indices": [[*row] for row in rows], "data": [[*row.values()] for row in rows]}


@refusal(neighbour_count, "Too large an n_neighbors is lowered to fit.", "Refuse it.")
def n_neighbors_clamped(n_neighbors: int, n: int, include_self: bool) -> int:
    return neighbour_count(min(n_neighbors, n - (not include_self)), n, include_self)


@refusal(neighbour_count, "n_neighbors may never be n.", "Allow n when the sample is included.")
def all_neighbours_refused(n_neighbors: int, n: int, include_self: bool) -> int:
    return neighbour_count(n_neighbors, n, False)


@refusal(check_mode, "An unknown mode is taken for connectivity.", "Refuse it.")
def graph_mode_unchecked(mode: str) -> None:
    pass


MISTAKES = [mistake for topic in (own, choice, edges, refusal) for mistake in topic.mistakes]
