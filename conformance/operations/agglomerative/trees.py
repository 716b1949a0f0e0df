"""Looking into a tree, and writing it another way."""

import numpy as np

from lodestar_ref.agglomerative.tree import Tree
from lodestar_ref.common.arrays import Ints


def members_of(children: Ints) -> list[list[int]]:
    """By node, its samples from left to right."""
    members = [[sample] for sample in range(len(children) + 1)]
    for left, right in children.tolist():
        members.append(members[left] + members[right])
        if len(members[-1]) > len(children) + 1:
            raise RecursionError("another mistake has spoilt the tree")
    return members


def reordered(tree: Tree, order: list[int]) -> Tree:
    """The same tree, with its rows in this order and its nodes numbered to match."""
    n = len(order) + 1
    numbers = np.concatenate([np.arange(n), n + np.argsort(order)])
    return Tree(numbers[tree.children[order]], tree.distances[order])
