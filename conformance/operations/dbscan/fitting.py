"""`fit` by DBSCAN."""

from functools import cached_property
from typing import Any

import numpy as np

from conformance.operations.dbscan import FAMILY, NOISE
from conformance.operations.dbscan.reference import ANSWERS
from conformance.operations.dbscan.screening import has_one_answer, rows_at_the_radius
from conformance.protocol.case import Request
from conformance.protocol.fitting import Fit, Marks, Mask
from conformance.text import counted
from lodestar_ref.common.space import as_space, reduced, reduced_distances

MOST_MEASURED = 1_000_000_000
"""Of border rows x rows x features."""


class DbscanFit(Fit):
    operation, reference = FAMILY.operations[0], ANSWERS
    options = ("eps", "min_samples", "metric")
    runs_for_ties = 2

    @cached_property
    def core(self) -> Mask:
        return np.isin(np.arange(len(self.samples)), self.answer["core_sample_indices"])

    @cached_property
    def border(self) -> Mask:
        return np.asarray(~self.core & (self.answer["labels"] != NOISE))

    def outcome(self) -> str:
        noise = int((self.answer["labels"] == NOISE).sum())
        return f"{super().outcome()}, and {counted(noise, 'row')} of noise (label {NOISE})"

    def details(self) -> list[str]:
        if not self.core.any():
            return ["  no row is core; try a larger --eps, or --standardize"]
        core, border = int(self.core.sum()), int(self.border.sum())
        return [f"  {counted(core, 'core row')}, {counted(border, 'border row')}"]

    def ties(self) -> str:
        decided = counted(int(rows_at_the_radius(self.request).sum()), "row")
        return f"{self._contested()}; a distance of just eps decides {decided}"

    def _contested(self) -> str:
        borders = np.flatnonzero(self.border).tolist()
        if len(borders) * self.steps / len(self.samples) > MOST_MEASURED:
            return "borders are not examined at this size"
        # It is the core sample's row of a matrix that must hold the border sample.
        space = as_space(
            self.samples.T if self.is_pairwise else self.samples, self.request["metric"]
        )
        reach, labels = reduced(self.request["eps"], space.metric), self.answer["labels"]
        near = (labels[self.core & (reduced_distances(space, i) <= reach)] for i in borders)
        count = sum(len(np.unique(clusters)) > 1 for clusters in near)
        return f"{count:,} of {counted(len(borders), 'border row')} within reach of two clusters"

    def columns(self) -> dict[str, Any]:
        return super().columns() | {"core": self.core.astype(int)}

    def marks(self) -> Marks:
        return Marks("a ring marks a row that is not core", rings=~self.core)

    def accident(self, request: Request) -> str | None:
        if has_one_answer(request):
            return None
        return (
            "rounding decides whether some rows are within eps, so a faithful port can give another "
            "answer, which check calls undecided; a slightly different --eps avoids that"
        )

    def scikit_bytes(self) -> int:
        """It holds every neighbourhood. Their size is judged from a few."""
        space, n = as_space(self.samples, self.request["metric"]), len(self.samples)
        reach = reduced(self.request["eps"], space.metric)
        sizes = [(reduced_distances(space, i) <= reach).sum() for i in range(0, n, n // 20 + 1)]
        return int(8 * n * np.mean(sizes))


FITS = {"dbscan": DbscanFit}
