"""What keeps a replay with mistakes finite and quick."""

from collections import OrderedDict
from collections.abc import Sequence
from typing import Any

import numpy as np

from conformance.protocol.case import Answer, Case
from conformance.protocol.mistake import Mistake, Replacement
from conformance.protocol.substitution import Step
from lodestar_ref.agglomerative.chain import nearest_neighbour
from lodestar_ref.agglomerative.clustering import find_merges, grow_tree
from lodestar_ref.agglomerative.graph.early_stop import clusters_left
from lodestar_ref.agglomerative.graph.growth import grow_graph_tree
from lodestar_ref.agglomerative.matrix import Clusters, update_row
from lodestar_ref.agglomerative.tree import Tree
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.metric import distance_matrix, distances_from
from lodestar_ref.fast import whole_rows
from lodestar_ref.fast.calls import steps_of

WORK = 0.25
REMEMBERED = 20_000
_merges: OrderedDict[tuple[Any, ...], Any] = OrderedDict()
"""Mistakes that differ only after the merges are found share that work."""


FINDING = set(steps_of(find_merges))
GROWING, GROWING_ON_GRAPH = set(steps_of(grow_tree)), set(steps_of(grow_graph_tree))


def _on_whole_rows(step: Step, formulas: Sequence[Step]) -> Replacement:
    """NumPy's variant of a step, for as long as nothing has replaced the formulas that it applies."""
    variant, codes = getattr(whole_rows, step.__name__), [each.__code__ for each in formulas]

    def chosen(*arguments: Any) -> Any:
        is_as_written = all(f.__code__ is code for f, code in zip(formulas, codes, strict=True))
        return (variant if is_as_written else step)(*arguments)

    return step, chosen


_MEASURING = [step for step in steps_of(distance_matrix)[1:] if step is not distances_from]
_SHORTCUTS = [
    _on_whole_rows(distance_matrix, _MEASURING),
    _on_whole_rows(distances_from, _MEASURING),
    _on_whole_rows(update_row, steps_of(update_row)[1:]),
]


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

    def bounded_step(clusters: Clusters, tip: int, predecessor: int) -> int:
        nonlocal steps
        steps += 1
        if steps > 10 * len(clusters.sizes):  # A sound chain takes under 3n.
            raise RecursionError("the chain goes round in a circle")
        return nearest_neighbour(clusters, tip, predecessor)

    is_mistaken = any(m.step is step for m in mistakes for step, _ in _SHORTCUTS)
    shortcuts = [] if is_mistaken else _SHORTCUTS
    return [(nearest_neighbour, bounded_step), (find_merges, remembered_merges), *shortcuts]


def reusable(case: Case, mistakes: Sequence[Mistake]) -> Answer | None:
    """The golden answer, if none of the mistakes can change its tree."""
    growing = GROWING | GROWING_ON_GRAPH | set(steps_of(clusters_left))
    changes = any(m.step in growing or m.stage == "distances" for m in mistakes)
    return None if changes else case.expected
