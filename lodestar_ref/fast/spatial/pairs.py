"""The pairs of samples within a radius, a batch at a time, with NumPy alone.

Under Euclidean distance, a matrix product in single precision first rules out most pairs. It errs
only towards keeping a pair, and the plain formula decides those that it keeps.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.common.metric import EUCLIDEAN
from lodestar_ref.common.space import Space
from lodestar_ref.dbscan.clusters import within
from lodestar_ref.fast.spatial.blocks import reduced_between, seconds_for_all_pairs
from lodestar_ref.fast.spatial.tree import can_index
from lodestar_ref.fast.whole_rows import CELLS

Pairs = Iterator[tuple[Ints, Ints]]
Singles = NDArray[np.float32]
ROWS, COLUMNS = 256, 1024
"""A product of this shape stays in a cache."""
PROBES = 32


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

    def pairs(self, rows: Ints, columns: Ints) -> Pairs:
        """If `rows` is `columns`, which then rise, only the pairs with i <= j."""
        for i, j in (self._screened if self.screens else self._measured)(rows, columns):
            yield (i[i <= j], j[i <= j]) if rows is columns else (i, j)

    def _measured(self, rows: Ints, columns: Ints) -> Pairs:
        step, others = CELLS // (len(columns) + 1) + 1, self.features.take(columns, axis=1)
        for start in range(0, len(rows), step):
            some, first = rows[start : start + step], start * (rows is columns)
            both = self.features[:, some, None], others[:, None, first:]
            i, j = within(reduced_between(self.space.metric, *both), self.radius).nonzero()
            yield some[i], columns[first + j]

    def _screened(self, rows: Ints, columns: Ints) -> Pairs:
        others, kept, count = self._right[columns], [], 0
        for start in range(0, len(rows), ROWS):
            some = rows[start : start + ROWS]
            mine = self._left[some]
            for first in range(start * (rows is columns), len(columns), COLUMNS):
                product = mine @ others[first : first + COLUMNS].T
                i, j = np.divmod(np.flatnonzero(product >= 0), product.shape[1])
                kept.append((some[i], columns[first + j]))
                if (count := count + len(i) + 8) > CELLS:
                    yield self._confirmed(kept)
                    kept, count = [], 0
        if kept:
            yield self._confirmed(kept)

    def _confirmed(self, kept: list[tuple[Ints, Ints]]) -> tuple[Ints, Ints]:
        i, j = np.concatenate(kept, axis=1)
        both = (self.space.samples.take(side, axis=0).T for side in (i, j))
        near = within(reduced_between(EUCLIDEAN, *both), self.radius)
        return i[near], j[near]

    def _try_screening(self) -> None:
        n, features = self.space.samples.shape
        self._left, self._right, _ = screen_factors(self.space.samples, self.radius)
        share = np.mean(self._left[:: n // PROBES] @ self._right.T >= 0)
        seconds = n * n * (features + 16) * (6e-12 + 2e-9 * float(share))
        self.screens, self.seconds = seconds < self.seconds, min(seconds, self.seconds)
