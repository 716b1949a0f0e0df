"""`fit` by K-means, whole or in mini-batches."""

from functools import cached_property
from typing import ClassVar

import numpy as np

from conformance.operations.k_means import FAMILY, FULL_SUITE, MINI_SUITE
from conformance.operations.k_means.cases.requests import tolerance_for
from conformance.operations.k_means.reference import ANSWERS
from conformance.operations.k_means.screening import is_robust
from conformance.operations.k_means.ties import Tie, TieFinder
from conformance.operations.k_means.trace import trace_of
from conformance.protocol.case import Request, Tolerance
from conformance.protocol.fitting import Fit, Marks
from conformance.standalone.wire import to_wire
from conformance.text import aligned, counted

MOST_TRACED = 1_000_000
"""Of rows x clusters x features. Past it, watching every step costs many times the fit."""
SHARED = ("n_clusters", "init", "n_init", "max_iter", "tol", "random_state")


class KMeansFit(Fit):
    operation, reference = FAMILY.operations[0], ANSWERS
    options: ClassVar[tuple[str, ...]] = (*SHARED, "k_means_algorithm")
    count_option = "n_clusters"

    def pose(self) -> Request:
        if "k_means_algorithm" in self.given:  # scikit-learn's name for it is taken.
            self.given = dict(self.given)
            self.given["algorithm"] = self.given.pop("k_means_algorithm")
        return super().pose()

    @property
    def size(self) -> int:
        return int(self.samples.size * self.request["n_clusters"])

    @property
    def steps(self) -> int:
        runs = self.request["n_init"]
        if runs == "auto":
            runs = 10 if self.request["init"] == "random" else 1
        return int(1000 * self.size * runs)

    @cached_property
    def tied(self) -> list[Tie] | None:
        """None if the run is too large to watch."""
        if self.size > MOST_TRACED:
            return None
        return list(TieFinder(self.request).ties(trace_of(to_wire(self.request))))

    def details(self) -> list[str]:
        rounds = counted(self.answer["n_iter"], "iteration")
        limit = ", the most allowed" * (self.answer["n_iter"] == self.request["max_iter"])
        return [
            *aligned(self.by_feature("centre", self.answer["cluster_centers"])),
            f"  inertia {float(self.answer['inertia'])!r} after {rounds}{limit}",
        ]

    def ties(self) -> str:
        if self.tied is None:
            return "not sought at this size"
        if not self.tied:
            return "none at any step"
        kinds = ", ".join(sorted({tie.between for tie in self.tied}))
        loose = sum(not tie.exact for tie in self.tied)
        return f"{counted(len(self.tied), 'step')} tied ({kinds}); rounding decides {loose:,}"

    def marks(self) -> Marks:
        return Marks("a cross marks a centre", centres=self.answer["cluster_centers"])

    def tolerance(self, request: Request) -> Tolerance:
        usual = tolerance_for(request["samples"])
        # A centre near 0 has the rounding of the largest values, which here can be any size.
        return Tolerance(
            usual.relative, max(usual.absolute, 1e-13 * float(np.abs(self.samples).max()))
        )

    def accident(self, request: Request) -> str | None:
        if self.tied is not None and is_robust(request):
            return None
        cause = "rounding may break a tie" if self.tied is None else "the run meets ties"
        return (
            f"{cause}, so a faithful port can give other clusters; check it with --level valid, "
            "which says undecided if there are too many ways to follow"
        )


class MiniBatchFit(KMeansFit):
    operation = FAMILY.operations[1]
    options = (*SHARED, "batch_size", "max_no_improvement", "reassignment_ratio", "init_size")


FITS = {FULL_SUITE: KMeansFit, MINI_SUITE: MiniBatchFit}
