"""Gaussian mixtures."""

from collections.abc import Iterable
from math import log, log2, pi
from typing import Any

import numpy as np

from conformance.imitations.arithmetic import single_precision
from conformance.operations.mixture.reference import answer_of
from conformance.protocol.case import Answer
from conformance.protocol.mistake import Topic
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.random_stream import Stream
from lodestar_ref.mixture import fitting, model, start, update
from lodestar_ref.mixture.fitting import Run
from lodestar_ref.mixture.model import MATRIX_TYPES, Mixture

starts = Topic("The start", "mixture", "start")
e_step = Topic("The E step", "mixture", "expectation")
m_step = Topic("The M step", "mixture", "maximisation")
stopping = Topic("Stopping", "mixture", "stopping")
scores = Topic("Criteria", "mixture", "criteria")
STOP_RULE = "Stop when the mean log-likelihood moves by less than tol."
INVERSE = "A precision is the inverse of a covariance."


@e_step(model.log_weights, "Densities are not weighted.", "Add the log of each weight.")
def mixture_weights_left_out(weights: Floats) -> Floats:
    return np.zeros_like(weights)


@e_step(model.log_normaliser, "The density lacks its constant.", "Subtract d / 2 * log(2 pi).")
def mixture_constant_left_out(samples: Floats) -> float:
    return 0.0


@e_step(model.log_normaliser, "The constant is that of one feature.", "Multiply it by d.")
def mixture_constant_of_one_feature(samples: Floats) -> float:
    return log(2 * pi) / 2


@e_step(model.log_scales, "The density is divided by the determinant.", "Divide by its root.")
def mixture_determinant_without_root(mixture: Mixture) -> Floats:
    return 2 * model.log_scales(mixture)


@e_step(
    model.log_scales,
    "A spherical variance stands for its determinant.",
    "The determinant is the variance to the power d.",
)
def mixture_spherical_determinant(mixture: Mixture) -> Floats:
    is_spherical = mixture.covariance_type == "spherical"
    return np.log(mixture.factors) if is_spherical else model.log_scales(mixture)


@e_step(
    model.mahalanobis_squares,
    "The precision's triangular factor is applied transposed.",
    "With U * transpose(U) as the precision, take the length of transpose(U) * (x - mean).",
)
def mixture_factor_transposed(samples: Floats, mixture: Mixture) -> Floats:
    if mixture.covariance_type in MATRIX_TYPES:
        mixture = mixture._replace(factors=mixture.factors.mT)
    return model.mahalanobis_squares(samples, mixture)


@e_step(
    model.normalised,
    "Densities leave the logarithm too soon, so a far sample gives 0 / 0.",
    "Subtract each sample's largest log-density before exp.",
)
def mixture_densities_underflow(log_densities: Floats) -> tuple[Floats, Floats]:
    densities = np.exp(log_densities)
    return np.log(densities.sum(axis=0)), densities / densities.sum(axis=0)


@e_step(model.normalised, "Responsibilities are kept in single precision.", "Use doubles.")
def mixture_responsibilities_in_float32(log_densities: Floats) -> tuple[Floats, Floats]:
    log_likelihoods, responsibilities = model.normalised(log_densities)
    return log_likelihoods, single_precision(responsibilities)


@starts(start.covariances_from, "`precisions_init` is read as covariances.", INVERSE)
def mixture_precisions_as_covariances(precisions: Floats, kind: str) -> Floats:
    return precisions


@starts(start.covariances_from, "A diagonal precision is used without its square root.", INVERSE)
def mixture_precision_without_root(precisions: Floats, kind: str) -> Floats:
    return start.covariances_from(precisions if kind in MATRIX_TYPES else precisions**2, kind)


@starts(start.as_given, "`weights_init` gives way to equal weights.", "Use the given weights.")
def mixture_given_weights_ignored(*args: Any) -> start.Given:
    given = start.as_given(*args)
    if given.weights is None:
        return given
    return given._replace(weights=np.full_like(given.weights, 1 / len(given.weights)))


@starts(start.first_responsibilities, "`init_params` is ignored.", "Follow it.")
def mixture_always_starts_from_k_means(
    samples: Floats, k: int, init: str, stream: Stream
) -> Floats:
    return start.first_responsibilities(samples, k, "kmeans", stream)


@starts(
    start.first_responsibilities,
    "Random responsibilities are drawn a component at a time.",
    "Draw them a sample at a time.",
)
def mixture_drawn_by_component(samples: Floats, k: int, init: str, stream: Stream) -> Floats:
    if init != "random":
        return start.first_responsibilities(samples, k, init, stream)
    uniforms = stream.random_sample((k, len(samples)))
    return np.asarray(uniforms / uniforms.sum(axis=0))


@starts(
    start.check_weights,
    "Weights that do not add up to 1 are accepted.",
    "Refuse a sum more than 1e-8 from 1.",
    stage="refusals",
)
def mixture_weights_not_checked(weights: Floats) -> None:
    start.check_weights(weights / weights.sum())


