"""The pairs of samples within a radius, a batch at a time, with NumPy alone.

Samples are taken in the order of their widest feature, and meet only those that are near along it.
Under Euclidean distance, a matrix product in single precision first rules out most pairs. It errs
only towards keeping a pair, and the plain formula decides those that it keeps.
"""

from collections.abc import Callable, Iterator
from math import sqrt
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import EUCLIDEAN
from lodestar_ref.common.space import Space
from lodestar_ref.dbscan.clusters import within
from lodestar_ref.fast.spatial.blocks import reduced_between, seconds_for_all_pairs
from lodestar_ref.fast.spatial.tree import can_index
from lodestar_ref.fast.threads import products_in_threads
from lodestar_ref.fast.whole_rows import CELLS

Pairs = Iterator[tuple[Ints, Ints]]
Singles = NDArray[np.float32]
ROWS, COLUMNS = 256, 1024
"""A product of this shape stays in a cache."""
PROBES = 32
THREADED_SECONDS = 0.05
"""A shorter pass does not repay starting threads."""


def screen_factors(samples: Floats, radius: float) -> tuple[Singles, Singles, float]:
    """`left[i] @ right[j]` is half of the radius less the squared distance, plus a margin.

    Lengths are in a unit that suits single precision, which comes third.
    """
    n, features = samples.shape
    centred = samples - samples.mean(axis=0)
    scale = float(abs(centred).max()) + 1e-100
    points, margin = centred / scale, (features + 8) * 2.0**-22
    radius = min((radius + 1e-300) / scale / scale, 1e30) * (1 + margin) + 1e-30
    halves, ones = np.einsum("ij,ij->i", points, points) * (1 - margin) / 2, np.ones(n)
    left = np.column_stack([points, radius / 2 - halves, ones]).astype(np.float32)
    return left, np.column_stack([points, ones, -halves]).astype(np.float32), scale


class PairSearch:
    def __init__(self, space: Space, radius: float) -> None:
        self.space, self.radius, self.features = space, radius, space.samples.T.copy()
        self.seconds = seconds_for_all_pairs(space)
        """About what one pass over all pairs takes."""
        self.screens = False
        self._keys, self._reach = np.arange(len(space.samples), dtype=np.float64), np.inf
        """Samples whose keys differ by more than the reach are not near."""
        if len(space.samples) > ROWS and can_index(space):
            self._sweep_widest_feature()
            if space.metric == EUCLIDEAN:
                self._try_screening()

    def visit(self, rows: Ints, columns: Ints, use: Callable[[Ints, Ints], object]) -> None:
        """Calls `use(i, j)` on one batch at a time, in no set order.

        If `rows` is `columns`, each pair comes one way round only.
        """
        is_square, lock = rows is columns, Lock()
        rows, columns = (side[self._keys[side].argsort(kind="stable")] for side in (rows, columns))
        keys = self._keys[columns]
        others: Any
        if self.screens:
            candidates, others, step = self._screened, self._right[columns], ROWS
        else:
            candidates, others = self._measured, self.features.take(columns, axis=1).T
            step = CELLS // (len(columns) + 1) + 1

        def run(start: int) -> None:
            some = rows[start : start + step]
            first = start if is_square else keys.searchsorted(self._keys[some[0]] - self._reach)
            stop = keys.searchsorted(self._keys[some[-1]] + self._reach, "right")
            for i, j in candidates(some, others[first:stop]):
                i, j = (i[i <= j], j[i <= j]) if is_square else (i, j)
                pairs = some[i], columns[first + j]
                pairs = self._confirmed(*pairs) if self.screens else pairs
                with lock:
                    use(*pairs)

        if self.seconds > THREADED_SECONDS:
            products_in_threads(run, range(0, len(rows), step))
        else:
            for start in range(0, len(rows), step):
                run(start)

    def _measured(self, rows: Ints, others: Any) -> Pairs:
        """Places in `rows` and in `others`."""
        both = self.features[:, rows, None], others.T[:, None]
        i, j = within(reduced_between(self.space.metric, *both), self.radius).nonzero()
        yield i, j

    def _screened(self, rows: Ints, others: Any) -> Pairs:
        mine, kept, count = self._left[rows].T, [], 0
        for start in range(0, len(others), COLUMNS):
            cells = np.flatnonzero(others[start : start + COLUMNS] @ mine >= 0)
            kept.append(cells + start * len(rows))
            count += len(cells)
            if count > CELLS or start + COLUMNS >= len(others):
                j, i = np.divmod(np.concatenate(kept), len(rows))
                yield i, j
                kept, count = [], 0

    def _confirmed(self, i: Ints, j: Ints) -> tuple[Ints, Ints]:
        both = (self.space.samples.take(side, axis=0).T for side in (i, j))
        near = within(reduced_between(EUCLIDEAN, *both), self.radius)
        return i[near], j[near]

    def _sweep_widest_feature(self) -> None:
        self._keys = self.features[self.features.std(axis=1).argmax()]
        length = sqrt(self.radius) if self.space.metric == EUCLIDEAN else self.radius
        self._reach = length * (1 + 1e-9) + 1e-150  # With room for rounding and underflow.
        few = self._keys[:: len(self._keys) // ROWS]
        self._swept = float(np.mean(abs(few[:, None] - few) <= self._reach))
        self.seconds *= self._swept

    def _try_screening(self) -> None:
        n, features = self.space.samples.shape
        self._left, self._right, _ = screen_factors(self.space.samples, self.radius)
        share = np.mean(self._left[:: n // PROBES] @ self._right.T >= 0)
        seconds = n * n * (features + 16) * (6e-12 * self._swept + 2e-9 * float(share))
        self.screens, self.seconds = seconds < self.seconds, min(seconds, self.seconds)
