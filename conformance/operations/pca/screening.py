"""Which requests have one answer, and how far rounding can move it."""

import numpy as np

from conformance.operations.pca import TOLERANCE
from conformance.protocol.case import Request, Tolerance
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.validation import as_samples
from lodestar_ref.pca.analysis import EPSILON, principal_components, uses_covariance
from lodestar_ref.pca.count import evidence

TOLERANCES = (TOLERANCE, Tolerance(1e-6, 1e-6), Tolerance(1e-4, 1e-4))
SAFETY = 23
"""A tolerance is at least this many times the estimated error."""
CLEAR = 1e-4
"""Two values that decide something must be this far apart."""


def is_robust(request: Request) -> bool:
    return tolerance_for(request) == TOLERANCE


def tolerance_for(request: Request) -> Tolerance | None:
    error = rounding_error(request)
    fitting = (one for one in TOLERANCES if error is not None and SAFETY * error <= one.absolute)
    return next(fitting, None)


def rounding_error(request: Request) -> float | None:
    """An estimate, for doubles. None if rounding decides a sign, a basis or the count."""
    samples, wanted = as_samples(request["samples"]), request.get("n_components")
    (n, features), solver = samples.shape, request.get("svd_solver", "auto")
    by_covariance = uses_covariance(solver, n, features)
    may_be_randomized = solver == "auto" and not by_covariance and max(n, features) > 500
    if may_be_randomized or not np.ptp(samples, axis=0).any():
        return None
    whole = principal_components(samples, svd_solver="full")
    variances = np.pad(whole.explained_variance, (0, features - whole.n_components))
    if not _count_is_clear(wanted, variances, n):
        return None
    count = principal_components(samples, wanted, svd_solver="full").n_components
    axes = whole.components[:count]
    gap = np.min(-np.diff(variances[: count + 1]), initial=variances[0])
    if gap <= CLEAR * variances[0] or (abs(axes.max(axis=1) + axes.min(axis=1)) < CLEAR).any():
        return None
    # scikit-learn's covariance is centred afterwards, so its error grows with the mean.
    moved = EPSILON * (variances[0] + by_covariance * (whole.mean @ whole.mean))
    reach = np.abs(samples - whole.mean).max()
    in_coordinates = moved / gap * reach + EPSILON * np.abs(samples).max() * features
    least = max(variances[count - 1], moved) if count else variances[0]
    error = max(
        moved / (1 + min(least, variances[count:].mean() if count < features else least)),
        moved / gap,
        moved * np.sqrt(n / least),
        in_coordinates / (np.sqrt(least) if request.get("whiten") else 1),
        moved / least * bool(request.get("whiten")),
    )
    return float(error)


def _count_is_clear(wanted: object, variances: Floats, n: int) -> bool:
    if isinstance(wanted, float):
        return bool(abs(variances.cumsum() / variances.sum() - wanted).min() > CLEAR)
    if wanted != "mle":
        return True
    if len(variances) < 2 or -np.diff(variances, append=0).max() <= CLEAR * variances[0]:
        return False
    *others, best = sorted(evidence(variances, k, n) for k in range(1, len(variances)))
    return all(best - other > CLEAR for other in others)
