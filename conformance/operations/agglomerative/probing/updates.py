"""A few samples without ties reveal a port's update, whichever way it searches.

They are small whole numbers on a line, whose distances are exact however they are summed.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import accumulate, combinations

import numpy as np

from conformance.operations.agglomerative.probing.distances import Distances
from conformance.operations.agglomerative.probing.questions import Questions, Rows, heights_of
from conformance.protocol.draws import SeededDraws
from conformance.protocol.probing import Observation
from lodestar_ref.agglomerative.linkage import LINKAGES, merged_distance
from lodestar_ref.common.arrays import Floats

RULER = (0, 3, 14, 41, 103, 167, 290, 419, 671, 947, 1303, 1901)
"""No two pairs of its marks are equally far apart."""
SIZES = (3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8)
ROUNDS = 6
LONGEST_SEARCH = 400


@cache
def _lines() -> list[Rows]:
    """In every other round, each sample joins those before it, so any search merges alike."""
    draws, lines = SeededDraws("updates"), list[Rows]()
    for turn in range(ROUNDS):
        for n in SIZES:
            steps = draws.shuffled(range(1, 12))[: n - 1]
            spreading = accumulate(steps, lambda mark, step: mark * 5 // 2 + step, initial=0)
            marks = spreading if turn % 2 else draws.shuffled(RULER)[:n]
            lines.append([[mark] for mark in marks])
    return sorted(lines, key=len)


class Updates:
    def __init__(self, questions: Questions) -> None:
        self._questions = questions
        self.lines = _lines()
        self._keys = [questions.add(samples) for samples in self.lines]

    @cached_property
    def seen(self) -> list[Observation]:
        return self._questions.observed(self._keys)

    @property
    def lengths(self) -> Iterator[float]:
        """Every distance and every right height in the probes."""
        pairs = (pair for line in self.lines for pair in combinations(line, 2))
        yield from (float(abs(b - a)) for (a,), (b,) in pairs)
        yield from (height for one in self.seen for height in one.case.expected["distances"])

    def failing(self, distances: Distances, slack: float) -> list[Observation]:
        """Those whose heights follow from neither the right distances nor the port's own."""
        printed = distances.as_printed
        linkage, found = LINKAGES[self._questions.linkage], []
        for one in self.seen:
            heights, line = heights_of(one.answer), np.array(one.case.request["samples"], float)
            right = [printed(height) or height for height in one.case.expected["distances"]]
            if heights is not None and sorted(heights) == sorted(right):
                continue
            matrix = abs(line - line.T)
            own = distances.own_matrix(one.case.request)
            if heights is None or not (
                are_heights_of_merges(matrix, linkage, heights, slack)
                or (own is not None and are_heights_of_merges(own, linkage, heights, slack))
            ):
                found.append(one)
        return found


def are_heights_of_merges(matrix: Floats, linkage: int, heights: list[float], slack: float) -> bool:
    """Whether the right update gives these heights under any merges at all, in any order."""
    steps = 0

    def go_on(
        apart: dict[tuple[int, int], float], sizes: dict[int, int], left: list[float]
    ) -> bool:
        nonlocal steps
        steps += 1
        if not left or steps > LONGEST_SEARCH:
            return not left
        for (x, y), d_xy in apart.items():
            height = next((h for h in left if abs(h - d_xy) <= slack * abs(d_xy)), None)
            if height is None:
                continue
            after = {pair: d for pair, d in apart.items() if x not in pair}
            for i in sizes.keys() - {x, y}:
                to_x, to_y = (min(x, i), max(x, i)), (min(y, i), max(y, i))
                operands = apart[to_x], apart[to_y], d_xy, sizes[x], sizes[y], sizes[i]
                try:
                    after[to_y] = merged_distance(linkage, *operands)
                except (
                    ValueError
                ):  # Far clusters merged first can put a negative under ward's root.
                    after[to_y] = np.nan
            grown = {i: size + sizes[x] * (i == y) for i, size in sizes.items() if i != x}
            rest = left.copy()
            rest.remove(height)
            if go_on(after, grown, rest):
                return True
        return False

    n = len(matrix)
    pairs = sorted(combinations(range(n), 2), key=lambda pair: matrix[pair])
    first = {pair: float(matrix[pair]) for pair in pairs}
    return len(heights) == n - 1 and go_on(first, dict.fromkeys(range(n), 1), heights)
