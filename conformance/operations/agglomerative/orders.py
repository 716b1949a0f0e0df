"""Other ways to write the right tree as rows, and to number the right clusters."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np

from conformance.protocol.substitution import Step
from lodestar_ref.agglomerative.cut import cut_labels
from lodestar_ref.agglomerative.tree import Tree, assemble_tree
from lodestar_ref.common.arrays import Floats, Ints

KEYS: dict[str, Callable[[list[int]], int]] = {"size": len, "first-member": min, "last-member": max}
"""Of a cluster's samples."""
WAYS = {"rising": 1, "falling": -1}
SIDES = ("as-specified", "as-found", "against-as-found", *map("-".join, product(WAYS, KEYS)))
WALKS = {"by-height": 0, "in-post-order": 1, "in-post-order-from-the-second-child": -1}


def row_orders() -> Iterator[tuple[str, str, Step]]:
    """Each with its name and its cause. The catalogue has the simplest."""
    for walk, side in product(WALKS, SIDES):
        if WALKS[walk] or side not in SIDES[:2]:
            how = side if side in SIDES[:3] else f"by-{side}"
            cause = f"Rows are written {walk}, and the two nodes of each {how}.".replace("-", " ")
            yield f"rows-{walk}-nodes-{how}", cause, partial(_rows, walk, side)


def label_orders() -> Iterator[tuple[str, str, Step]]:
    for way, key, tie in product(WAYS, KEYS, ("first-member", "specified-label")):
        words = f"{way}-{key}" + f"-then-{tie}" * (key == "size")
        if words != "rising-first-member" and (key == "size" or tie == "first-member"):
            cause = f"Clusters are numbered by {words.replace('-', ' ')}."
            yield f"labels-by-{words}", cause, partial(_labels, way, key, tie)


def _rows(walk: str, side: str, pairs: Ints, heights: Floats, smaller_first: bool) -> Tree:
    tree = assemble_tree(pairs, heights, smaller_first and side == "as-specified")
    rows = (tree.children[:, ::-1] if side == "against-as-found" else tree.children).tolist()
    n = len(rows) + 1
    way, _, key = side.partition("-")
    members = [[sample] for sample in range(n)]
    for row in rows if way in WAYS else ():
        row.sort(key=lambda node: (WAYS[way] * KEYS[key](members[node]), node))
        members.append(members[row[0]] + members[row[1]])
    order = _post_order(rows, WALKS[walk]) if WALKS[walk] else list(range(n - 1))
    return reordered(Tree(np.array(rows), tree.distances), order)


def _post_order(rows: list[list[int]], direction: int) -> list[int]:
    n, order = len(rows) + 1, list[int]()
    waiting = [n - 2]
    while waiting:
        order.append(waiting.pop())
        waiting += [node - n for node in rows[order[-1]][::direction] if node >= n]
    return order[::-1]


def reordered(tree: Tree, order: list[int]) -> Tree:
    """The same tree, with its rows in this order and its nodes numbered to match."""
    n = len(order) + 1
    numbers = np.concatenate([np.arange(n), n + np.argsort(order)])
    return Tree(numbers[tree.children[order]], tree.distances[order])


def _labels(way: str, key: str, tie: str, children: Ints, n_clusters: int) -> Ints:
    labels = cut_labels(children, n_clusters)
    members: dict[int, list[int]] = {}
    for sample, label in enumerate(labels.tolist()):
        members.setdefault(label, []).append(sample)
    order = list(members) if tie == "first-member" else sorted(members)
    order.sort(key=lambda label: WAYS[way] * KEYS[key](members[label]))
    return np.argsort(order)[labels]
