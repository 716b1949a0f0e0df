"""Other ways to write the right merges as rows: any sort, any side, any numbering of nodes."""

from collections.abc import Callable, Iterator
from functools import cmp_to_key, partial
from itertools import product
from typing import Any

import numpy as np

from conformance.imitations.roundings import ROUNDINGS, TOLERANCES
from conformance.operations.agglomerative.mistakes.layout import SORT_STABLY
from conformance.operations.agglomerative.mistakes.printing import NODE_NUMBERS
from conformance.operations.agglomerative.trees import members_of, reordered
from conformance.protocol.mistake import Axes, Mistake, Variety, departures
from lodestar_ref.agglomerative.tree import Tree, assemble_tree, merge_order, number_nodes
from lodestar_ref.common.arrays import Floats, Ints

sorting = Variety("order", SORT_STABLY)
siding = Variety("order", "Sort the merges stably by height, and side each row as specified.")
numbering = Variety("order", f"Sort the merges before numbering their nodes. {NODE_NUMBERS}")

Side = Callable[[int, list[int]], float]
"""A key, of a node and its samples."""
SIDES: dict[str, Side | str] = {
    "as specified": "",
    "as they were found": "found",
    "against the order in which they were found": "against",
    "with the larger number first": lambda node, members: -node,
    "with the larger cluster first": lambda node, members: -len(members),
    "with the smaller cluster first": lambda node, members: len(members),
    "by their lowest samples": lambda node, members: min(members),
    "by their lowest samples, falling": lambda node, members: -min(members),
    "by their highest samples": lambda node, members: max(members),
    "by their highest samples, falling": lambda node, members: -max(members),
}
WALKS = {"by height": 0, "in post-order": 1, "in post-order from the second child": -1}
TIES: dict[str, Callable[[int, int, int], Any]] = {
    "first slots": lambda x, y, size: x,
    "second slots": lambda x, y, size: y,
    "second slots, then their first": lambda x, y, size: (y, x),
    "lower slots": lambda x, y, size: (min(x, y), max(x, y)),
    "higher slots": lambda x, y, size: (max(x, y), min(x, y)),
    "sizes": lambda x, y, size: size,
}


def variants() -> Iterator[Mistake]:
    axes: Axes = {"the rows are written": WALKS, "a row's nodes are written": SIDES}
    for cause, (walk, side) in departures(axes, 1, 2):
        yield siding(assemble_tree, partial(_rows, walk, side), cause)
    for (which, key), is_falling in product(TIES.items(), (False, True)):
        cause = f"Equal heights are ordered by their {which}{', falling' * is_falling}."
        yield sorting(assemble_tree, partial(_tied_by, key, is_falling), cause)
    for how, key in _keys():
        yield sorting(merge_order, partial(_sorted_by, key), f"The sort compares heights {how}.")
    cause = "The heights are sorted alone, and the rows stay as they were found."
    yield sorting(assemble_tree, _heights_alone, cause)
    yield sorting(assemble_tree, _rows_alone, "The rows are sorted, and the heights are not.")
    yield sorting(assemble_tree, _by_inverse, "The sort's permutation is applied inverted.")
    for cause, other in {
        "Nodes are numbered before the sort, and keep those numbers.": partial(_early, False),
        "Nodes are numbered before the sort, and are renamed after it.": partial(_early, True),
    }.items():
        yield numbering(assemble_tree, other, cause)
    for cause, rule in {
        "A slot's node is looked up without following it to its root.": "one-step",
        "A slot's node comes from a table that is updated only for the merged slots.": "both",
        "A slot's node comes from a table that is updated only for the second slot.": "second",
        "Rows hold slots, not nodes.": "none",
    }.items():
        yield numbering(number_nodes, partial(_without_roots, rule), cause)
    for shift in (-1, 1):
        cause = f"The first merge creates node n {shift:+d}.".replace("+", "+ ").replace("-", "- ")
        yield numbering(number_nodes, partial(_shifted, shift), cause)


