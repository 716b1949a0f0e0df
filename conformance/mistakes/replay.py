"""The answer that a port would give if it made certain mistakes and no others."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from conformance.cases.model import Answer, Case, Request
from conformance.mistakes.mistake import Mistake, Stage
from conformance.mistakes.substitution import Substitution, steps_of
from conformance.operations import reference_answer
from lodestar_ref.arrays import Floats
from lodestar_ref.chain import nearest_neighbour
from lodestar_ref.clustering import find_merges, grow_tree
from lodestar_ref.graph.growth import grow_graph_tree
from lodestar_ref.speed.table import Table
from lodestar_ref.tree import Tree

CRASHED: Answer = {"crashed": True}
LARGEST_REPLAY = 500
"""Mistakes run uncompiled, so a tree of more samples than this is not grown again."""

MergeCache = dict[tuple[Any, ...], Any]


class FaultyReference:
    def __init__(self, mistakes: Sequence[Mistake], merges: MergeCache | None = None) -> None:
        """`merges` lets variants that differ only after finding the merges share that work."""
        self._printing = [m for m in mistakes if m.stage == Stage.PRINTING]
        self._tree: Tree | None = None
        self._chain_steps = 0
        found = {} if merges is None else merges
        relevant = tuple(m for m in mistakes if m.step in steps_of(find_merges))

        def remembered_merges(samples: Floats, linkage: int, metric: int) -> Any:
            key = (relevant, samples.tobytes(), samples.shape, linkage, metric)
            if key not in found:
                found[key] = find_merges(samples, linkage, metric)
            return found[key]

        def bounded_step(table: Table, tip: int, predecessor: int) -> int:
            self._chain_steps += 1
            if self._chain_steps > 10 * len(table.samples):  # A sound chain takes under 3n.
                raise RecursionError("the chain goes round in a circle")
            return nearest_neighbour(table, tip, predecessor)

        def given_or_grown(*arguments: Any) -> Tree:
            return self._tree or grow_tree(*arguments)

        def given_or_grown_on_graph(*arguments: Any) -> Tree:
            return self._tree or grow_graph_tree(*arguments)

        self._reference = Substitution(
            [
                *((m.step, m.replacement) for m in mistakes),
                (nearest_neighbour, bounded_step),
                (find_merges, remembered_merges),
                (grow_tree, given_or_grown),
                (grow_graph_tree, given_or_grown_on_graph),
            ]
        )

    def answer(self, request: Request, tree_of: Answer | None = None) -> Answer:
        """With `tree_of`, that answer's tree is cut, and none is grown."""
        self._tree, self._chain_steps = None, 0
        if tree_of and "children" in tree_of:
            children = np.array(tree_of["children"], np.int64).reshape(-1, 2)
            self._tree = Tree(children, np.array(tree_of["distances"], np.float64))
        try:
            with np.errstate(all="ignore"):
                return as_printed(reference_answer(request, self._reference), self._printing)
        except (ArithmeticError, LookupError, RecursionError):
            return CRASHED


def as_printed(answer: Answer, printing: Sequence[Mistake]) -> Answer:
    for mistake in printing if "children" in answer else ():
        answer = mistake.replacement(answer)
    return answer


def tree_to_reuse(case: Case, mistakes: Sequence[Mistake]) -> Answer | None:
    """The golden answer, if none of the mistakes can change its tree."""
    growing = steps_of(grow_tree) | steps_of(grow_graph_tree)
    changes_tree = any(m.stage == Stage.RESULT or m.step in growing for m in mistakes)
    return None if changes_tree else case.expected
