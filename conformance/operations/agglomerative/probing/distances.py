"""Two samples reveal a port's distance, and two on a line how it reads and prints a number."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations
from math import sqrt

import numpy as np

from conformance.operations.agglomerative.probing.questions import (
    Questions,
    Rows,
    heights_of,
    is_tree,
    shown,
)
from conformance.protocol.case import Request
from conformance.protocol.probing import Observation
from conformance.protocol.verdicts import largest_ulp_gap
from conformance.text import counted
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.metric import METRICS, as_measured, distance_matrix

MOST_DATASETS = 60
WHOLE_MATRIX = 7
"""A faulty distance is asked for every pair of a case with up to so many samples."""
LARGEST = 300
MOST_FOLLOWED = 16
LONG = 2.0**64
"""Past this a distance goes wrong by its size, which says nothing of shorter ones."""


def true_matrix(request: Request) -> Floats:
    samples = np.array(request["samples"], dtype=np.float64)
    with np.errstate(all="ignore"):
        return distance_matrix(*as_measured(samples, METRICS[request["metric"]]))


def apart(got: float, wanted: float) -> str:
    ulps = largest_ulp_gap([got], [wanted])
    return f"{got!r}, not {wanted!r}" + f" ({counted(ulps, 'ulp')} off)" * (ulps < 1000)


class Distances:
    def __init__(self, questions: Questions, differing: Sequence[Observation]) -> None:
        self._questions = questions
        self._datasets = _spread(differing)
        self._pairs: dict[bytes, tuple[Rows, float]] = {}
        self._lines: dict[float, bytes] = {}
        self._roots = {sqrt(1 + k * k): questions.add([[0, 0], [1, k]]) for k in range(25)}
        for root in self._roots:
            self._add_line(root)
            self._add_line(root // 1)
        self._telling: list[tuple[float, float, bytes, bytes, bytes]] = []
        for one in self._datasets:
            matrix = true_matrix(one.case.request)
            for i, j in _telling_pairs(one, matrix):
                samples = _pair(one.case.request, i, j)
                key = questions.add(samples, one.case.request["metric"])
                self._pairs[key] = samples, float(matrix[i, j])
                self._add_line(float(matrix[i, j]))
            for height in one.case.expected["distances"][-1:]:
                self._add_line(height)

    def follow_up(
        self, lines: Iterable[Rows], lengths: Iterable[float], thresholds: Iterable[float]
    ) -> None:
        """Ask whether digits were lost before the search or after, and for whole matrices."""
        add = self._questions.add
        for x, p in self.changed[:: len(self.changed) // MOST_FOLLOWED + 1]:
            if 0 <= p < 1e150:
                line, between = [[0.0], [x]], max((x + p) / 2, np.nextafter(min(x, p), np.inf))
                keys = (
                    add([[0], [x], [-p]]),
                    add([[0], [p], [-x]]),
                    add(line, threshold=float(between)),
                )
                self._telling.append((x, p, *keys))
        if self.changed:
            for length in chain(lengths, thresholds if self.are_roots_right else ()):
                self._add_line(length)
        if self.changed or self.mismeasured:
            for line in lines:
                for pair in combinations(line, 2):
                    add(list(pair))
            for request in (one.case.request for one in self._datasets):
                for i, j in combinations(range(n := len(request["samples"])), 2):
                    if n > WHOLE_MATRIX:
                        break
                    add(_pair(request, i, j), request["metric"])

    def as_printed(self, length: float) -> float | None:
        """The height that the port gives for two samples that far apart on a line."""
        return self._questions.height(self._lines[length]) if length in self._lines else None

    @cached_property
    def changed(self) -> list[tuple[float, float]]:
        """Lengths that do not come back as they were sent, each with what came."""
        both = ((x, self.as_printed(x)) for x in self._lines)
        return sorted((x, p) for x, p in both if p is not None and p != x)

    @cached_property
    def mismeasured(self) -> list[tuple[Rows, float, float]]:
        """Pairs whose height is not their distance as the port prints it, smallest first."""
        found = []
        for key, (samples, distance) in self._pairs.items():
            got = self._questions.height(key)
            is_known = not self.changed or distance in self._lines
            if got is not None and is_known and got not in (distance, self.as_printed(distance)):
                found.append((samples, got, distance))
        return sorted(found, key=lambda entry: len(str(entry[0])))

    @property
    def are_roots_right(self) -> bool:
        return all(self._questions.height(key) == root for root, key in self._roots.items())

    @cached_property
    def is_misread(self) -> bool:
        """Long heights come back whole when they arise from small integers, but not when sent."""
        changed = {x for x, _ in self.changed}
        is_long_only = changed & self._roots.keys() and changed.isdisjoint(range(25))
        return bool(is_long_only) and self.are_roots_right

    @property
    def is_other_quantity(self) -> bool:
        """Some distance of an ordinary size is off by more than lost digits."""
        both = [*self.changed, *((distance, got) for _, got, distance in self.mismeasured)]
        return any(1 <= x < 2**13 and abs(p - x) > 1 for x, p in both)

    @property
    def right_up_to(self) -> float:
        """If only long distances are wrong, the longest below them that is right; otherwise 0."""
        wrong = [x for x, _ in self.changed] + [distance for _, _, distance in self.mismeasured]
        least = min(wrong, default=0.0)
        right = (x for x in self._lines if x < least and self.as_printed(x) == x)
        return max(right, default=0.0) if least > LONG else 0.0

    @property
    def is_answered(self) -> bool:
        return 2 * sum(self._questions.height(key) is not None for key in self._pairs) > len(
            self._pairs
        )

    def is_lost_in_printing(self, labels: bool) -> bool:
        """If so, the search still tells a length from its printed form, and the cut sees the first."""
        answer, told_apart, cut_as_printed = self._questions.answer, 0, 0
        for x, p, first, second, cut in self._telling:
            told_apart += answer(first).get("children") != answer(second).get("children")
            is_rounded = sorted(heights_of(answer(second)) or [-1])[0] == p and p < x
            cut_as_printed += (
                labels and answer(cut).get("n_clusters") == 1 + (p > x) and not is_rounded
            )
        # A printer loses digits. To change whole heights, it needs the cut to speak for it.
        count = len(self._telling)
        most_against = 1 if self.is_other_quantity else 0.75 * count
        if not count:  # Nothing sorts or cuts rightly by heights that are negative.
            return all(p < 0 for _, p in self.changed)
        return 2 * told_apart > count and cut_as_printed < most_against

    def own_matrix(self, request: Request) -> Floats | None:
        n = len(request["samples"])
        matrix = np.zeros((n, n))
        for i, j in combinations(range(n), 2):
            key = self._questions.add(_pair(request, i, j), request["metric"])
            if (height := self._questions.height(key)) is None:
                return None
            matrix[i, j] = matrix[j, i] = height
        return matrix

    @property
    def written(self) -> list[Observation]:
        return self._questions.observed(list(self._lines.values())) if self.changed else []

    @property
    def measured(self) -> list[Observation]:
        is_needed = self.changed or self.mismeasured
        return self._questions.observed(list(self._pairs)) if is_needed else []

    def line_evidence(self) -> str:
        x, p = min(self.changed, key=lambda both: len(repr(both[0])))
        return f"[[0],[{x!r}]] merge at {apart(p, x)}"

    def pair_evidence(self) -> str:
        samples, got, distance = self.mismeasured[0]
        return f"{shown(samples)} merge at {apart(got, distance)}"

    def _add_line(self, length: float) -> None:
        if 1e-150 < length < 1e150:  # The root of its square is then the length itself.
            self._lines[length] = self._questions.add([[0], [length]])


def _spread(differing: Sequence[Observation]) -> list[Observation]:
    """One case of each dataset; the smallest, and others of every size."""
    usable = (one for one in differing if one.case.size <= LARGEST)
    cases = [*{str([*map(o.case.request.get, ("samples", "metric"))]): o for o in usable}.values()]
    small, rest = cases[: MOST_DATASETS // 2], cases[MOST_DATASETS // 2 :]
    return small + rest[:: len(rest) // (MOST_DATASETS // 2) + 1]


def _telling_pairs(one: Observation, matrix: Floats) -> Iterator[tuple[int, int]]:
    """The first and the farthest pair, and any that the port joined at another height."""
    n, heights = one.case.size, heights_of(one.answer)
    yield 0, 1
    i, j = sorted(map(int, np.unravel_index(matrix.argmax(), matrix.shape)))
    yield (i, j) if i < j else (0, n - 1)
    rows = (
        zip(one.answer["children"], heights, strict=False)
        if is_tree(one.answer, n) and heights
        else ()
    )
    off = [sorted(row) for row, h in rows if max(row) < n and h != matrix[row[0], row[1]]]
    yield from ((i, j) for i, j in off[:2])


def _pair(request: Request, i: int, j: int) -> Rows:
    rows = request["samples"]
    if request["metric"] == "precomputed":
        return [[rows[a][b] for b in (i, j)] for a in (i, j)]
    return [rows[i], rows[j]]
