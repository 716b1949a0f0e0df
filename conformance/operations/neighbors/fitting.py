"""`fit` for the graph of nearest neighbours."""

from typing import Any

import numpy as np

from conformance.operations.neighbors import FAMILY
from conformance.operations.neighbors.legality import with_self
from conformance.operations.neighbors.reference import ANSWERS
from conformance.operations.neighbors.screening import is_robust
from conformance.protocol.case import Answer, Request, Tolerance
from conformance.protocol.distances import POWERS, ROUNDING
from conformance.protocol.fitting import Fit, Ints, Marks, Mask
from conformance.text import counted, listed, one_line

MOST_EDGES = 2_000_000
SHOWN_ROWS = 5


class NeighborsFit(Fit):
    operation, reference = FAMILY.operations[0], ANSWERS
    options = ("n_neighbors", "mode", "metric", "include_self")
    subject = "the graph"
    runs_for_ties = 1

    def pose(self) -> Request:
        if "n_neighbors" not in self.given:
            raise ValueError("give --n-neighbors")
        if len(self.samples) * min(self.given["n_neighbors"], len(self.samples)) > MOST_EDGES:
            raise ValueError(f"the graph would have more than the limit of {MOST_EDGES:,} edges")
        return super().pose()

    def outcome(self) -> str:
        return counted(self.answer["indices"].size, "edge")

    def details(self) -> list[str]:
        def name(index: int) -> str:
            return one_line(self.data.name_of(index), 20)

        rows = self.answer["indices"][:SHOWN_ROWS].tolist()
        lines = [f"  {name(i)}: {listed([*map(name, row)], 6)}" for i, row in enumerate(rows)]
        return lines + ["  ..."] * (len(self.samples) > SHOWN_ROWS)

    def ties(self) -> str:
        n, k, tied = len(self.samples), self.request["n_neighbors"], 0
        if k < n - (not with_self(self.request)):
            wider = {"n_neighbors": k + 1, "mode": "distance"}
            lengths = self.solve(self.request | wider)["data"]
            tied = int((lengths[:, -2] >= lengths[:, -1] * (1 - ROUNDING)).sum())
        return f"{tied:,} of {counted(n, 'row')} with another row as near as the last neighbour"

    def changed(self, order: Ints, other: Answer) -> Mask:
        before, after = self.answer["indices"][order], order[other["indices"]]
        return np.asarray((np.sort(before) != np.sort(after)).any(axis=1))

    def columns(self) -> dict[str, Any]:
        rows = np.array(self.data.lines)[self.answer["indices"]]
        columns = {f"neighbor{i}": values for i, values in enumerate(rows.T, 1)}
        if self.request["mode"] == "distance":
            columns |= {f"distance{i}": v for i, v in enumerate(self.answer["data"].T, 1)}
        return columns

    def marks(self) -> Marks:
        return Marks("a line joins a row to a neighbour", neighbours=self.answer["indices"])

    def tolerance(self, request: Request) -> Tolerance | None:
        if is_robust(request):
            return None
        if POWERS.get(request["metric"]) != 2 or request["mode"] != "distance":
            return Tolerance(1e-9, 1e-14)
        # A search by brute force subtracts squared lengths, and takes the root of their rounding.
        error = 2.0**-50 * float((self.samples**2).sum(axis=1).max())
        return Tolerance(1e-9, error / max(float(self.answer["data"].min()), error**0.5, 1e-300))

    def accident(self, request: Request) -> str | None:
        if self.is_pairwise and not is_robust(request):
            return "the diagonal is not 0, and scikit-learn takes a row's least entry for itself"
        if self.is_pairwise or request["metric"] in POWERS:
            return None  # Any choice among equals passes.
        return (
            f"under {request['metric']}, check cannot tell whether other neighbours are as near, "
            "and calls them undecided"
        )


FITS = {"neighbors": NeighborsFit}
