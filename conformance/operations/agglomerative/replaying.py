"""What keeps a replay with mistakes finite and quick."""

from collections import OrderedDict
from collections.abc import Sequence
from typing import Any

import numpy as np

from conformance.protocol.case import Answer, Case
from conformance.protocol.mistake import Mistake, Replacement
from lodestar_ref.agglomerative.chain import nearest_neighbour
from lodestar_ref.agglomerative.clustering import find_merges, grow_tree
from lodestar_ref.agglomerative.graph.growth import grow_graph_tree
from lodestar_ref.agglomerative.tree import Tree
from lodestar_ref.common.arrays import Floats
from lodestar_ref.fast.calls import steps_of
from lodestar_ref.fast.table import Table

REMEMBERED = 20_000
_merges: OrderedDict[tuple[Any, ...], Any] = OrderedDict()
"""Mistakes that differ only after the merges are found share that work."""


FINDING = steps_of(find_merges)
GROWING, GROWING_ON_GRAPH = steps_of(grow_tree), steps_of(grow_graph_tree)


def guards(mistakes: Sequence[Mistake], earlier: Answer | None) -> list[Replacement]:
    """With an `earlier` answer, its tree is cut, and none is grown."""
    if earlier and "children" in earlier:
        children = np.array(earlier["children"], np.int64).reshape(-1, 2)
        tree = Tree(children, np.array(earlier["distances"], np.float64))
        return [(grow_tree, lambda *_: tree), (grow_graph_tree, lambda *_: tree)]
    relevant, steps = tuple(m for m in mistakes if m.step in FINDING), 0

    def remembered_merges(samples: Floats, linkage: int, metric: int) -> Any:
        key = (relevant, samples.tobytes(), samples.shape, linkage, metric)
        if key not in _merges:
            _merges[key] = find_merges(samples, linkage, metric)
            if len(_merges) > REMEMBERED:
                _merges.popitem(last=False)
        return _merges[key]

    def bounded_step(table: Table, tip: int, predecessor: int) -> int:
        nonlocal steps
        steps += 1
        if steps > 10 * len(table.samples):  # A sound chain takes under 3n.
            raise RecursionError("the chain goes round in a circle")
        return nearest_neighbour(table, tip, predecessor)

    return [(nearest_neighbour, bounded_step), (find_merges, remembered_merges)]


def reusable(case: Case, mistakes: Sequence[Mistake]) -> Answer | None:
    """The golden answer, if none of the mistakes can change its tree."""
    after = ("cut", "labels", "printing", "refusals")
    changes = any(m.stage not in after or m.step in GROWING + GROWING_ON_GRAPH for m in mistakes)
    return None if changes else case.expected
