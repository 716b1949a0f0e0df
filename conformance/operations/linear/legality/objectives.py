"""What each operation minimises, as the spec's P, evaluated at any answer."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from conformance.operations.linear import LOGISTIC, RIDGE, RIDGE_CV
from conformance.protocol.case import Answer, Request

Array = NDArray[np.float64]

SOLVED = 1e-12
"""How far above the golden objective a ridge may be, as a share of its scale."""
ITERATED = 1e-10
"""The same for an iterative solver, unless the request's `tol` is larger."""


def doubles(values: Any) -> Array:
    return np.array(values, dtype=np.float64)


@dataclass(frozen=True)
class Objective:
    """Half the squared residuals, plus l1 |w|₁ + l2 |w|²/2."""

    samples: Array
    y: Array
    fit_intercept: bool
    l1: float
    l2: float
    share: float

    @property
    def scale(self) -> float:
        """y·y about its mean, with a floor for a constant y."""
        spread = self.y - self.y.mean() * self.fit_intercept
        return float(spread @ spread + 1e-12 * (self.y @ self.y))

    @property
    def allowance(self) -> float:
        return self.share * self.scale

    def on_rows(self, rows: NDArray[np.bool_]) -> Self:
        return replace(self, samples=self.samples[rows], y=self.y[rows])

    def scores(self, answer: Answer) -> Array:
        return self.samples @ doubles(answer["coef"]).T + doubles(answer["intercept"])

    def residuals(self, answer: Answer) -> Array:
        return self.y - self.scores(answer)

    def pulls(self, answer: Answer) -> Array:
        """The loss's downhill slope for each weight."""
        return self.residuals(answer).T @ self.centred_samples

    @property
    def centred_samples(self) -> Array:
        return doubles(self.samples - self.samples.mean(axis=0) * self.fit_intercept)

    def excess(self, answer: Answer, best: Answer) -> float:
        """P(answer) - P(best), from differences, so that rounding in P itself does not drown it."""
        mine, theirs = doubles(answer["coef"]), doubles(best["coef"])
        absolute, squared = np.abs(mine) - np.abs(theirs), (mine - theirs) * (mine + theirs)
        penalties = self.l1 * absolute.sum() + self.l2 * squared.sum() / 2
        return float(self._excess_loss(answer, best) + penalties)

    def _excess_loss(self, answer: Answer, best: Answer) -> float:
        change = {name: doubles(answer[name]) - best[name] for name in ("coef", "intercept")}
        moved = self.scores(change)
        return float(moved @ (moved / 2 - self.residuals(best)))

    def gap(self, answer: Answer) -> float:
        """A bound on P(answer) less the least P, which needs no other answer."""
        coef, pulls = doubles(answer["coef"]), self.pulls(answer)
        residuals = self.residuals(answer)
        shift = residuals.mean() * self.fit_intercept
        off_centre = len(residuals) * shift * shift / 2
        slopes = pulls - self.l2 * coef
        if self.l1 == 0:
            curvature = self.centred_samples.T @ self.centred_samples + self.l2 * np.eye(len(coef))
            return float(off_centre + slopes @ np.linalg.pinv(curvature) @ slopes / 2)
        # The dual point is the residuals, shrunk until no slope is above l1.
        shrunk = self.l1 / max(self.l1, np.abs(slopes).max())
        length = np.square(residuals - shift).sum() + self.l2 * coef @ coef
        slack = self.l1 * np.abs(coef).sum() - shrunk * coef @ slopes
        return float(off_centre + slack + (1 - shrunk) ** 2 * length / 2)


class LogLoss(Objective):
    """The summed log loss in place of the residuals. `y` has a column for each class."""

    @property
    def scale(self) -> float:
        return len(self.y)

    def residuals(self, answer: Answer) -> Array:
        return (self.y - np.exp(self._log_chances(answer)))[:, -len(answer["coef"]) :]

    def gap(self, answer: Answer) -> float:
        """The steepest slope of P, which is 0 only at the optimum."""
        slopes = self.pulls(answer) - self.l2 * doubles(answer["coef"])
        of_intercept = self.residuals(answer).sum(axis=0) * self.fit_intercept
        return float(max(np.abs(slopes).max(), np.abs(of_intercept).max()))

    def _excess_loss(self, answer: Answer, best: Answer) -> float:
        return float((self.y * (self._log_chances(best) - self._log_chances(answer))).sum())

    def _log_chances(self, answer: Answer) -> Array:
        scores = self.scores(answer)
        if scores.shape[1] == 1:
            scores = np.column_stack([np.zeros(len(scores)), scores])
        # Without this, scores that are all huge would round every loss to 0.
        scores -= scores.max(axis=1, keepdims=True)
        return doubles(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))


def objective_of(request: Request, chosen: Answer) -> Objective:
    """Under cross-validation, with the penalty in `chosen`."""
    samples, y, centre = doubles(request["samples"]), request["y"], request["fit_intercept"]
    fields = request | chosen
    if request["op"] in (RIDGE, RIDGE_CV):
        return Objective(samples, doubles(y), centre, 0.0, float(fields["alpha"]), SOLVED)
    share = max(ITERATED, float(request["tol"]))
    if request["op"] == LOGISTIC:
        truth = doubles(np.equal.outer(y, sorted(set(y))))
        return LogLoss(samples, truth, centre, 0.0, 1 / float(request["C"]), share)
    total, ratio = len(y) * float(fields["alpha"]), float(fields["l1_ratio"])
    return Objective(samples, doubles(y), centre, total * ratio, total * (1 - ratio), share)