def _keys() -> Iterator[tuple[str, Callable[[float], Any]]]:
    def within(tolerance: Callable[[float], float], a: float, b: float) -> int:
        return 0 if abs(a - b) < tolerance(max(a, b)) else (a > b) - (a < b)

    yield "from the highest down", float.__neg__
    yield "by their difference, cast to an integer", cmp_to_key(lambda a, b: -(a - b <= -1))
    yield "by their difference, rounded to an integer", cmp_to_key(lambda a, b: -(a - b < -0.5))
    for size, tolerance in TOLERANCES.items():
        yield f"with a tolerance. It is {size}", cmp_to_key(partial(within, tolerance))
    yield from ROUNDINGS.items()


def _sorted_by(key: Callable[[float], Any], heights: Floats) -> Ints:
    keys = [key(height) for height in heights.tolist()]
    return np.array(sorted(range(len(keys)), key=keys.__getitem__))


def _rows(walk: int, side: Side | str, pairs: Ints, heights: Floats, smaller_first: bool) -> Tree:
    tree = assemble_tree(pairs, heights, smaller_first and side not in ("found", "against"))
    rows = (tree.children[:, ::-1] if side == "against" else tree.children).tolist()
    if callable(side):
        members = members_of(tree.children)
        rows = [sorted(row, key=lambda node: side(node, members[node])) for row in rows]
    order = _post_order(rows, walk) if walk else list(range(len(rows)))
    return reordered(Tree(np.array(rows), tree.distances), order)


def _post_order(rows: list[list[int]], direction: int) -> list[int]:
    n, order = len(rows) + 1, list[int]()
    waiting = [n - 2]
    while waiting:
        order.append(waiting.pop())
        waiting += [node - n for node in rows[order[-1]][::direction] if node >= n]
    return order[::-1]


def _as_found(pairs: Ints, smaller_first: bool) -> Ints:
    return number_nodes(pairs, np.arange(len(pairs)), smaller_first)


def _tied_by(
    key: Callable[..., Any], is_falling: bool, pairs: Ints, heights: Floats, smaller_first: bool
) -> Tree:
    sizes = map(len, members_of(_as_found(pairs, False))[len(pairs) + 1 :])
    keys = [key(*pair, size) for pair, size in zip(pairs.tolist(), sizes, strict=True)]
    order = sorted(range(len(keys)), key=keys.__getitem__, reverse=is_falling)
    return assemble_tree(pairs[order], heights[order], smaller_first)


def _heights_alone(pairs: Ints, heights: Floats, smaller_first: bool) -> Tree:
    return Tree(_as_found(pairs, smaller_first), np.sort(heights))


def _rows_alone(pairs: Ints, heights: Floats, smaller_first: bool) -> Tree:
    return Tree(assemble_tree(pairs, heights, smaller_first).children, heights)


def _by_inverse(pairs: Ints, heights: Floats, smaller_first: bool) -> Tree:
    order = merge_order(heights).argsort()
    return Tree(number_nodes(pairs, order, smaller_first), heights[order])


def _early(is_renamed: bool, pairs: Ints, heights: Floats, smaller_first: bool) -> Tree:
    found, order = _as_found(pairs, smaller_first), merge_order(heights)
    if is_renamed:
        return reordered(Tree(found, heights), order.tolist())
    return Tree(found[order], heights[order])


def _without_roots(rule: str, pairs: Ints, order: Ints, smaller_first: bool) -> Ints:
    n, rows = len(pairs) + 1, list[list[int]]()
    above = list(range(2 * n))
    for x, y in pairs[order].tolist():
        row = [above[x], above[y]]
        for changed in {"one-step": row, "both": [x, y], "second": [y]}.get(rule, []):
            above[changed] = n + len(rows)
        rows.append(sorted(row) if smaller_first else row)
    return np.array(rows)


def _shifted(shift: int, pairs: Ints, order: Ints, smaller_first: bool) -> Ints:
    children = number_nodes(pairs, order, smaller_first)
    return children + shift * (children > len(pairs))
