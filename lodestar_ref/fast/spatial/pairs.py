"""The pairs of samples within a radius, a batch at a time, with NumPy alone.

Under Euclidean distance, a matrix product in single precision first rules out most pairs. It errs
only towards keeping a pair, and the plain formula decides those that it keeps.
"""

from collections.abc import Callable, Iterator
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
        if space.metric == EUCLIDEAN and len(space.samples) > ROWS and can_index(space):
            self._try_screening()

    def visit(self, rows: Ints, columns: Ints, use: Callable[[Ints, Ints], object]) -> None:
        """Calls `use(i, j)` on one batch at a time, in no set order.

        If `rows` is `columns`, which then rise, only the pairs with i <= j come.
        """
        if self.screens:
            batches, others, step = self._screened, self._right[columns], ROWS
        else:
            batches, others = self._measured, self.features.take(columns, axis=1)
            step = CELLS // (len(columns) + 1) + 1
        lock, starts = Lock(), range(0, len(rows), step)

        def run(start: int) -> None:
            first = start * (rows is columns)
            for i, j in batches(rows[start : start + step], columns, others, first):
                with lock:
                    use(*((i[i <= j], j[i <= j]) if rows is columns else (i, j)))

        if self.seconds > THREADED_SECONDS:
            products_in_threads(run, starts)
        else:
            for start in starts:
                run(start)

    def _measured(self, rows: Ints, columns: Ints, others: Any, first: int) -> Pairs:
        both = self.features[:, rows, None], others[:, None, first:]
        i, j = within(reduced_between(self.space.metric, *both), self.radius).nonzero()
        yield rows[i], columns[first + j]

    def _screened(self, rows: Ints, columns: Ints, others: Any, first: int) -> Pairs:
        mine, kept, count = self._left[rows].T, [], 0
        for start in range(first, len(columns), COLUMNS):
            cells = np.flatnonzero(others[start : start + COLUMNS] @ mine >= 0)
            kept.append(cells + start * len(rows))
            count += len(cells)
            if count > CELLS or start + COLUMNS >= len(columns):
                j, i = np.divmod(np.concatenate(kept), len(rows))
                yield self._confirmed(rows[i], columns[j])
                kept, count = [], 0

    def _confirmed(self, i: Ints, j: Ints) -> tuple[Ints, Ints]:
        both = (self.space.samples.take(side, axis=0).T for side in (i, j))
        near = within(reduced_between(EUCLIDEAN, *both), self.radius)
        return i[near], j[near]

    def _try_screening(self) -> None:
        n, features = self.space.samples.shape
        self._left, self._right, _ = screen_factors(self.space.samples, self.radius)
        share = np.mean(self._left[:: n // PROBES] @ self._right.T >= 0)
        seconds = n * n * (features + 16) * (6e-12 + 2e-9 * float(share))
        self.screens, self.seconds = seconds < self.seconds, min(seconds, self.seconds)
