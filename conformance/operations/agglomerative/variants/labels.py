"""Other ways to number the right clusters: any heap, any list, any key."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from conformance.imitations.heaps import SHAPES, Shape
from conformance.operations.agglomerative.mistakes.cuts import BY_HEAP
from conformance.operations.agglomerative.trees import members_of
from conformance.protocol.mistake import Axes, Mistake, Variety, departures
from lodestar_ref.agglomerative.cut import cluster_roots, cut_labels
from lodestar_ref.common.arrays import Ints

variant = Variety("labels", BY_HEAP)

MOVES = {
    "pushes one child and then replaces the top": ("push", "replace"),
    "replaces the top and then pushes the other child": ("replace", "push"),
    "pops the top and then pushes both children": ("pop", "push", "push"),
    "pushes both children and then pops the top": ("push", "push", "pop"),
    "pushes one child, pops the top and pushes the other": ("push", "pop", "push"),
}
FIRSTS: dict[str, Callable[[list[int]], list[int]]] = {
    "left": lambda row: row,
    "right": lambda row: row[::-1],
    "lower": sorted,
    "higher": lambda row: sorted(row, reverse=True),
}
READINGS: dict[str, Callable[[list[int]], list[int]]] = {
    "from its start": lambda heap: heap,
    "from its end": lambda heap: heap[::-1],
}
LISTS: dict[str, Callable[[list[int], int, list[int]], list[int]]] = {
    "are appended": lambda nodes, at, two: nodes[:at] + nodes[at + 1 :] + two,
    "go to the front": lambda nodes, at, two: two + nodes[:at] + nodes[at + 1 :],
    "take their parent's place": lambda nodes, at, two: nodes[:at] + two + nodes[at + 1 :],
    "take their parent's place and the end": lambda nodes, at, two: (
        nodes[:at] + two[:1] + nodes[at + 1 :] + two[1:]
    ),
    "are appended once the last node has filled the gap": lambda nodes, at, two: (
        (nodes[:at] + nodes[-1:] + nodes[at + 1 :])[:-1] + two
    ),
}
"""Of the nodes, the position of the one that is split, and its children."""
BUILDS: dict[str, Callable[[Ints, int], list[int]]] = {
    "in rising order": lambda children, count: sorted(cluster_roots(children, count)),
    "as a list gathers them": lambda children, count: _gathered(children, count),
}
KEYS: dict[str, Callable[[int, list[int]], Any]] = {
    "size": lambda node, members: len(members),
    "lowest sample": lambda node, members: min(members),
    "highest sample": lambda node, members: max(members),
    "leftmost sample in the tree": lambda node, members: members[0],
    "rightmost sample in the tree": lambda node, members: members[-1],
    "node number": lambda node, members: node,
    "node number as text": lambda node, members: str(node),
}
TIES = ("specified label", "lowest sample", "node number")


def variants() -> Iterator[Mistake]:
    axes: Axes = {
        "the cut": MOVES,
        "of two children the heap first takes the": FIRSTS,
        "the heap is read": READINGS,
        "the cut's heap": SHAPES,
    }
    for cause, rules in departures(axes, 1, 2):
        yield variant(cluster_roots, partial(_by_heap, *rules), cause)
    for (how, put), first in product(LISTS.items(), ("left", "right")):
        cause = f"A list stands in for the cut's heap. Children {how}, {first} first."
        yield variant(cluster_roots, partial(_by_list, put, FIRSTS[first]), cause)
    for (start, arranged), how in product(BUILDS.items(), ("heapify", "push")):
        cause = f"The heap is built only after the cut. It is by {how}, from nodes {start}."
        yield variant(cluster_roots, partial(_by_late_heap, arranged, how), cause)
    for key, way in product(KEYS, ("rising", "falling")):
        for tie in TIES if key == "size" else TIES[:1]:
            cause = f"Clusters are numbered by {way} {key}." + f" Then by {tie}." * (key == "size")
            yield variant(cluster_roots, partial(_by_key, key, way == "falling", tie), cause)
    for is_grown in (True, False):
        cause = "Clusters are numbered in the order of a hash set, as Java's iterates."
        yield variant(cluster_roots, partial(_by_hash, is_grown), cause)
    for key in list(KEYS)[1:5]:
        yield variant(cut_labels, partial(_named_by, key), f"A cluster's label is its {key}.")
    changes: dict[str, Callable[[Ints], Ints]] = {
        "Label 0 counts as none, so its samples keep -1.": lambda labels: (
            labels - (labels == 0) * ((labels == 0).sum() > 1)
        ),
        "With as many clusters as samples, each is labelled by its index.": lambda labels: (
            np.sort(labels) if labels.max() == len(labels) - 1 else labels
        ),
        "Labels are stored in a signed byte.": lambda labels: (labels + 128) % 256 - 128,
        "Labels stop at 255.": lambda labels: np.minimum(labels, 255),
        "A cluster of one sample is labelled -1.": lambda labels: np.where(
            np.bincount(labels)[labels] == 1, -1, labels
        ),
        "The list of labels is sorted.": np.sort,
        "The list of labels is reversed.": np.flip,
    }
    for cause, change in changes.items():
        yield variant(cut_labels, partial(_changed, change), cause)


def _by_heap(
    moves: tuple[str, ...],
    first: Callable[[list[int]], list[int]],
    reading: Callable[[list[int]], list[int]],
    shape: Shape,
    children: Ints,
    count: int,
) -> list[int]:
    n = len(children) + 1
    rows = dict(enumerate(children.tolist(), n))  # To split a sample is to crash.
    heap = [(2 - 2 * n,)]
    for _ in range(count - 1):
        two = iter(first(rows[-heap[0][0]]))
        for move in moves:
            if move == "pop":
                shape.pop(heap)
            elif move == "push":
                shape.push(heap, (-next(two),))
            else:
                shape.replace_top(heap, (-next(two),))
    return reading([-entry[0] for entry in heap])


def _by_list(
    put: Callable[[list[int], int, list[int]], list[int]],
    first: Callable[[list[int]], list[int]],
    children: Ints,
    count: int,
) -> list[int]:
    n, rows = len(children) + 1, children.tolist()
    nodes = [2 * n - 2]
    for row in range(n - 2, n - 1 - count, -1):
        nodes = put(nodes, nodes.index(n + row), first(rows[row]))
    return nodes


def _gathered(children: Ints, count: int) -> list[int]:
    return _by_list(LISTS["are appended"], FIRSTS["left"], children, count)


def _by_late_heap(
    arranged: Callable[[Ints, int], list[int]], how: str, children: Ints, count: int
) -> list[int]:
    heap = [(-node,) for node in arranged(children, count)]
    if how == "heapify":
        Shape().heapify(heap)
    for position in range(len(heap)):
        Shape().rise(heap, position)
    return [-entry[0] for entry in heap]


def _by_key(key: str, is_falling: bool, tie: str, children: Ints, count: int) -> list[int]:
    roots, members = cluster_roots(children, count), members_of(children)
    if tie in KEYS:
        roots.sort(key=lambda node: KEYS[tie](node, members[node]))
    return sorted(roots, key=lambda node: KEYS[key](node, members[node]), reverse=is_falling)


def _by_hash(is_grown: bool, children: Ints, count: int) -> list[int]:
    """A bucket holds its nodes in the order in which they came."""
    roots = (_gathered if is_grown else cluster_roots)(children, count)
    buckets = 16
    while count > 0.75 * buckets:
        buckets *= 2
    return sorted(roots, key=lambda node: node % buckets)


def _named_by(key: str, children: Ints, count: int) -> Ints:
    members = members_of(children)
    names = [KEYS[key](root, members[root]) for root in cluster_roots(children, count)]
    return np.array(names)[cut_labels(children, count)]


def _changed(change: Callable[[Ints], Ints], children: Ints, count: int) -> Ints:
    return change(cut_labels(children, count))