@m_step(update.masses_of, "A component without samples divides by 0.", "Add 10 eps to each mass.")
def mixture_mass_of_zero(responsibilities: Floats) -> Floats:
    return np.asarray(responsibilities.sum(axis=1))


@m_step(update.regularised, "`reg_covar` is not added.", "Add it to every variance.")
def mixture_not_regularised(covariances: Floats, kind: str, reg_covar: float) -> Floats:
    return covariances


@m_step(update.regularised, "`reg_covar` is added to every entry.", "Add it to the diagonal alone.")
def mixture_regularised_everywhere(covariances: Floats, kind: str, reg_covar: float) -> Floats:
    return covariances + reg_covar


@m_step(update.regularised, "`reg_covar` is a floor for the variances.", "Add it to them.")
def mixture_reg_covar_as_floor(covariances: Floats, kind: str, reg_covar: float) -> Floats:
    floor = update.regularised(np.zeros_like(covariances), kind, reg_covar)
    return np.where(floor > 0, np.maximum(covariances, floor), covariances)


@m_step(update.full_covariances, "A covariance is divided by its mass less 1.", "Use the mass.")
def mixture_unbiased_covariance(
    samples: Floats, shares: Floats, masses: Floats, means: Floats
) -> Floats:
    return update.full_covariances(samples, shares, masses - 1, means)


@m_step(
    update.tied_covariance,
    "The tied covariance is the plain mean of the components'.",
    "Weight each by its mass.",
)
def mixture_tied_unweighted(*args: Floats) -> Floats:
    return np.asarray(update.full_covariances(*args).mean(axis=0))


@m_step(
    update.spherical_covariances,
    "A spherical variance is the sum over the features.",
    "Take their mean.",
)
def mixture_spherical_summed(*args: Floats) -> Floats:
    return np.asarray(update.diagonal_covariances(*args).sum(axis=1))


@stopping(fitting.lower_bound, "The bound is the total log-likelihood.", STOP_RULE)
def mixture_bound_summed(log_likelihoods: Floats) -> float:
    return float(log_likelihoods.sum())


@stopping(fitting.has_converged, "`tol` is relative to the bound.", STOP_RULE)
def mixture_relative_tol(before: float, bound: float, tol: float) -> bool:
    return abs(bound - before) < tol * abs(bound)


@stopping(fitting.has_converged, "A falling bound counts as converged.", "Use the change's size.")
def mixture_change_keeps_its_sign(before: float, bound: float, tol: float) -> bool:
    return bound - before < tol - 1e-12  # Less than that is rounding, which differs by platform.


@stopping(answer_of, "`n_iter` counts from 0.", "Count the rounds that were run.")
def mixture_rounds_from_zero(samples: Floats, run: Run) -> Answer:
    return answer_of(samples, run._replace(lower_bounds=run.lower_bounds[1:]))


@stopping(answer_of, "The bound is that of the final parameters.", "Keep the last round's.")
def mixture_bound_after_last_update(samples: Floats, run: Run) -> Answer:
    bound = fitting.lower_bound(model.expect(samples, run.mixture)[0])
    return answer_of(samples, run._replace(lower_bound=bound))


@stopping(fitting.best_run, "`n_init` is ignored.", "Keep the run with the highest bound.")
def mixture_first_run_kept(runs: Iterable[Run]) -> Run:
    return next(iter(runs))


@stopping(fitting.best_run, "The last run is kept.", "Keep the run with the highest bound.")
def mixture_last_run_kept(runs: Iterable[Run]) -> Run:
    return list(runs)[-1]


@scores(model.free_parameters, "All k weights count as free.", "The last is fixed: count k - 1.")
def mixture_all_weights_counted(mixture: Mixture) -> int:
    return model.free_parameters(mixture) + 1


@scores(
    model.covariance_parameters,
    "Every covariance type is counted as full.",
    "Count what the type leaves free.",
)
def mixture_counted_as_full(kind: str, k: int, features: int) -> int:
    return model.covariance_parameters("full", k, features)


@scores(model.bic, "BIC has the opposite sign, as in R's mclust.", "Lower is better.")
def mixture_bic_negated(log_likelihoods: Floats, parameters: int) -> float:
    return -model.bic(log_likelihoods, parameters)


@scores(model.bic, "BIC's penalty uses the logarithm to base 2.", "Use the natural one.")
def mixture_bic_in_bits(log_likelihoods: Floats, parameters: int) -> float:
    return model.bic(log_likelihoods, 0) + parameters * log2(len(log_likelihoods))


@scores(model.aic, "AIC uses the mean log-likelihood.", "Use the total.")
def mixture_aic_of_mean(log_likelihoods: Floats, parameters: int) -> float:
    return model.aic(log_likelihoods / len(log_likelihoods), parameters)


MISTAKES = [one for topic in (starts, e_step, m_step, stopping, scores) for one in topic.mistakes]
