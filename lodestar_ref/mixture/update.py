"""The M step: the mixture that best explains samples shared out by responsibilities."""

import numpy as np

from lodestar_ref.common.arrays import Floats
from lodestar_ref.mixture.model import MATRIX_TYPES, Mixture

LEAST_MASS = 10 * 2.0**-52
"""Keeps a component without samples from dividing by 0."""
COLLAPSED = (
    "some components have ill-defined empirical covariance, as when one holds a single sample; "
    "use fewer components or a larger reg_covar"
)


def maximise(samples: Floats, responsibilities: Floats, kind: str, reg_covar: float) -> Mixture:
    masses, means, covariances = moments(samples, responsibilities, kind, reg_covar)
    return Mixture(
        kind, weights_of(masses), means, covariances, precision_factors(covariances, kind)
    )


def moments(
    samples: Floats, responsibilities: Floats, kind: str, reg_covar: float
) -> tuple[Floats, Floats, Floats]:
    masses = masses_of(responsibilities)
    means = responsibilities @ samples / masses[:, None]
    covariances = COVARIANCES[kind](samples, responsibilities, masses, means)
    return masses, means, regularised(covariances, kind, reg_covar)


def masses_of(responsibilities: Floats) -> Floats:
    return np.asarray(responsibilities.sum(axis=1) + LEAST_MASS)


def weights_of(masses: Floats) -> Floats:
    return masses / float(masses.sum())


def full_covariances(samples: Floats, shares: Floats, masses: Floats, means: Floats) -> Floats:
    all_gaps = (samples - mean for mean in means)
    scatters = [gaps.T * share @ gaps for gaps, share in zip(all_gaps, shares, strict=True)]
    return np.asarray(np.array(scatters) / masses[:, None, None])


def tied_covariance(samples: Floats, shares: Floats, masses: Floats, means: Floats) -> Floats:
    return (samples.T @ samples - means.T * masses @ means) / float(masses.sum())


def diagonal_covariances(samples: Floats, shares: Floats, masses: Floats, means: Floats) -> Floats:
    return shares @ samples**2 / masses[:, None] - means**2


def spherical_covariances(samples: Floats, shares: Floats, masses: Floats, means: Floats) -> Floats:
    return np.asarray(diagonal_covariances(samples, shares, masses, means).mean(axis=1))


COVARIANCES = {
    "full": full_covariances,
    "tied": tied_covariance,
    "diag": diagonal_covariances,
    "spherical": spherical_covariances,
}


def regularised(covariances: Floats, kind: str, reg_covar: float) -> Floats:
    return covariances + reg_covar * (np.eye(covariances.shape[-1]) if kind in MATRIX_TYPES else 1)


def precision_factors(covariances: Floats, kind: str) -> Floats:
    if not np.isfinite(covariances).all():
        raise ValueError("a covariance overflowed; scale the samples down")
    if kind not in MATRIX_TYPES:
        if covariances.min() <= 0:
            raise ValueError(COLLAPSED)
        return 1 / np.sqrt(covariances)
    try:
        return np.asarray(np.linalg.inv(np.linalg.cholesky(covariances).mT), np.float64)
    except np.linalg.LinAlgError:
        raise ValueError(COLLAPSED) from None
