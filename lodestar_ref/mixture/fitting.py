"""A whole fit: alternate the two steps from each start, and keep the best run."""

from collections.abc import Iterable, Iterator
from math import inf
from typing import NamedTuple

from numpy.typing import ArrayLike

from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.parameters import check_choice, check_count, check_range
from lodestar_ref.common.random_stream import Seed, seeded_stream
from lodestar_ref.common.validation import as_samples
from lodestar_ref.mixture.model import COVARIANCE_TYPES, Mixture, expect
from lodestar_ref.mixture.start import INITS, as_given, first_mixture, first_responsibilities
from lodestar_ref.mixture.update import maximise


class Run(NamedTuple):
    mixture: Mixture
    lower_bound: float
    lower_bounds: list[float]
    """One for each round."""
    converged: bool


def gaussian_mixture(
    samples: ArrayLike,
    n_components: int = 1,
    *,
    covariance_type: str = "full",
    tol: float = 1e-3,
    reg_covar: float = 1e-6,
    max_iter: int = 100,
    n_init: int = 1,
    init_params: str = "kmeans",
    weights_init: ArrayLike | None = None,
    means_init: ArrayLike | None = None,
    precisions_init: ArrayLike | None = None,
    random_state: Seed = None,
) -> Run:
    points, kind = as_samples(samples), covariance_type
    check_settings(len(points), n_components, kind, tol, reg_covar, max_iter, n_init, init_params)
    given = as_given(weights_init, means_init, precisions_init, kind, n_components, points.shape[1])
    stream = seeded_stream(random_state)

    def starts() -> Iterator[Mixture]:
        if given.is_whole:  # Every run would be the same.
            yield first_mixture(points, None, given, kind, reg_covar)
            return
        for _ in range(n_init):
            responsibilities = first_responsibilities(points, n_components, init_params, stream)
            yield first_mixture(points, responsibilities, given, kind, reg_covar)

    return best_run(run_from(points, start, tol, reg_covar, max_iter) for start in starts())


def run_from(
    samples: Floats,
    mixture: Mixture,
    tol: float,
    reg_covar: float,
    max_iter: int,
    bound: float = -inf,
) -> Run:
    """The bound of a round is that of the mixture which the round began with."""
    bounds, converged = list[float](), False
    while len(bounds) < max_iter and not converged:
        log_likelihoods, responsibilities = expect(samples, mixture)
        mixture = maximise(samples, responsibilities, mixture.covariance_type, reg_covar)
        before, bound = bound, lower_bound(log_likelihoods)
        converged = has_converged(before, bound, tol)
        bounds.append(bound)
    return Run(mixture, bound, bounds, converged)


def lower_bound(log_likelihoods: Floats) -> float:
    return float(log_likelihoods.sum()) / len(log_likelihoods)


def has_converged(before: float, bound: float, tol: float) -> bool:
    return abs(bound - before) < tol


def best_run(runs: Iterable[Run]) -> Run:
    """The first with the highest bound; or the last, if no round was run."""
    best, *others = runs
    for run in others:
        if run.lower_bound > best.lower_bound or best.lower_bound == -inf:
            best = run
    return best


def check_settings(
    n: int, k: int, kind: str, tol: float, reg_covar: float, max_iter: int, n_init: int, init: str
) -> None:
    check_count("n_components", k)
    check_choice("covariance_type", kind, COVARIANCE_TYPES)
    check_range("tol", tol)
    check_range("reg_covar", reg_covar)
    check_count("max_iter", max_iter, 0)
    check_count("n_init", n_init)
    check_choice("init_params", init, INITS)
    if n < max(k, 2):
        raise ValueError(
            f"Expected n_samples >= n_components, and at least 2, but got n_components = {k}, "
            f"n_samples = {n}"
        )
