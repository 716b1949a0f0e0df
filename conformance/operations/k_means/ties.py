"""The ties that the reference meets, and whether a rule or an accident settles each."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from conformance.operations.k_means.trace import Call
from conformance.protocol.case import Request
from lodestar_ref.common.arrays import Floats, Ints
from lodestar_ref.k_means import assignment, clustering, mini_batch, seeding, update


class Arithmetic(NamedTuple):
    margin: float
    """Nearer than this share of the total variance is a tie. It is wider than legality's slack."""
    rounding: float
    grid: int
    reach: int
    """On multiples of 1 / grid below this, sums of products are exact in any order, fused or not."""

    def on_grid(self, *arrays: Floats) -> bool:
        return all(((one * self.grid % 1 == 0) & (abs(one) < self.reach)).all() for one in arrays)


DOUBLES = Arithmetic(margin=1e-7, rounding=1e-13, grid=256, reach=512)


class Tie(NamedTuple):
    between: str
    exact: bool
    """Then scikit-learn's rule settles it. Otherwise rounding or the processor does."""


def squares_to(samples: Floats, centres: Floats) -> Floats:
    return np.asarray(((samples[:, None] - centres) ** 2).sum(axis=2))


class TieFinder:
    def __init__(self, request: Request, arithmetic: Arithmetic = DOUBLES) -> None:
        self.arithmetic = arithmetic
        samples = np.array(request["samples"], dtype=float)
        self.weights = np.array(request.get("sample_weight", [1] * len(samples)), dtype=float)
        self.margin = self.arithmetic.margin * float(samples.var(axis=0).sum())
        self.total_margin = self.margin * self.weights.sum()
        self.exact_input = arithmetic.on_grid(samples % 1, self.weights)

    def ties(self, trace: list[Call]) -> Iterator[Tie]:
        for place, (step, args, result) in enumerate(trace):
            if step in (assignment.nearest_centres, assignment.elkan_labels):
                yield from self._centres(*args[:2])
            elif step is seeding.try_candidates:
                yield from self._trials(result[1][:, -1], *args)
            elif step is update.fill_empty_clusters:
                yield from self._far_samples(*args[1:])
            elif step is clustering.is_small and self._are_level(*args):
                moved = trace[place - 2]
                yield Tie("the shift and its bound", args[0] == 0 and self._exact(moved.result))
            elif step is clustering.is_better:
                yield from self._runs(*args)
            elif step is mini_batch.best_start:
                yield from self._starts(args[0], trace[:place])
            elif step is mini_batch.rare_centres and len(result):
                if args[0][result].max() in np.delete(args[0], result):
                    yield Tie("rare centres", exact=False)
            elif step is mini_batch.improves and self._are_level(*args):
                yield Tie("moving averages", exact=False)
            elif step is mini_batch.barely_moved:
                shift = ((args[1] - args[0]) ** 2).sum()
                if args[2] > 0 and self._are_level(shift, args[2]):
                    yield Tie("the shift and its bound", exact=False)

    def tied_options(self, samples: Floats, centres: Floats) -> Floats:
        """By sample and centre, whether it is one of several nearest."""
        squares = squares_to(samples, centres)
        margin = self.margin + self.arithmetic.rounding * (samples * samples).sum(
            axis=1, keepdims=True
        )
        near = squares <= squares.min(axis=1, keepdims=True) + margin
        return np.asarray(near & (near.sum(axis=1, keepdims=True) > 1))

    def _exact(self, *arrays: Floats) -> bool:
        return self.exact_input and self.arithmetic.on_grid(*arrays)

    def _are_level(self, value: float, bound: float) -> bool:
        return bool(abs(value - bound) <= self.arithmetic.margin * (value + self.margin))

    def _centres(self, samples: Floats, centres: Floats) -> Iterator[Tie]:
        tied = self.tied_options(samples, centres)
        if tied.any():
            squares = squares_to(samples, centres)
            level = (squares == squares.min(axis=1, keepdims=True))[tied].all()
            yield Tie("centres", level and self._exact(samples, centres[tied.any(axis=0)]))

    def _trials(
        self,
        potentials: Floats,
        samples: Floats,
        _: Floats,
        weights: Floats,
        closest: Floats,
        candidates: Ints,
    ) -> Iterator[Tie]:
        near = potentials <= potentials.min() + self.total_margin
        if not closest[weights > 0].any():
            yield Tie("samples that are all centres already", exact=False)
        elif (samples[candidates[near]] != samples[candidates[near][0]]).any():
            yield Tie("trials", np.ptp(potentials[near]) == 0 and self._exact(samples))

    def _far_samples(
        self, masses: Floats, samples: Floats, weights: Floats, centres: Floats, labels: Ints
    ) -> Iterator[Tie]:
        """`masses` are those after the move."""
        empty = np.count_nonzero(np.bincount(labels, weights, len(centres)) == 0)
        squares = ((samples - centres[labels]) ** 2).sum(axis=1)
        rows = np.column_stack([samples, weights, labels])
        for square in np.sort(squares)[-empty:]:
            if np.ptp(rows[abs(squares - square) <= self.margin], axis=0).any():
                yield Tie("far samples", exact=False)
        if empty > 2 or not self.arithmetic.on_grid(weights) or squares.max() <= self.margin:
            yield Tie("empty clusters", exact=False)
        # scikit-learn would copy the heaviest cluster's sum before dividing it.
        if not masses[: masses.argmax()].all():
            yield Tie("empty clusters", exact=False)

    def _runs(self, run: clustering.KMeansFit, best: clustering.KMeansFit) -> Iterator[Tie]:
        gap = abs(run.inertia - best.inertia)
        if gap <= self.total_margin and not clustering.lies_within(run.labels, best.labels):
            yield Tie("runs", gap == 0 and self._exact(run.cluster_centers, best.cluster_centers))

    def _starts(self, samples: Floats, earlier: list[Call]) -> Iterator[Tie]:
        inertias = np.array([one.result for one in earlier if one.step is assignment.inertia_of])
        near = inertias[inertias <= inertias.min() + self.total_margin]
        if len(near) > 1:
            yield Tie("starts", np.ptp(near) == 0 and self._exact(samples))
