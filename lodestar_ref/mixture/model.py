"""A mixture of Gaussians, and what it says of samples: the E step and the scores.

Tables over components and samples have a row for each component.
"""

from math import log, pi
from typing import NamedTuple

import numpy as np

from lodestar_ref.common.arrays import Floats, Ints

COVARIANCE_TYPES = ("full", "tied", "diag", "spherical")
MATRIX_TYPES = ("full", "tied")


class Mixture(NamedTuple):
    covariance_type: str
    weights: Floats
    means: Floats
    covariances: Floats
    """A matrix each (full), one matrix (tied), a diagonal each (diag), or a number each."""
    factors: Floats
    """Of the same shape: upper triangular U, where U Uᵀ is the inverse of the covariance."""


def expect(samples: Floats, mixture: Mixture) -> tuple[Floats, Floats]:
    """Each sample's log-likelihood, and each component's responsibility for it."""
    return normalised(weighted_log_densities(samples, mixture))


def weighted_log_densities(samples: Floats, mixture: Mixture) -> Floats:
    constants = log_weights(mixture.weights) + log_scales(mixture) - log_normaliser(samples)
    return constants[:, None] - mahalanobis_squares(samples, mixture) / 2


def log_weights(weights: Floats) -> Floats:
    return np.log(weights, out=np.full(len(weights), -np.inf), where=weights > 0)


def log_normaliser(samples: Floats) -> float:
    return len(samples[0]) / 2 * log(2 * pi)


def log_scales(mixture: Mixture) -> Floats:
    """Half the log-determinant of each precision."""
    factors = mixture.factors
    if mixture.covariance_type == "spherical":
        return len(mixture.means[0]) * np.log(factors)
    diagonals = factors.diagonal(0, -2, -1) if mixture.covariance_type in MATRIX_TYPES else factors
    return np.asarray(np.log(diagonals).sum(axis=-1))


def mahalanobis_squares(samples: Floats, mixture: Mixture) -> Floats:
    means, factors = mixture.means, mixture.factors
    if mixture.covariance_type == "full":
        whitened = (u.T @ (samples - mean).T for mean, u in zip(means, factors, strict=True))
        return np.array([np.einsum("fs,fs->s", gaps, gaps) for gaps in whitened])
    if mixture.covariance_type == "tied":
        return scaled_squares(samples @ factors, means @ factors, np.ones_like(means))
    return scaled_squares(
        samples, means, np.ones_like(means) * factors.reshape(len(means), -1) ** 2
    )


def scaled_squares(samples: Floats, means: Floats, precisions: Floats) -> Floats:
    """The sum over features of p (x - m)², multiplied out."""
    squares: Floats = precisions @ (samples**2).T - (2 * precisions * means) @ samples.T
    squares += (precisions * means**2).sum(axis=1, keepdims=True)
    return squares


def normalised(log_densities: Floats) -> tuple[Floats, Floats]:
    """Taking out each sample's largest keeps a far sample from underflowing to 0 / 0."""
    largest = log_densities.max(axis=0)
    densities = np.exp(log_densities - largest)
    totals = densities.sum(axis=0)
    return largest + np.log(totals), densities / totals


def likeliest(responsibilities: Floats) -> Ints:
    return np.asarray(responsibilities.argmax(axis=0))


def covariance_parameters(covariance_type: str, k: int, features: int) -> int:
    triangle = features * (features + 1) // 2
    counts = {"full": k * triangle, "tied": triangle, "diag": k * features, "spherical": k}
    return counts[covariance_type]


def free_parameters(mixture: Mixture) -> int:
    k, features = map(int, mixture.means.shape)
    return covariance_parameters(mixture.covariance_type, k, features) + k * features + k - 1


def bic(log_likelihoods: Floats, parameters: int) -> float:
    return -2 * float(log_likelihoods.sum()) + parameters * log(len(log_likelihoods))


def aic(log_likelihoods: Floats, parameters: int) -> float:
    return -2 * float(log_likelihoods.sum()) + 2 * parameters
