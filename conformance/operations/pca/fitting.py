"""`fit` by principal components."""

from functools import cached_property
from typing import Any

import numpy as np

from conformance.operations.pca import FAMILY
from conformance.operations.pca.reference import ANSWERS
from conformance.operations.pca.screening import TOLERANCES, tolerance_for
from conformance.protocol.case import Answer, Request, Tolerance
from conformance.protocol.fitting import MOST_SHOWN, Fit, Ints, Marks, Mask
from conformance.text import aligned, counted
from lodestar_ref.pca.analysis import principal_components, uses_covariance

LEVEL = 1e-9
"""Two values are equal within this share of the larger."""


class PcaFit(Fit):
    operation, reference = FAMILY.operations[0], ANSWERS
    options = ("n_components", "whiten", "svd_solver")
    subject = "the coordinates"

    def pose(self) -> Request:
        if self.given.get("n_components") == 0:
            raise ValueError("n_components must be above 0")
        if not np.ptp(self.samples, axis=0).any():
            raise ValueError("every row is the same, so there is no variance to explain")
        if not 0 < self.samples.var(axis=0).sum() < np.inf:
            raise ValueError("the variance is beyond the range of a double; rescale the values")
        return super().pose()

    @property
    def steps(self) -> int:
        return int(100 * self.samples.size * min(self.samples.shape))

    def outcome(self) -> str:
        share = self.answer["explained_variance_ratio"].sum()
        return f"{counted(self.answer['n_components'], 'component')}, {share:.1%} of the variance"

    def details(self) -> list[str]:
        ratios, variances = (self.answer[f"explained_variance{end}"] for end in ("_ratio", ""))
        rows = zip(variances.tolist(), ratios, ratios.cumsum(), strict=True)
        shares = [[i, v, f"{r:.1%}", f"{total:.1%}"] for i, (v, r, total) in enumerate(rows, 1)]
        return [
            *aligned([["component", "variance", "share", "so far"], *shares[:MOST_SHOWN]]),
            "",
            *aligned(self.by_feature("component", self.answer["components"].round(4), first=1)),
        ]

    def ties(self) -> str:
        axes = self.answer["components"]
        variances = principal_components(self.samples).explained_variance[: len(axes) + 1]
        level = -np.diff(variances) <= LEVEL * variances[:-1] + 1e-15 * variances[0]
        shared = int((np.append(level, False) | np.append(False, level))[: len(axes)].sum())
        signs = int((abs(axes.max(axis=1) + axes.min(axis=1)) <= LEVEL).sum())
        return (
            f"{shared:,} of {counted(len(axes), 'component')} with the variance of another; "
            f"rounding decides {counted(signs, 'sign')}"
        )

    def changed(self, order: Ints, other: Answer) -> Mask:
        before, after = self.answer["transformed"][order], other["transformed"]
        if before.shape != after.shape:
            return np.ones(len(order), dtype=bool)
        return np.asarray((abs(before - after) > 1e-6 * abs(before).max()).any(axis=1))

    def columns(self) -> dict[str, Any]:
        return {f"pc{i}": values for i, values in enumerate(self.answer["transformed"].T, 1)}

    def marks(self) -> Marks:
        shares, values = self.answer["explained_variance_ratio"][:2], self.answer["transformed"].T
        axes = {f"component {i + 1} ({share:.0%})": values[i] for i, share in enumerate(shares)}
        return Marks(axes=axes)

    @cached_property
    def screened(self) -> Tolerance | None:
        return tolerance_for(self.request)

    def tolerance(self, request: Request) -> Tolerance:
        return self.screened or TOLERANCES[-1]

    def accident(self, request: Request) -> str | None:
        if self.screened:
            return None
        solver, shape = request["svd_solver"], self.samples.shape
        if solver == "auto" and not uses_covariance(solver, *shape) and max(shape) > 500:
            return "at this shape scikit-learn may use a randomized solver; give --svd-solver full"
        return (
            "rounding may decide a sign, an axis or the count, so a faithful port can give other "
            "components; check it with --level valid"
        )


FITS = {"pca": PcaFit}
