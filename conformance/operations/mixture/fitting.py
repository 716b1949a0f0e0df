"""`fit` by a Gaussian mixture."""

from functools import cached_property
from typing import Any

import numpy as np

from conformance.operations.mixture import FAMILY, LOOSE
from conformance.operations.mixture.reference import ANSWERS
from conformance.operations.mixture.screening import tolerance_for
from conformance.protocol.case import Request, Tolerance
from conformance.protocol.fitting import Fit, Marks
from conformance.standalone.wire import to_wire
from conformance.text import aligned, counted

UNSURE = 0.9
MOST_VALUES = 50_000_000
"""In the probabilities, or in the covariances."""
MOST_SCREENED = 1_000_000
"""Of rows x components x features."""


class MixtureFit(Fit):
    operation, reference = FAMILY.operations[0], ANSWERS
    options = (
        "n_components",
        "covariance_type",
        "tol",
        "reg_covar",
        "max_iter",
        "n_init",
        "init_params",
        "random_state",
    )
    count_option = "n_components"

    def pose(self) -> Request:
        request, (n, features) = super().pose(), self.samples.shape
        spread = features**2 if request["covariance_type"] in ("full", "tied") else features
        if min(request["n_components"], n) * max(n, spread) > MOST_VALUES:
            raise ValueError(
                f"the mixture would hold more than the limit of {MOST_VALUES:,} values"
            )
        return request

    @property
    def size(self) -> int:
        return int(self.samples.size * self.request["n_components"])

    @property
    def steps(self) -> int:
        return int(2000 * self.size * self.request["n_init"])

    @cached_property
    def likeliest(self) -> Any:
        return self.answer["probabilities"].max(axis=1)

    def details(self) -> list[str]:
        answer, rounds = self.answer, counted(self.answer["n_iter"], "iteration")
        end = "converged" if answer["converged"] else "did not converge"
        return [
            *aligned(self.by_feature("mean", answer["means"])),
            f"  {end} in {rounds}; BIC {answer['bic']:.6g}, AIC {answer['aic']:.6g}",
        ]

    def ties(self) -> str:
        level = self.answer["probabilities"] >= self.likeliest[:, None] - LOOSE.absolute
        tied, unsure = int((level.sum(axis=1) > 1).sum()), int((self.likeliest < UNSURE).sum())
        return (
            f"{tied:,} of {counted(len(level), 'row')} as likely in two components; "
            f"{unsure:,} less than {UNSURE:.0%} sure"
        )

    def criteria(self) -> dict[str, float]:
        return {"BIC": float(self.answer["bic"]), "AIC": float(self.answer["aic"])}

    def columns(self) -> dict[str, Any]:
        return super().columns() | {"probability": self.likeliest}

    def marks(self) -> Marks:
        caption = f"a cross marks a mean, and a ring a row less than {UNSURE:.0%} sure"
        return Marks(caption, self.answer["means"], np.asarray(self.likeliest < UNSURE))

    @cached_property
    def screened(self) -> Tolerance | None:
        if self.size > MOST_SCREENED:
            return None
        return tolerance_for(to_wire(self.request))

    def tolerance(self, request: Request) -> Tolerance:
        return self.screened or LOOSE

    def accident(self, request: Request) -> str | None:
        if self.screened:
            return None
        return (
            "rounding may decide the start, the last round or a label, so a faithful port can give "
            "another mixture, which check calls undecided"
        )


FITS = {"mixture": MixtureFit}
