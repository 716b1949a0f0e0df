"""The reference's answer."""

from typing import Any

from conformance.operations.mixture import OP
from conformance.protocol.case import Answer
from lodestar_ref.common.arrays import Floats
from lodestar_ref.common.validation import as_samples
from lodestar_ref.mixture.fitting import Run, gaussian_mixture
from lodestar_ref.mixture.model import aic, bic, expect, free_parameters, likeliest


def answer_of(samples: Floats, run: Run) -> Answer:
    mixture, parameters = run.mixture, free_parameters(run.mixture)
    log_likelihoods, responsibilities = expect(samples, mixture)
    return {
        "weights": mixture.weights,
        "means": mixture.means,
        "covariances": mixture.covariances,
        "labels": likeliest(responsibilities),
        "probabilities": responsibilities.T,
        "lower_bound": run.lower_bound,
        "n_iter": len(run.lower_bounds),
        "converged": run.converged,
        "bic": bic(log_likelihoods, parameters),
        "aic": aic(log_likelihoods, parameters),
    }


def _fit(samples: Any, **options: Any) -> Answer:
    points = as_samples(samples)
    return answer_of(points, gaussian_mixture(points, **options))


ANSWERS = {OP: _fit}
