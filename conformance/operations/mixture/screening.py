"""Which requests have one answer, and how far rounding can move it."""

from math import inf
from typing import Any

import numpy as np

from conformance.operations import OPERATIONS
from conformance.operations.k_means.screening import screened
from conformance.operations.mixture import LOOSE, TOLERANCE
from conformance.operations.mixture.reference import answer_of
from conformance.operations.mixture.tracing import Trace, traced
from conformance.protocol.case import Request, Tolerance
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.random_stream import seeded_stream
from lodestar_ref.common.validation import as_samples
from lodestar_ref.mixture.fitting import run_from
from lodestar_ref.mixture.model import MATRIX_TYPES, Mixture, expect

PARTS = ("weights_init", "means_init", "precisions_init")
SAFETY = 23
"""A tolerance is at least this many times the estimated error."""
NUDGE = 1e-7
K_MEANS = OPERATIONS["k_means"]


def is_robust(request: Request) -> bool:
    return tolerance_for(request) == TOLERANCE


def tolerance_for(request: Request) -> Tolerance | None:
    """None if rounding decides the start, the last round, the best run or a label."""
    if not _start_holds(request) or not (found := error_and_margin(request)):
        return None
    error, margin = found
    tolerance = next((t for t in (TOLERANCE, LOOSE) if SAFETY * error <= t.absolute), None)
    return tolerance if tolerance and margin > 10 * tolerance.absolute else None


def error_and_margin(request: Request) -> tuple[float, float] | None:
    """How far the rounding of doubles moves the fit, and the closest call on its way."""
    samples = as_samples(request["samples"])
    try:
        traces, best = traced(request)
        errors = [_rounding(samples, trace) * _growth(request, samples, trace) for trace in traces]
    except ValueError:
        return None
    return max(errors), _closest_call(request, samples, traces, best)


def start_of(request: Request) -> Request | None:
    """The K-means that a seeded fit starts from, if it starts from one."""
    is_given = all(part in request for part in PARTS)
    if is_given or "random_state" not in request or request["init_params"].startswith("random"):
        return None
    shared = {name: request[name] for name in ("samples", "n_init", "random_state")}
    return K_MEANS.completed(shared | {"op": K_MEANS.name, "n_clusters": request["n_components"]})


def _start_holds(request: Request) -> bool:
    k, init = request["n_components"], request["init_params"]
    if all(part in request for part in PARTS):
        return bool(request["max_iter"])  # scikit-learn then has no covariances, and fails.
    if request["max_iter"] == 0 and "precisions_init" in request:
        return False
    if request["covariance_type"] == "tied" and init in ("k-means++", "random_from_data"):
        return False  # Its covariance then depends on where the origin is.
    if "random_state" not in request:
        return k == 1 and init in ("kmeans", "random")
    if not (start := start_of(request)):
        return True
    # Even a tie that a rule settles is left out: a K-means that breaks it another way is legal.
    found = screened(start)
    return found is not None and not found.ties


def _rounding(samples: Floats, trace: Trace) -> float:
    """Squares are subtracted from each other, and the result is divided by a variance."""
    spreads = np.array([mixture.covariances for mixture in trace.mixtures])
    is_matrix = trace.run.mixture.covariance_type in MATRIX_TYPES
    least = (np.linalg.eigvalsh(spreads) if is_matrix else spreads).min()
    return float(2.0**-52 * max((samples**2).max() / min(least, 1), 1)) if least > 0 else inf


def _growth(request: Request, samples: Floats, trace: Trace) -> float:
    """How much a run magnifies a small change, as it does when it sits on a symmetric saddle."""
    start, rounds = trace.mixtures[0], len(trace.run.lower_bounds)
    noise = NUDGE * (2 * seeded_stream(0).random_sample(start.means.shape) - 1)
    nudged = start._replace(
        means=start.means + noise / float(start.factors.max()),
        weights=start.weights * (1 + noise[::-1, 0]),
    )
    moved = run_from(samples, nudged, 0, request["reg_covar"], rounds)
    ours, theirs = (_values(samples, run.mixture) for run in (trace.run, moved))
    return max(float((abs(ours - theirs) / (1 + abs(ours))).max()) / NUDGE, 1.0)


def _values(samples: Floats, mixture: Mixture) -> Floats:
    parts = mixture.means, mixture.covariances, expect(samples, mixture)[1]
    return np.concatenate([part.ravel() for part in parts])


def _closest_call(request: Request, samples: Floats, traces: list[Trace], best: Trace) -> float:
    """The least margin by which a stop, the best run or a label was decided."""
    margins: list[Any] = [inf]
    for trace in traces:
        bounds = trace.run.lower_bounds
        if request["tol"]:
            margins += list(abs(abs(np.diff(bounds)) - request["tol"]))
        ours, theirs = (_values(samples, one.mixtures[0]) for one in (trace, best))
        if bounds and not np.array_equal(ours, theirs):
            margins.append(best.run.lower_bound - trace.run.lower_bound)
    ranked = np.sort(answer_of(samples, best.run)["probabilities"])
    return float(min(*margins, np.diff(ranked[:, -2:]).min(initial=inf)))
